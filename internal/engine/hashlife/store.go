package hashlife

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/boundless-life/life/internal/engine/offheap"
	"github.com/boundless-life/life/internal/engine/pool"
	"github.com/boundless-life/life/internal/pattern"
)

// id names a node: its number among the branches or, with leafBit, among the leaves.
type id uint32

const leafBit id = 1 << 31

// quad is four nodes of one level, in the order of [pattern.NW] and the rest.
type quad [4]id

type leaf = pattern.Leaf

type branch struct {
	_        [0]atomic.Uint64 // aligns outcome on 32-bit systems
	children quad
	// outcome has a node in its high half and a tag in its low half: 0 for none,
	// claimed, or 1 + log2 of the generations made.
	outcome uint64
}

const claimed = 1<<32 - 1

// A chunk is a whole number of huge pages.
const (
	branchBytes, branchChunk = int64(unsafe.Sizeof(branch{})), 1 << 18
	leafBytes, leafChunk     = int64(unsafe.Sizeof(leaf{})), 1 << 14
)

// store holds the nodes. Record 0 of each kind is the empty one.
type store struct {
	memory   int64 // the cap; the store leaves a part of it to copies
	branches records[branch]
	leaves   records[leaf]
	growing  sync.Mutex
	_        pool.Gap
}

// records is an array that grows by chunks, so that no record moves.
type records[T any] struct {
	chunks    []*T // the first record of each; made at full length, since threads read it
	blocks    []offheap.Block[T]
	chunkSize int
	index     index
	_         pool.Gap
	count     int
	_         pool.Gap
}

func (r *records[T]) indexFull() bool { return r.count+runLength > r.index.capacity }

func (s *store) branch(n id) *branch { return branchIn(s.branches.chunks, n) }

func branchIn(chunks []*branch, n id) *branch {
	return (*branch)(unsafe.Add(unsafe.Pointer(chunks[n/branchChunk]), int64(n%branchChunk)*branchBytes))
}

func (s *store) leaf(n id) *leaf {
	return (*leaf)(unsafe.Add(unsafe.Pointer(s.leaves.chunks[n&^leafBit/leafChunk]), int64(n%leafChunk)*leafBytes))
}

func (s *store) open(memory int64) error {
	s.branches.chunkSize, s.leaves.chunkSize = branchChunk, leafChunk
	s.branches.index.capacity, s.leaves.index.capacity = firstCapacity, firstCapacity
	s.SetMemory(memory)
	if _, err := s.branches.extend(1); err != nil {
		return err
	}
	_, err := s.leaves.extend(1)
	return err
}

// SetMemory raises the cap.
func (s *store) SetMemory(memory int64) {
	s.memory = max(s.memory, memory)
	s.branches.allow(s.memory / branchBytes)
	s.leaves.allow(s.memory / leafBytes)
}

func (r *records[T]) allow(count int64) {
	chunks := make([]*T, 1+min(count, mostCapacity)/int64(r.chunkSize))
	copy(chunks, r.chunks)
	r.chunks = chunks
}

// limit is the most that the records and the index may take.
func (s *store) limit() int64 { return s.memory / 4 * 3 }

func (s *store) nodes() int { return s.branches.count + s.leaves.count }

func (s *store) recordBytes() int64 {
	return int64(s.branches.count)*branchBytes + int64(s.leaves.count)*leafBytes
}

// Bytes returns the memory that the nodes take.
func (s *store) Bytes() int64 {
	return s.recordBytes() + s.branches.index.bytes() + s.leaves.index.bytes()
}

// run is unused records that one thread has taken for itself.
type run struct{ next, end id }

// runLength makes threads meet at the lock seldom.
const runLength = 128

// reserve fills a run of leaves or of branches.
func (s *store) reserve(r *run, kind id) error {
	s.growing.Lock()
	defer s.growing.Unlock()
	extend, size, full := s.branches.extend, branchBytes, s.branches.indexFull()
	if kind == leafBit {
		extend, size, full = s.leaves.extend, leafBytes, s.leaves.indexFull()
	}
	if full || s.Bytes()+runLength*size > s.limit() {
		return errFull
	}
	first, err := extend(runLength)
	if err == nil {
		*r = run{kind | id(first), kind | id(first+runLength)}
	}
	return err
}

// extend adds n records, fewer than a chunk, and returns the number of the first.
func (r *records[T]) extend(n int) (int, error) {
	if r.count+n > len(r.blocks)*r.chunkSize {
		// Small work should not pay for clearing a huge page.
		block, err := offheap.New[T](r.chunkSize, len(r.blocks) > 0)
		if err != nil {
			return 0, err
		}
		r.chunks[len(r.blocks)] = &block.Items[0]
		r.blocks = append(r.blocks, block)
	}
	r.count += n
	return r.count - n, nil
}

// truncate keeps so many records, and frees the chunks after them.
func (r *records[T]) truncate(count int) {
	r.count = count
	for last := len(r.blocks) - 1; last >= 0 && last*r.chunkSize >= count; last-- {
		r.blocks[last].Free()
		r.blocks, r.chunks[last] = r.blocks[:last], nil
	}
}

func (s *store) free() {
	s.branches.truncate(0)
	s.leaves.truncate(0)
	s.branches.index.Free()
	s.leaves.index.Free()
}
