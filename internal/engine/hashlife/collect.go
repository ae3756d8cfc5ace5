package hashlife

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"

	"github.com/boundless-life/life/internal/budget"
)

// makeRoom lets a jump that filled the store go on. It enlarges an index if that
// is enough, and otherwise collects garbage. The pinned nodes are those that the
// jump was computing, and keeping their results keeps its progress.
func (e *Engine) makeRoom(ctx context.Context, pinned []id) error {
	e.updateCap()
	if e.enlargeIndex() {
		return nil
	}
	roomy, crowded := budget.RoomyNodes.Of(e.limit()), budget.CrowdedNodes.Of(e.limit())
	kept, err := e.mark(ctx, pinned, true)
	if err == nil && kept.bytes() > roomy {
		kept, err = e.mark(ctx, pinned, false)
	}
	if err != nil {
		return err
	}
	// A narrower batch pins fewer nodes. Batches never widen during a jump, so the retries end.
	stuck := e.stuck()
	switch needed := kept.bytes() + e.slack(); {
	case needed > crowded || stuck:
		if e.width == 1 {
			return e.outOfMemory()
		}
		e.width = 1
		if kept, err = e.mark(ctx, nil, false); err != nil {
			return err
		}
	case needed > roomy:
		e.width = max(e.width/2, 1)
	}
	e.compact(kept)
	return nil
}

// Collected reports whether the last jump had to collect garbage.
func (e *Engine) Collected() bool { return e.collected }

// DropResults gives back the memory of all nodes but those that the cells consist of.
func (e *Engine) DropResults() {
	tree, _ := e.markTree(context.Background()) // only a context's end makes it fail
	e.compact(tree)
	e.branches.index.capacity = min(e.branches.index.capacity, 2*e.branches.count+firstCapacity)
	e.leaves.index.capacity = min(e.leaves.index.capacity, 2*e.leaves.count+firstCapacity)
	e.releaseUnused()
}

// stuck reports whether the store has filled again since the last collection, with no node finished.
func (e *Engine) stuck() bool {
	stuck := e.collected
	for _, w := range e.workers {
		stuck = stuck && !w.advanced
		w.advanced = false
	}
	e.collected = true
	return stuck
}

// slack is the memory that a jump takes before it computes anything: the smallest
// indexes, and two ranges of each kind of record for each worker.
func (e *Engine) slack() int64 {
	return 2*firstCapacity*slotBytes + int64(2*len(e.workers))*rangeLength*(e.branchCost()+leafBytes+2*slotBytes)
}

func (e *Engine) outOfMemory() error {
	return fmt.Errorf("%w: HashLife needs over %d nodes", budget.ErrOutOfMemory, e.nodes())
}

// survivors is the nodes that a collection keeps. The children of a survivor survive too.
type survivors struct {
	branches, leaves numberSet
	branchCost       int64
}

func (s *survivors) of(n id) *numberSet {
	if n&leafBit != 0 {
		return &s.leaves
	}
	return &s.branches
}

// bytes is what the nodes take in the store, with their slots.
func (s *survivors) bytes() int64 {
	return int64(s.branches.count)*(s.branchCost+slotBytes) + int64(s.leaves.count)*(leafBytes+slotBytes)
}

// renumbered returns a node's id once the others are gone, or 0 if it goes too.
func (s *survivors) renumbered(n id) id {
	set, number := s.of(n), n&^leafBit
	if !set.has(number) {
		return 0
	}
	return n&leafBit | set.rank(number)
}

// numberSet is a bit set of record numbers. A member's rank, the count of smaller
// members, is its number after compaction.
type numberSet struct {
	words  []uint64
	before []id // how many members precede each word
	count  int
}

func newNumberSet(size int) numberSet {
	s := numberSet{words: make([]uint64, size/64+1)}
	s.add(0)
	return s
}

func (s *numberSet) has(n id) bool { return s.words[n/64]>>(n%64)&1 != 0 }

func (s *numberSet) add(n id) {
	s.words[n/64] |= 1 << (n % 64)
	s.count++
}

func (s *numberSet) countRanks() {
	s.before = make([]id, len(s.words))
	for i := 1; i < len(s.words); i++ {
		s.before[i] = s.before[i-1] + id(bits.OnesCount64(s.words[i-1]))
	}
}

func (s *numberSet) rank(n id) id {
	return s.before[n/64] + id(bits.OnesCount64(s.words[n/64]&(1<<(n%64)-1)))
}

// all yields each member's rank and number.
func (s *numberSet) all(yield func(rank, n id) bool) {
	var rank id
	for i, word := range s.words {
		for ; word != 0; word, rank = word&(word-1), rank+1 {
			if !yield(rank, id(i*64+bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// mark returns the root, the pinned nodes and their results, with all their
// descendants. With withResults, it also keeps the result of every node that it keeps.
func (e *Engine) mark(ctx context.Context, pinned []id, withResults bool) (*survivors, error) {
	kept := &survivors{newNumberSet(e.branches.count), newNumberSet(e.leaves.count), e.branchCost()}
	var unvisited []id
	keep := func(n id) {
		if set := kept.of(n); !set.has(n &^ leafBit) {
			set.add(n &^ leafBit)
			if n&leafBit == 0 {
				unvisited = append(unvisited, n)
			}
		}
	}
	keep(e.root)
	for _, n := range pinned {
		keep(n)
		keep(id(e.branch(n).result >> 32))
	}
	var batch [widestBatch]branch
	for visited := 0; len(unvisited) > 0; visited++ {
		if visited%(pollEvery/len(batch)) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		rest := max(len(unvisited)-len(batch), 0)
		n := len(unvisited) - rest
		// Reading the whole batch first lets its cache misses overlap.
		for i, node := range unvisited[rest:] {
			b := e.branch(node)
			batch[i].children, batch[i].result = b.children, b.result
		}
		unvisited = unvisited[:rest]
		for i := range n {
			for _, child := range batch[i].children {
				keep(child)
			}
			if withResults {
				keep(id(batch[i].result >> 32))
			}
		}
	}
	return kept, nil
}

// compact slides the survivors together, which changes their ids, and frees
// the rest. The indexes are left for the next jump to restore.
func (e *Engine) compact(kept *survivors) {
	e.dropIndexes()
	kept.branches.countRanks()
	kept.leaves.countRanks()
	for to, from := range kept.branches.all {
		old, b := e.branch(from), e.branch(to)
		for q, child := range old.children {
			b.children[q] = kept.renumbered(child)
		}
		result := id(old.result >> 32)
		if moved := kept.renumbered(result); moved != 0 || result == 0 {
			b.result = uint64(moved)<<32 | uint64(uint32(old.result))
		} else {
			b.result = 0
		}
	}
	for to, from := range kept.leaves.all {
		*e.leaf(to) = *e.leaf(from)
	}
	e.branches.truncate(kept.branches.count)
	if e.layered {
		e.compactMotions(kept)
	}
	e.leaves.truncate(kept.leaves.count)
	e.releaseUnused()
	e.root = kept.renumbered(e.root)
	e.divided = cmp.Or(kept.renumbered(e.divided), e.root) // without its layers, the next jump divides the cells anew
	e.exported, e.populations = nil, nil
	e.copyCost = copyEstimate{}
	for _, w := range e.workers {
		w.branches, w.leaves = recordRange{}, recordRange{}
	}
}

// compactMotions moves the motions of the branches that survive, and clears the rest for new branches.
func (s *store) compactMotions(kept *survivors) {
	for to, from := range kept.branches.all {
		*s.motionWord(to) = *s.motionWord(from)
	}
	for n := kept.branches.count; n < s.motions.count && n%branchChunk != 0; n++ {
		*s.motionWord(id(n)) = 0
	}
	s.motions.truncate(kept.branches.count)
}
