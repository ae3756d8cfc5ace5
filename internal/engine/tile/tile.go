// Package tile is the engine for chaos: it steps every part of the plane that
// is changing, and remembers nothing.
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
// Invariants, between rounds:
//   - A tile sleeps only if its window, halo included, is as it was a round ago.
//     Another round of the same stride would change nothing, and both its cores
//     are equal. At stride 8 this lets periods 1, 2, 4 and 8 sleep; when the
//     stride changes, everything wakes.
//   - A tile that does not exist is empty and asleep. Links to it lead to the
//     void, tile 0, which is never visited.
//   - A glider that nothing can catch may have left the tiles (escape.go).
package tile

import (
	"context"
	"errors"
	"math/big"
	"math/bits"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/rule"
)

// Size is the side of a tile.
const Size = kernel.CoreSize

// tilesPerPoll is the work between two looks at the context.
const tilesPerPoll = 1024

// Engine runs one rule on the plane. It must be closed.
type Engine struct {
	store
	x, y    *big.Int // where the engine's cell (0, 0) is
	current int      // which of each tile's cores
	stride  int      // of the last round; 0 makes the next wake everything
	rounds  int      // since the last sweep
	swept   int      // tiles that it left
	visits  []*tile  // of the round under way
	workers []*worker
	team
	escapes
}

// New returns an empty engine that uses at most so many threads. The engine
// reserves its bytes from memory as it grows, and Close releases them.
func New(r rule.Rule, threads int, memory *budget.Budget) (*Engine, error) {
	stepper, err := kernel.New(r)
	if err != nil {
		return nil, err
	}
	e := &Engine{workers: []*worker{{stepper: stepper}}, x: new(big.Int), y: new(big.Int)}
	e.threads = threads
	e.memory = memory
	return e, nil
}

// Advance makes n generations and returns how many it made, which is fewer
// only with an error. Either way the engine holds a whole generation.
func (e *Engine) Advance(ctx context.Context, n int64) (made int64, err error) {
	return e.AdvanceUntil(ctx, n, time.Time{})
}

// AdvanceUntil is Advance that also stops, with no error, soon after a time.
func (e *Engine) AdvanceUntil(ctx context.Context, n int64, until time.Time) (made int64, err error) {
	defer func() {
		e.dismiss()
		if e.escaping {
			e.age.Add(&e.age, big.NewInt(made))
		}
	}()
	for unpolled := tilesPerPoll; made < n; unpolled += 1 + len(e.visits) {
		if unpolled >= tilesPerPoll {
			if unpolled = 0; ctx.Err() != nil || made > 0 && !until.IsZero() && time.Now().After(until) {
				return made, ctx.Err()
			}
		}
		stride := min(n-made, kernel.Halo)
		if err := e.prepare(int(stride), made); err != nil {
			return made, err
		}
		if len(e.visits) == 0 {
			made = n - (n-made)%stride
			continue
		}
		e.round(n - made)
		made += stride
	}
	return made, nil
}

// SetBudget moves what the engine holds to another budget. If that budget has
// no room for it, the engine keeps the old one.
func (e *Engine) SetBudget(memory *budget.Budget) error {
	// The two budgets may be parts of one whole, which must not count the bytes twice.
	e.memory.Release(e.Bytes())
	err := memory.Reserve(e.Bytes())
	if err != nil {
		return errors.Join(err, e.memory.Reserve(e.Bytes()))
	}
	e.memory = memory
	return nil
}

// Awake returns how many tiles the last round visited.
func (e *Engine) Awake() int { return len(e.visits) }

// Population returns the number of live cells.
func (e *Engine) Population() (population int64) {
	for t := range e.all {
		for _, row := range &t.cores[e.current] {
			population += int64(bits.OnesCount64(row))
		}
	}
	return population + int64(len(e.escaped)*len(phases[0].cells))
}

// Close gives the engine's memory back and leaves it empty.
func (e *Engine) Close() {
	e.free()
	e.forget()
}

// forget drops all that refers to tiles.
func (e *Engine) forget() {
	e.stride, e.rounds, e.swept, e.visits = 0, 0, 0, e.visits[:0]
	e.escapes = escapes{escaping: e.escaping}
	e.memory.Release(e.extraBytes)
	e.extraBytes = 0
	for _, w := range e.workers {
		clear(w.woken)
		w.frontier = w.frontier[:0]
	}
}
