package hashlife

import (
	"context"
	"math"

	"github.com/boundless-life/life/internal/memory"
	"github.com/boundless-life/life/internal/pattern"
)

// index finds a node by its contents. It is open-addressed and at most half
// full. A slot has a hash in its high half and an id in its low half, or is 0.
// Slots are nearly in order of hash, so moving to a larger index is a sweep.
type index struct {
	memory.Block[uint64]
}

const (
	slotBytes  = 8
	firstSlots = 1 << 10
	mostSlots  = min(1<<31, math.MaxInt/slotBytes/2)

	// Long loops look at their context after so many items.
	pollEvery = 1 << 16
)

func (x *index) allocate(slots int) (err error) {
	x.Block, err = memory.New[uint64](slots, true)
	return err
}

func (x *index) bytes() int64  { return int64(len(x.Items)) * slotBytes }
func (x *index) capacity() int { return len(x.Items) / 2 }

// home returns the first slot to try for a hash.
func home(hash uint32, slots int) int { return int(uint64(hash) * uint64(slots) >> 32) }

func after(slot, slots int) int {
	if slot+1 == slots {
		return 0
	}
	return slot + 1
}

func entry(hash uint32, n id) uint64 { return uint64(hash)<<32 | uint64(n) }

// put adds an entry that is known to be absent.
func (x *index) put(entry uint64) {
	slot := home(uint32(entry>>32), len(x.Items))
	for x.Items[slot] != 0 {
		slot = after(slot, len(x.Items))
	}
	x.Items[slot] = entry
}

// enlarge moves the entries to an index of so many slots. If it fails, nothing changes.
func (x *index) enlarge(ctx context.Context, slots int) error {
	var larger index
	if err := larger.allocate(slots); err != nil {
		return err
	}
	var entries [256]uint64
	for i := 0; i < len(x.Items); i += len(entries) {
		if i%pollEvery == 0 && ctx.Err() != nil {
			larger.Free()
			return ctx.Err()
		}
		n := 0
		for _, entry := range x.Items[i:min(i+len(entries), len(x.Items))] {
			entries[n%len(entries)] = entry
			n += b2i(entry != 0)
		}
		for _, entry := range entries[:n] {
			larger.put(entry)
		}
	}
	x.Free()
	*x = larger
	return nil
}

// affordableSlots is the index that fills up just when the memory does, if nodes
// stay as large on average as they are.
func (s *store) affordableSlots() int {
	perNode := s.recordBytes()/int64(s.nodes()) + 2*slotBytes
	return int(min(2*s.limit()/perNode, mostSlots))
}

// enlargeIndex reports whether the index is what is full, and a larger one fits beside it.
func (s *store) enlargeIndex(ctx context.Context) (bool, error) {
	slots := len(s.index.Items)
	larger := int(min(int64(slots)*4, int64(s.affordableSlots()), (s.limit()-s.Bytes())/slotBytes))
	if s.nodes()+runLength <= s.index.capacity() || larger < slots+slots/4 {
		return false, nil
	}
	return true, s.index.enlarge(ctx, larger)
}

// restoreIndex builds the index again after a collection has dropped it.
func (s *store) restoreIndex(ctx context.Context) error {
	if s.index.Items != nil {
		return nil
	}
	slots := max(min(s.affordableSlots(), s.collectedSlots*2), 2*s.nodes()+firstSlots)
	if err := s.index.allocate(slots); err != nil {
		return err
	}
	err := s.index.putAll(ctx, s.branches.count, func(n id) uint64 { return entry(hashQuad(&s.branch(n).children), n) })
	if err == nil {
		err = s.index.putAll(ctx, s.leaves.count, func(n id) uint64 { return entry(hashLeaf(s.leaf(n)), n|leafBit) })
	}
	if err != nil {
		s.index.Free()
	}
	return err
}

func (x *index) putAll(ctx context.Context, count int, entryOf func(id) uint64) error {
	var batch [256]uint64
	var addresses [len(batch)]memory.Address
	for first := 1; first < count; first += len(batch) {
		if first%pollEvery == 1 && ctx.Err() != nil {
			return ctx.Err()
		}
		entries := batch[:min(len(batch), count-first)]
		for i := range entries {
			entries[i] = entryOf(id(first + i))
			addresses[i] = memory.AddressOf(&x.Items[home(uint32(entries[i]>>32), len(x.Items))])
		}
		memory.PrefetchAll(addresses[:len(entries)])
		for _, entry := range entries {
			x.put(entry)
		}
	}
	return nil
}

func pair(a, b id) uint64 { return uint64(a) | uint64(b)<<32 }

func hashQuad(q *quad) uint32 {
	return uint32(pattern.HashPair(pair(q[0], q[1]), pair(q[2], q[3])) >> 32)
}

func hashLeaf(l *leaf) uint32 { return uint32(pattern.HashLeaf(l) >> 32) }

// b2i compiles to no branch.
func b2i(b bool) int {
	if b {
		return 1
	}
	return 0
}
