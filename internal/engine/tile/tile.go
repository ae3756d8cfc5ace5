// Package tile is the engine for chaotic patterns. It steps every part of the
// plane that is changing and, unlike HashLife, caches no results.
//
// The plane is cut into tiles of 48×48 cells. A round visits each tile that is
// awake and makes up to eight generations, the stride, by reading a halo of
// eight cells from the tiles around:
//
//	┌──┬────────┬──┐
//	├──┼────────┼──┤   A tile has two cores. A round reads the current one of
//	│  │  core  │  │   nine tiles and writes the other, so its visits are
//	├──┼────────┼──┤   independent and threads can share them.
//	└──┴────────┴──┘
//
// The window of a tile is its core with that halo. A visit wakes, for the next
// round, every tile whose window it has changed.
//
// In a rule with more than two states, a tile has such a pair of cores for each plane.
//
// Invariants, between rounds:
//   - A tile sleeps only if its window, halo included, is as it was a round ago.
//     Another round of the same stride would change nothing, and both its cores
//     are equal. At stride 8 this lets periods 1, 2, 4 and 8 sleep; when the
//     stride changes, everything wakes. Everything also wakes for each round of an
//     odd stride if the rule strobes (B0 without S8), since the table changes then.
//   - A tile that does not exist is empty and asleep. Links to it lead to the
//     sentinel, tile 0, which is empty and never visited.
//   - A glider that nothing can catch may have left the tiles (escape.go).
//   - On a bounded grid every cell off the grid is in state 0, and no tile lies wholly off it.
//     A window that reaches over an edge is put together in another way (edge.go).
//
// There are three ways to run the same tiles:
//
//	Engine     makes a stride at each visit, and hides the generations in between
//	Observer   makes one generation a round, so that all its cells can be read
//	Recorder   makes a stride at each visit, and counts the cells of each generation
//
// The last two serve analysis, and run only plain rules, which have two states and no B0.
// They let a tile sleep only if its cells cannot change at all, since the changes of an
// oscillator must be counted too.
package tile

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/rule"
)

const (
	// Size is the side of a tile.
	Size = kernel.CoreSize
	// MaxStride is the most generations in one round. A change spreads by one
	// cell a generation, so the halo allows no more.
	MaxStride = kernel.Halo
	// tilesPerPoll is how many tiles are handled between two checks of the
	// context. That is well under a millisecond of work, and far more than a check costs.
	tilesPerPoll = 1024
)

// Engine runs one rule, on the plane or on the rule's bounded grid. It must be closed.
type Engine struct {
	store
	x, y    *big.Int  // where the engine's cell (0, 0) is on the plane
	current int       // which of each tile's two cores holds the current generation
	stride  int       // of the last round; 0 makes the next round wake every tile
	visits  []*tile   // the tiles that are awake in the round under way
	visited int64     // the visits of all rounds so far
	workers []*worker // one for each thread

	rule    rule.Rule
	strobes bool // the rule does
	odd     bool // the rule strobes, and the generation is odd

	// visit computes the next core of some tiles, on one thread, and wakes their neighbors.
	visit func(thread int, tiles []*tile)

	rounds          int // since the last sweep
	tilesAfterSweep int

	parallel
	escapes
}

// New returns an empty engine that uses at most so many threads. The engine
// reserves its bytes from memory as it grows, and Close releases them.
func New(r rule.Rule, threads int, memory *budget.Budget) (*Engine, error) {
	stepper, err := kernel.New(r)
	if err != nil {
		return nil, err
	}
	e := newEngine(stepper, threads, memory)
	e.rule = r
	e.planes = r.Planes()
	e.strobes = r.Strobes()
	e.grid = newGrid(r)
	return e, nil
}

func newEngine(stepper *kernel.Stepper, threads int, memory *budget.Budget) *Engine {
	e := &Engine{
		store:    store{memory: memory, planes: 1},
		parallel: parallel{threads: threads},
		workers:  []*worker{{stepper: stepper}},
		x:        new(big.Int),
		y:        new(big.Int),
	}
	e.visit = e.stepAndWake
	return e
}

// Advance makes n generations and returns how many it made, which is fewer
// only with an error. Either way the engine holds a whole generation.
func (e *Engine) Advance(ctx context.Context, n int64) (made int64, err error) {
	return e.AdvanceUntil(ctx, n, time.Time{})
}

// AdvanceUntil is Advance that also stops, with no error, soon after a deadline.
// It makes at least one round.
func (e *Engine) AdvanceUntil(ctx context.Context, n int64, until time.Time) (made int64, err error) {
	startedOdd := e.odd
	oddAfter := func(generations int64) bool { return startedOdd != (e.strobes && generations%2 != 0) }
	defer func() {
		e.stopPool()
		e.odd = oddAfter(made)
		if e.escaping {
			e.age.Add(&e.age, big.NewInt(made))
		}
	}()
	for unpolled := tilesPerPoll; made < n; unpolled += 1 + len(e.visits) {
		if unpolled >= tilesPerPoll {
			unpolled = 0
			timeIsUp := made > 0 && !until.IsZero() && time.Now().After(until)
			if timeIsUp || ctx.Err() != nil {
				return made, ctx.Err()
			}
		}
		stride := min(n-made, MaxStride)
		if err := e.prepare(int(stride), made); err != nil {
			return made, err
		}
		if len(e.visits) == 0 {
			// No round of this stride will change anything, so skip all of them.
			made = n - (n-made)%stride
			continue
		}
		e.odd = oddAfter(made)
		e.round(n - made)
		e.visited += int64(len(e.visits))
		made += stride
	}
	return made, nil
}

// Awake returns how many tiles the last round visited.
func (e *Engine) Awake() int { return len(e.visits) }

// Visits returns how many visits the engine has made in all, which is a measure of its work.
func (e *Engine) Visits() int64 { return e.visited }

// Population returns the number of live cells.
func (e *Engine) Population() (population int64) {
	for t := range e.all {
		population += countCells(&t.cores[e.current])
	}
	return population + int64(e.escapedCount()*len(phases[0].cells))
}

// Close gives the engine's memory back and leaves it empty.
func (e *Engine) Close() {
	e.free()
	e.forget()
}

// forget drops the engine's state outside the store, once the tiles are gone.
func (e *Engine) forget() {
	e.stride = 0
	e.visits = e.visits[:0]
	e.rounds, e.tilesAfterSweep = 0, 0
	e.forgetWakes()
	e.escapes = escapes{escaping: e.escaping}
	if e.extraBytes > 0 {
		e.memory.Release(e.extraBytes)
		e.extraBytes = 0
	}
}
