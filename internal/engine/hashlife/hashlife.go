// Package hashlife is the engine for order: it stores each distinct square of
// cells once, and remembers what became of it.
//
// A node of level k is 2^k cells square. Its outcome is its central half,
// 2^(k-2) generations later, or fewer if the jump is shorter. Level 5 is a leaf
// of bits and level 6 is one call of the kernel. Above that, nine overlapping
// squares of half the size make the first half of the time, and four squares
// joined from their outcomes make the second:
//
//	┌─┬─┬─┬─┐
//	├─┼─┼─┼─┤  nine   ┌─┬─┬─┐  four   ┌─┬─┐
//	├─┼─┼─┼─┤  ────▶  ├─┼─┼─┤  ────▶  ├─┼─┤
//	├─┼─┼─┼─┤         ├─┼─┼─┤         └─┴─┘
//	└─┴─┴─┴─┘         └─┴─┴─┘
//
// The time goes in cache misses, so each stage is done for a batch of nodes of
// one level, whose misses overlap. Batches are also what threads take from
// each other.
//
// Invariants:
//   - Equal squares have the same id, and 0 is the empty square of any level.
//   - While a jump runs, nodes are only added. To grow an index, to collect or
//     to cancel, every thread returns; the jump then starts again from the root
//     and finds its way back through the outcomes. So nothing that moves nodes
//     or tables needs a lock.
//   - A thread claims a node before computing it. One that waits for another's
//     claim takes only work of that level or lower, so waits form no cycle.
//
// store.go and index.go hold the nodes, intern.go finds or adds them, step.go is
// the recursion, share.go the threads, collect.go the collector, and tree.go the
// way to and from patterns.
package hashlife

import (
	"context"
	"errors"
	"math/big"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

// Engine runs one rule on the plane. It must be closed.
type Engine struct {
	store
	team
	root     id
	level    int      // of the root, at least lowestRoot
	x, y     *big.Int // the root's center, which never moves
	exported map[id]*pattern.Node
	copies   copyBudget
	widest   int // the widest batch that the frames have room for

	// Of the jump under way.
	step      int
	width     int // the most nodes in a batch
	collected bool
	ctx       context.Context
	progress  func(done float64) error
}

const (
	leafLevel   = pattern.LeafLevel
	kernelLevel = leafLevel + 1
	lowestRoot  = kernelLevel + 1
)

// errFull stops a jump until there is room for more nodes.
var errFull = errors.New("the store is full")

// New returns an engine with the cells of p, which uses at most so many threads
// and bytes. The bytes include what Copy returns.
func New(ctx context.Context, p pattern.Pattern, threads int, memory int64) (*Engine, error) {
	stepper, err := kernel.New(p.Rule())
	if err != nil {
		return nil, err
	}
	e := &Engine{width: widestBatch, widest: widestBatch}
	e.threads, e.workers = threads, []*worker{e.newWorker(stepper)}
	if err = e.open(memory); err == nil {
		err = e.restoreIndexes(ctx)
	}
	if err == nil {
		err = e.load(ctx, p)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Jump makes 2^step generations, or none if it fails. What a canceled jump has
// learned is kept, and serves a shorter one too. progress is called very often
// with the share done, and cancels the jump by returning an error.
func (e *Engine) Jump(ctx context.Context, step int, progress func(done float64) error) error {
	e.step, e.ctx, e.progress = step, ctx, progress
	e.width, e.collected = min(e.width*2, e.widest), false
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := e.restoreIndexes(ctx); err != nil {
			return err
		}
		root, level, pinned, err := e.attempt()
		if err == nil {
			return e.adopt(ctx, root, level)
		}
		if !errors.Is(err, errFull) {
			return err
		}
		if err := e.makeRoom(ctx, pinned); err != nil {
			return err
		}
	}
}

// attempt returns the next root, or else the nodes that it had got to.
func (e *Engine) attempt() (root id, level int, pinned []id, err error) {
	w := e.workers[0]
	e.stopped.Store(nil)
	// Cells move at most one place a generation: from the central quarter they
	// cannot leave the central half.
	root, level = e.root, e.level
	for ; level > max(lowestRoot, e.step+1); level-- {
		inner, ok := e.middle(e.branch(root).children)
		if !ok {
			break
		}
		root = w.join(inner)
	}
	for least := max(level+2, e.step+3); level < least; level++ {
		root = w.surround(root)
	}
	var outcome id
	if e.running() {
		outcome = e.outcomeOf(level, root)
	}
	if cause := e.stopped.Load(); cause != nil {
		return 0, 0, append(e.unwind(), root), *cause
	}
	return outcome, level - 1, nil, nil
}

// middle returns the center of four branches, and whether the border around it is empty.
func (e *Engine) middle(outer quad) (inner quad, ok bool) {
	for q, child := range outer {
		rest := e.branch(child).children
		if inner[q], rest[3-q] = rest[3-q], 0; rest != (quad{}) {
			return inner, false
		}
	}
	return inner, true
}

// surround adds an empty border.
func (w *worker) surround(n id) id {
	var outer quad
	for q, child := range w.e.branch(n).children {
		var corner quad
		corner[3-q] = child
		outer[q] = w.join(corner)
	}
	return w.join(outer)
}

// Close gives the engine's memory back.
func (e *Engine) Close() {
	e.free()
	e.root, e.exported = 0, nil
}
