package hashlife

import (
	"math"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/boundless-life/life/internal/budget"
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
	_        [0]atomic.Uint64 // aligns result on 32-bit systems
	children quad
	// result has a node in its high half and a tag in its low half. The tag is 0 if
	// there is no result, claimed while a thread computes one, and otherwise
	// tells the generations that the result stands for ([Engine.tag]).
	result uint64
}

const claimed = 1<<32 - 1

// The chunks are the smallest powers of two of records that fill whole huge pages of 2 MiB.
const (
	branchBytes, branchChunk = int64(unsafe.Sizeof(branch{})), 1 << branchChunkBits
	leafBytes, leafChunk     = int64(unsafe.Sizeof(leaf{})), 1 << 14
	motionBytes              = int64(unsafe.Sizeof(motion(0)))
)

// branchChunkBits is for the assembly, which shifts where Go divides.
const branchChunkBits = 18

// The first few records have ordinary pages, so that a small pattern does not pay for clearing
// a huge one. firstSmallBytes of them take about as long to get as one huge page. Under a cap
// of less than hugePagesFrom, the unused parts of huge pages would be over a tenth of it.
const firstSmallBytes, hugePagesFrom = 128 << 10, 64 << 20

// store holds the nodes. Record 0 of each kind is the empty one.
type store struct {
	budget *budget.Budget
	// memory is the most that the budget allowed when last asked. The store leaves a part of it to copies.
	memory   int64
	branches records[branch]
	leaves   records[leaf]
	// layered tells that the store is StreamLife's. Each branch then has a motion too.
	layered bool
	motions records[uint64]
	growing sync.Mutex // held while a thread takes records
	_       pool.Padding
}

// records is an array that grows by chunks, so that no record moves.
type records[T any] struct {
	chunks    []*T // the first record of each chunk; the slice never grows while threads read it
	blocks    []offheap.Block[T]
	chunkSize int
	// smallBytes is the part of the first chunk that has ordinary pages.
	smallBytes int
	index      index
	_          pool.Padding
	count      int
	_          pool.Padding
}

func (r *records[T]) indexFull() bool { return r.count+rangeLength > r.index.capacity }

func (s *store) branch(n id) *branch { return branchIn(s.branches.chunks, n) }

func branchIn(chunks []*branch, n id) *branch {
	return (*branch)(unsafe.Add(unsafe.Pointer(chunks[n/branchChunk]), int64(n%branchChunk)*branchBytes))
}

func (s *store) leaf(n id) *leaf {
	return (*leaf)(unsafe.Add(unsafe.Pointer(s.leaves.chunks[n&^leafBit/leafChunk]), int64(n%leafChunk)*leafBytes))
}

func (s *store) motionWord(n id) *uint64 {
	return (*uint64)(unsafe.Add(unsafe.Pointer(s.motions.chunks[n/branchChunk]), int64(n%branchChunk)*motionBytes))
}

// branchCost is the bytes of the records of one branch.
func (s *store) branchCost() int64 { return branchBytes + motionBytes*int64(b2i(s.layered)) }

// extendBranches adds n branches, and returns the number of the first.
func (s *store) extendBranches(n int) (int, error) {
	if s.layered && s.motions.count == s.branches.count { // it is ahead if the system refused the branches last time
		if _, err := s.motions.extend(n); err != nil {
			return 0, err
		}
	}
	return s.branches.extend(n)
}

func (s *store) open(memory *budget.Budget) error {
	s.budget = memory
	s.branches.chunkSize, s.leaves.chunkSize = branchChunk, leafChunk
	s.motions.chunkSize = branchChunk
	s.branches.index.capacity, s.leaves.index.capacity = firstCapacity, firstCapacity
	s.updateCap()
	small := firstSmallBytes
	if s.memory < hugePagesFrom {
		small = math.MaxInt
	}
	s.branches.smallBytes, s.leaves.smallBytes, s.motions.smallBytes = small, small, small
	s.branches.index.smallBytes, s.leaves.index.smallBytes = small, small
	if err := s.hold(s.bytes() + s.branchCost() + leafBytes); err != nil {
		return err
	}
	if _, err := s.extendBranches(1); err != nil {
		return err
	}
	_, err := s.leaves.extend(1)
	return err
}

// updateCap asks the budget how much the store may hold, which changes when other
// work reserves or releases memory. No helper may be running.
func (s *store) updateCap() {
	s.memory = s.budget.Used() + s.budget.Free()
	s.branches.allow(s.memory / branchBytes)
	s.motions.allow(s.memory / branchBytes)
	s.leaves.allow(s.memory / leafBytes)
}

// allow makes the list of chunks long enough for so many records.
func (r *records[T]) allow(count int64) {
	needed := 1 + int(min(count, maxCapacity))/r.chunkSize
	if needed > len(r.chunks) {
		r.chunks = append(r.chunks, make([]*T, needed-len(r.chunks))...)
	}
}

// hold reserves what the store lacks to hold so many bytes in all.
func (s *store) hold(bytes int64) error { return s.budget.Reserve(bytes - s.budget.Used()) }

// releaseUnused gives back what the store has reserved and no longer takes.
func (s *store) releaseUnused() { s.budget.Release(s.budget.Used() - s.bytes()) }

// limit is the most that the records and the index may take.
func (s *store) limit() int64 { return budget.Nodes.Of(s.memory) }

// Leaves returns about how many leaves the engine holds. No jump may be under way.
func (e *Engine) Leaves() int64 { return int64(e.leaves.count) }

func (s *store) nodes() int { return s.branches.count + s.leaves.count }

func (s *store) recordBytes() int64 {
	return int64(s.branches.count)*s.branchCost() + int64(s.leaves.count)*leafBytes
}

// bytes returns the memory that the nodes and their indexes take.
func (s *store) bytes() int64 {
	return s.recordBytes() + s.branches.index.bytes() + s.leaves.index.bytes()
}

// recordRange is unused records that one thread has taken for itself.
type recordRange struct{ next, end id }

// rangeLength is one batch of records, so that a thread takes the lock about once a batch.
const rangeLength = widestBatch

// takeRange sets r to new records: leaves if kind is leafBit, and branches if it is 0.
func (s *store) takeRange(r *recordRange, kind id) error {
	s.growing.Lock()
	defer s.growing.Unlock()
	extend, size, full := s.extendBranches, s.branchCost(), s.branches.indexFull()
	if kind == leafBit {
		extend, size, full = s.leaves.extend, leafBytes, s.leaves.indexFull()
	}
	needed := s.bytes() + rangeLength*size
	if full || needed > s.limit() || s.hold(needed) != nil {
		return errFull
	}
	first, err := extend(rangeLength)
	if err == nil {
		*r = recordRange{kind | id(first), kind | id(first+rangeLength)}
	}
	return err
}

// extend adds n records, fewer than a chunk, and returns the number of the first.
func (r *records[T]) extend(n int) (int, error) {
	if r.count+n > len(r.blocks)*r.chunkSize {
		block, err := offheap.New[T](r.chunkSize, r.smallBytes*b2i(len(r.blocks) == 0))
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
		r.blocks = r.blocks[:last]
		r.chunks[last] = nil
	}
}

func (s *store) free() {
	s.branches.truncate(0)
	s.leaves.truncate(0)
	s.motions.truncate(0)
	s.branches.index.Free()
	s.leaves.index.Free()
	s.budget.Close()
}
