// Package engine runs a pattern: it cuts a run into steps, chooses the engine
// for each step, and keeps all of it within a memory budget.
//
// A [Runner] has one current engine, which holds the generation reached. Now and
// then the policy gives another engine, the candidate, a trial on a copy of the
// cells. A candidate that wins becomes the current engine, and the generations of
// its trial count. So the choice changes the time that a run takes, and never the cells.
//
// Invariants:
//   - Between steps there is always a whole generation, in the current engine or
//     else in the Runner's copy. A step that fails has made whole generations or none.
//   - Each engine reserves what it allocates from the Runner's budget, and leaves
//     room there for one copy of its cells. A trial gets only what the current
//     engine and that copy leave.
//
// table.go lists the engines, and tiles.go and hash.go adapt them to one interface.
// policy.go decides on trials from the times that cost.go gives it, and trial.go runs them.
// idle.go keeps HashLife's results between trials. fallback.go changes engines
// when one cannot hold the pattern. bounded.go, edgefree.go and cycle.go run bounded grids.
// jumps.go sizes HashLife's jumps, and stall.go ends a run whose jumps have stopped growing.
// extrapolate.go ends a run whose objects all repeat, but not together.
// short.go makes the runs that are too short to be worth an engine. edit.go reads and
// changes cells between steps, and board.go keeps a finite grid for a game.
package engine

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// DefaultMemory is the cap of a Runner that is given no budget.
const DefaultMemory = 2 << 30

// Options are the settings of a Runner. The zero value is right for most uses.
type Options struct {
	Kind    Kind
	Threads int // the most that work at once; 0 means GOMAXPROCS
	// Budget is what the Runner reserves from. The Runner's cap is what is free in
	// it when the Runner is made. Nil means a new budget of [DefaultMemory].
	Budget *budget.Budget
	// Progress, if set, is told the last whole generation and what fraction of the call is done.
	Progress func(generation *big.Int, done float64)
	// FreeGarbage, if set, is called after the Runner has dropped a large copy of the cells.
	FreeGarbage func()
	// Extrapolate, if set, may end a long run whose engine is chosen automatically.
	Extrapolate Extrapolator
}

// Advance returns p, n generations later.
func Advance(ctx context.Context, p pattern.Pattern, n *big.Int, o Options) (pattern.Pattern, error) {
	if o.Kind == Auto && ctx.Err() == nil && isShort(p, n) {
		return advanceShort(p, n)
	}
	r, err := New(p, o)
	if err != nil {
		return pattern.Pattern{}, err
	}
	defer r.Close()
	if err := r.Advance(ctx, n); err != nil {
		return pattern.Pattern{}, err
	}
	return r.Pattern(), nil
}
