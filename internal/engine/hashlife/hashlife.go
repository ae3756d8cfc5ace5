// Package hashlife is the engine for patterns that repeat in space and time. It
// is Gosper's HashLife: it stores each distinct square of cells once, and
// remembers what that square becomes.
//
// A node of level k is a square of 2^k cells on a side. Its result is its central
// half, 2^(k-2) generations later, or fewer if the jump is shorter. A jump
// advances the whole pattern by a power of two. Level 5 is a leaf of bits, and
// the result of level 6 is one call of the kernel. Above that, the results of
// nine overlapping squares of half the size make the first half of the
// generations, and four squares joined from those results make the second half:
//
//	┌─┬─┬─┬─┐
//	├─┼─┼─┼─┤  nine   ┌─┬─┬─┐  four   ┌─┬─┐
//	├─┼─┼─┼─┤  ────▶  ├─┼─┼─┤  ────▶  ├─┼─┤
//	├─┼─┼─┼─┤         ├─┼─┼─┤         └─┴─┘
//	└─┴─┴─┴─┘         └─┴─┴─┘
//
// Most of the time is spent on cache misses, so each stage is done for a batch of
// nodes of one level, whose misses overlap. Batches are also the pieces of work
// that threads take from each other.
//
// Invariants:
//   - Equal squares have the same id, and 0 is the empty square of any level.
//   - While a jump runs, nodes are only added. To grow an index, to collect
//     garbage or to cancel, every thread returns. The jump then starts again from
//     the root, and the stored results quickly bring it back to where it was. So
//     the code that moves nodes or tables needs no lock.
//   - A thread claims a node before computing it. A thread that waits for another's
//     claim takes only work of that level or lower, so waits form no cycle.
//
// The same store and recursion also run StreamLife, which keeps opposed streams of
// spaceships in two layers so that they do not multiply each other's work. layers.go
// explains it, and slide.go proves it exact. ships.go and divide.go assign cells
// to layers, motion.go finds the nodes that only slide, and survey.go tells whether
// a pattern has such streams.
//
// planes.go gives the leaves more planes, for rules with more than two states.
//
// store.go and index.go hold the nodes, and intern.go finds or adds them. step.go
// is the recursion, passes.go has its inner loops, and threads.go shares it out. collect.go
// is the garbage collector. load.go and copy.go convert from and to patterns, population.go
// counts the cells, and edit.go reads and changes them in place.
package hashlife

import (
	"context"
	"errors"
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Engine runs one rule on the plane. It must be closed.
type Engine struct {
	store
	workerSet
	generation
	rule     rule.Rule
	x, y     *big.Int // the root's center, which never moves
	widest   int      // the widest batch that the frames have room for
	copyCost copyEstimate

	// These caches are keyed by id, so a collection drops them.
	exported    map[nodePlane]*pattern.Node // the nodes of earlier copies
	populations map[id]uint64               // the branches counted so far

	// These belong to the jump under way.
	step      int  // log2 of its generations
	width     int  // the most nodes in a batch
	collected bool // garbage has been collected during it
	ctx       context.Context
	progress  func(done float64) error
}

// generation is the cells at one time.
type generation struct {
	root    id   // an ordinary node
	divided id   // the same cells as StreamLife's layers; in plain HashLife, root
	level   int  // of both, at least lowestRoot
	odd     bool // the rule strobes and the generation is odd
}

const (
	leafLevel   = pattern.LeafLevel
	kernelLevel = leafLevel + 1   // four leaves make one window of the kernel
	lowestRoot  = kernelLevel + 1 // the root's children must be branches
)

// errFull stops a jump until there is room for more nodes.
var errFull = errors.New("the store is full")

// New returns an engine with the cells of p, which uses at most so many threads.
// It reserves its nodes from memory, and leaves room there for what Copy returns.
// The budget must be the engine's own, and not nil.
func New(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget) (*Engine, error) {
	return newEngine(ctx, p, threads, memory, false)
}

// NewStreamLife is like New, but the engine keeps opposed streams of ships apart, if the rule is plain.
func NewStreamLife(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget) (*Engine, error) {
	return newEngine(ctx, p, threads, memory, p.Rule().Plain())
}

func newEngine(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget, layered bool) (*Engine, error) {
	stepper, err := kernel.New(p.Rule())
	if err != nil {
		return nil, err
	}
	e := &Engine{rule: p.Rule(), widest: widestBatch}
	if layered {
		e.widest = widestLayered
	}
	e.width = e.widest
	e.threads = threads
	e.layered = layered
	e.workers = []*worker{e.newWorker(stepper)}
	err = e.open(memory)
	if err == nil {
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

// Jump makes 2^step generations, or none if it fails. The results that a canceled
// jump has computed are kept, and serve a shorter jump too. Jump calls progress very
// often with the fraction done, and progress cancels it by returning an error.
func (e *Engine) Jump(ctx context.Context, step int, progress func(done float64) error) error {
	e.step, e.ctx, e.progress = step, ctx, progress
	e.width = min(e.width*2, e.widest) // an earlier jump may have narrowed the batches
	e.collected = false
	e.updateCap()
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := e.restoreIndexes(ctx); err != nil {
			return err
		}
		next, pinned, err := e.attempt()
		if err == nil {
			return e.adopt(ctx, next)
		}
		if !errors.Is(err, errFull) {
			return err
		}
		if err := e.makeRoom(ctx, pinned); err != nil {
			return err
		}
	}
}

// attempt runs the jump and returns the next generation. If the jump is stopped, attempt
// returns the nodes that were being computed, which a collection must keep.
func (e *Engine) attempt() (next generation, pinned []id, err error) {
	w := e.workers[0]
	e.stopped.Store(nil)
	// The root is trimmed of its empty border, and then given just enough of one.
	// Cells move at most one place a generation, so cells in the central quarter
	// cannot leave the central half in the time of the jump.
	l, level := e.layersOf(e.divided), e.level
	for ; level > max(lowestRoot, e.step+1); level-- {
		rest, restFits := e.middle(e.branch(l.rest).children)
		forward, forwardFits := e.middle(e.branch(l.forward).children)
		if !restFits || !forwardFits {
			break
		}
		l = layers{w.join(&rest), w.join(&forward)}
	}
	for least := max(level+2, e.step+3); level < least; level++ {
		l = layers{w.surround(l.rest), w.surround(l.forward)}
	}
	root := w.pairOf(l)
	if e.running() {
		next.divided, next.root = e.resultOf(level, root)
	}
	if cause := e.stopped.Load(); cause != nil {
		return generation{}, append(e.unwind(), root, e.divided), *cause
	}
	next.level = level - 1
	next.odd = e.odd != (e.step == 0 && e.rule.Strobes())
	return next, nil, nil
}

// middle returns the center of four branches, and whether the border around it is empty.
func (e *Engine) middle(outer quad) (inner quad, ok bool) {
	for q, child := range outer {
		rest := e.branch(child).children
		inner[q] = rest[3-q] // 3-q is the quadrant opposite q
		rest[3-q] = 0
		if rest != (quad{}) {
			return inner, false
		}
	}
	return inner, true
}

// surround returns the node of the next level that has n in its center.
func (w *worker) surround(n id) id {
	var outer quad
	for q, child := range w.e.branch(n).children {
		var corner quad
		corner[3-q] = child
		outer[q] = w.join(&corner)
	}
	return w.join(&outer)
}

// Close gives the engine's memory back.
func (e *Engine) Close() {
	e.free()
	e.generation = generation{}
	e.exported, e.populations = nil, nil
}
