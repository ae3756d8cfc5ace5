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

// index finds the nodes of one kind by their contents. It is a hash table with
// open addressing, in buckets of four slots, and is at most half full. A slot is 0,
// or holds a node's number in its low bits and a tag, some bits of the node's hash,
// in the rest. To grow, the index is dropped and built again.
type index struct {
	offheap.Block[bucket]
	capacity int    // in nodes; while the index is dropped, the size to build it at
	numbers  uint32 // the mask of the bits of a slot that are not the tag
	// smallBytes is the size up to which the index has ordinary pages, as the records have.
	smallBytes int
}

type bucket [4]uint32

const (
	// slotBytes is a node's share of a full index: two slots of four bytes.
	slotBytes = 8
	// firstCapacity makes a new index one page of 4 KiB.
	firstCapacity = 4096 / slotBytes
	// maxCapacity leaves a slot one bit of tag. In a 32-bit process it keeps an index's size well within an int.
	maxCapacity = min(1<<30, math.MaxInt/slotBytes/4)
	// maxGrowth is the most that an index grows at once. Every growth builds it
	// again from nothing, so it is more than the usual doubling.
	maxGrowth = 4

	// Long loops check their context after so many items, which take some milliseconds.
	pollEvery = 1 << 16
)

// probe is the first bucket to search for a hash, and the tag to search for.
type probe struct{ bucket, tag uint32 }

func (x *index) probe(hash uint64) probe { return probeOf(hash, len(x.Items), x.numbers) }

// probeOf takes the bucket from the highest bits of a hash, and the tag from the next.
func probeOf(hash uint64, buckets int, numbers uint32) probe {
	scaled := hash >> 32 * uint64(buckets)
	return probe{uint32(scaled >> 32), uint32(scaled) &^ numbers}
}

func (x *index) after(bucket uint32) uint32 {
	if int(bucket+1) == len(x.Items) {
		return 0
	}
	return bucket + 1
}

// closest returns the number in a slot that has the tag, or else something larger
// than any number. The XOR clears the high bits only where the tag matches.
func (b *bucket) closest(tag uint32) uint32 {
	return min(atomic.LoadUint32(&b[0])^tag, atomic.LoadUint32(&b[1])^tag, atomic.LoadUint32(&b[2])^tag, atomic.LoadUint32(&b[3])^tag)
}

// guess returns a node that has the tag, or else 0.
func (b *bucket) guess(tag, numbers uint32) id {
	number := b.closest(tag)
	return id(number) & id(-b2i(number <= numbers))
}

// used returns how many slots are in use. They fill in order, and none of those counted changes later.
func (b *bucket) used() int {
	return b2i(atomic.LoadUint32(&b[3]) != 0) + b2i(atomic.LoadUint32(&b[2]) != 0) + b2i(atomic.LoadUint32(&b[1]) != 0) + b2i(atomic.LoadUint32(&b[0]) != 0)
}

func (x *index) bytes() int64 { return int64(x.capacity) * slotBytes }

// build fills the index with the records from 1 to count-1 that are in none of the unused ranges.
func (x *index) build(ctx context.Context, count int, unused []recordRange, hashOf func(id) uint64) (err error) {
	if x.bytes() > int64(x.smallBytes) { // an index is read all over, so it soon repays a whole huge page
		x.Block, err = offheap.NewHuge[bucket](x.capacity / 2)
	} else {
		x.Block, err = offheap.New[bucket](x.capacity/2, 0)
	}
	if err != nil {
		return err
	}
	x.numbers = 1<<bits.Len(uint(x.capacity)) - 1
	slices.SortFunc(unused, func(a, b recordRange) int { return cmp.Compare(a.next, b.next) })
	next := id(1)
	for _, gap := range append(unused, recordRange{id(count), 0}) {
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

// putAll adds the records first..end-1, in batches whose buckets are prefetched.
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
			b[b.used()] = p.tag | uint32(first+id(i))
		}
	}
}

// restoreIndexes builds the indexes that have been dropped.
func (e *Engine) restoreIndexes(ctx context.Context) (err error) {
	unused := func(of func(*worker) recordRange) (ranges []recordRange) {
		for _, w := range e.workers {
			ranges = append(ranges, of(w))
		}
		return ranges
	}
	if x := &e.branches.index; x.Items == nil {
		err = x.build(ctx, e.branches.count, unused(func(w *worker) recordRange { return w.branches }), func(n id) uint64 { return hashQuad(&e.branch(n).children) })
	}
	if x := &e.leaves.index; x.Items == nil && err == nil {
		err = x.build(ctx, e.leaves.count, unused(func(w *worker) recordRange { return w.leaves }), func(n id) uint64 { return pattern.HashLeaf(e.leaf(n)) })
	}
	return err
}

// headroom is how many times as many nodes of each kind the memory could hold.
func (s *store) headroom() float64 {
	return float64(s.limit()) / float64(s.recordBytes()+int64(s.nodes())*slotBytes)
}

// enlargeIndex reports whether an index is full and there is memory for a
// larger one. If so, it drops that index for restoreIndexes to build at the new size.
func (s *store) enlargeIndex() bool {
	x := &s.branches.index
	if !s.branches.indexFull() {
		if !s.leaves.indexFull() {
			return false
		}
		x = &s.leaves.index
	}
	others := s.bytes() - x.bytes()
	larger := int(min(float64(x.capacity)*min(s.headroom(), maxGrowth), float64(s.limit()-others)/slotBytes, maxCapacity))
	// A gain of under an eighth would not repay building the index again.
	if larger < x.capacity+x.capacity/8 || s.hold(others+int64(larger)*slotBytes) != nil {
		return false
	}
	x.Free()
	x.capacity = larger
	return true
}

// dropIndexes frees both indexes before a collection. It sizes the next ones to fill up
// just when the memory does, if branches and leaves come in the same proportion again.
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

// The halves of these are the fractions of the golden ratio, √2, √3 and √7, made odd. Multiples
// of such numbers lie far apart, so children with consecutive ids spread evenly over the buckets.
const northFactor, southFactor = 0x9e3779b9_6a09e667, 0xbb67ae85_a54ff53b

// hashQuad mixes only the high half of its result. The assembly computes it too.
func hashQuad(q *quad) uint64 { return pair(q[0], q[1])*northFactor + pair(q[2], q[3])*southFactor }

// b2i turns true into 1 and false into 0. The compiler does that without branching.
func b2i(b bool) int {
	if b {
		return 1
	}
	return 0
}
