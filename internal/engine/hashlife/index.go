package hashlife

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/offheap"
	"github.com/boundless-life/life/internal/pattern"
)

// index finds the nodes of one kind by their contents. It is open-addressed, by
// buckets, and at most half full. A slot is 0, or a node's number with some bits
// of its hash, the tag, above it. To grow, it is dropped and built again.
type index struct {
	offheap.Block[bucket]
	capacity int    // in nodes; it outlasts the buckets
	numbers  uint32 // the bits of a slot that are not the tag
}

type bucket [4]uint32

const (
	// slotBytes is a node's share of a full index.
	slotBytes     = 8
	firstCapacity = 1 << 9
	mostCapacity  = min(1<<30, math.MaxInt/slotBytes/4)

	// Long loops look at their context after so many items.
	pollEvery = 1 << 16
)

// probe is where a hash leads.
type probe struct{ bucket, tag uint32 }

func (x *index) probe(hash uint64) probe {
	return probe{uint32(hash >> 32 * uint64(len(x.Items)) >> 32), uint32(hash) &^ x.numbers}
}

func (x *index) after(bucket uint32) uint32 {
	if int(bucket+1) == len(x.Items) {
		return 0
	}
	return bucket + 1
}

// closest returns the number in a slot that has the tag, or else something larger than any number.
func (b *bucket) closest(tag uint32) uint32 {
	return min(atomic.LoadUint32(&b[0])^tag, atomic.LoadUint32(&b[1])^tag, atomic.LoadUint32(&b[2])^tag, atomic.LoadUint32(&b[3])^tag)
}

func (x *index) bytes() int64 { return int64(x.capacity) * slotBytes }

// build fills the index with the records from 1 to count-1 that are in none of the unused runs.
func (x *index) build(ctx context.Context, count int, unused []run, hashOf func(id) uint64) (err error) {
	if x.Block, err = offheap.New[bucket](x.capacity/2, true); err != nil {
		return err
	}
	x.numbers = 1<<bits.Len(uint(x.capacity)) - 1
	slices.SortFunc(unused, func(a, b run) int { return cmp.Compare(a.next, b.next) })
	next := id(1)
	for _, gap := range append(unused, run{id(count), 0}) {
		for end := gap.next &^ leafBit; next < end; next += min(end-next, pollEvery) {
			if ctx.Err() != nil {
				x.Free()
				return ctx.Err()
			}
			x.putAll(next, min(end, next+pollEvery), hashOf)
		}
		next = max(next, gap.end&^leafBit)
	}
	return nil
}

func (x *index) putAll(first, end id, hashOf func(id) uint64) {
	var probes [256]probe
	var addresses [len(probes)]offheap.Address
	for ; first < end; first += id(len(probes)) {
		batch := probes[:min(len(probes), int(end-first))]
		for i := range batch {
			batch[i] = x.probe(hashOf(first + id(i)))
			addresses[i] = offheap.AddressOf(&x.Items[batch[i].bucket])
		}
		offheap.PrefetchAll(addresses[:len(batch)], 1)
		for i, p := range batch {
			for x.Items[p.bucket][3] != 0 {
				p.bucket = x.after(p.bucket)
			}
			b := &x.Items[p.bucket]
			b[b2i(b[0] != 0)+b2i(b[1] != 0)+b2i(b[2] != 0)] = p.tag | uint32(first+id(i))
		}
	}
}

// restoreIndexes builds those that have been dropped.
func (e *Engine) restoreIndexes(ctx context.Context) (err error) {
	unused := func(of func(*worker) run) (runs []run) {
		for _, w := range e.workers {
			runs = append(runs, of(w))
		}
		return runs
	}
	if x := &e.branches.index; x.Items == nil {
		err = x.build(ctx, e.branches.count, unused(func(w *worker) run { return w.branches }), func(n id) uint64 { return hashQuad(&e.branch(n).children) })
	}
	if x := &e.leaves.index; x.Items == nil && err == nil {
		err = x.build(ctx, e.leaves.count, unused(func(w *worker) run { return w.leaves }), func(n id) uint64 { return pattern.HashLeaf(e.leaf(n)) })
	}
	return err
}

// headroom is how many times as many nodes of each kind the memory could hold.
func (s *store) headroom() float64 {
	return float64(s.limit()) / float64(s.recordBytes()+int64(s.nodes())*slotBytes)
}

// enlargeIndex reports whether an index is what is full, and there is memory
// for a larger one. If so it drops it.
func (s *store) enlargeIndex() bool {
	x := &s.branches.index
	if !s.branches.indexFull() {
		if x = &s.leaves.index; !s.leaves.indexFull() {
			return false
		}
	}
	larger := int(min(float64(x.capacity)*min(s.headroom(), 4), float64(x.bytes()+s.limit()-s.Bytes())/slotBytes, mostCapacity))
	if larger < x.capacity+x.capacity/8 {
		return false
	}
	x.Free()
	x.capacity = larger
	return true
}

// dropIndexes is for a collection. The next will fill up just when the memory
// does, if the kinds of node come in the same proportions again.
func (s *store) dropIndexes() {
	share := max(s.headroom(), 1)
	drop := func(x *index, count int) {
		x.Free()
		x.capacity = int(min(float64(x.capacity), float64(count)*share+firstCapacity))
	}
	drop(&s.branches.index, s.branches.count)
	drop(&s.leaves.index, s.leaves.count)
}

func pair(a, b id) uint64 { return uint64(a) | uint64(b)<<32 }

func hashQuad(q *quad) uint64 { return pattern.HashPair(pair(q[0], q[1]), pair(q[2], q[3])) }

// b2i compiles to no branch.
func b2i(b bool) int {
	if b {
		return 1
	}
	return 0
}
