// Package engine runs a pattern: it cuts a run into steps, chooses the engine
// for each, and keeps all of it within a memory cap.
//
// A [Runner] has one leading engine, which holds the generation reached. Now
// and then the policy (policy.go) grants the other engine a trial on a copy. If
// that goes faster, it takes the lead with what it has made; if not, it is
// thrown away. So the choice changes the time, and never the cells.
//
// Invariants:
//   - Between steps there is always a whole generation, in the leader or else
//     in the Runner's copy. A step that fails has made whole generations or none.
//   - Each engine leaves room under its cap for one copy of its cells, and a
//     trial gets only what the leader and that copy leave.
package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// Kind names an engine.
type Kind int

// The engines.
const (
	Auto Kind = iota
	Tile
	Hash
)

func (k Kind) other() Kind { return Tile + Hash - k }

// DefaultMemory is the cap that Options.Memory 0 stands for. A 32-bit process
// has no room for more than half of it.
const DefaultMemory = 1 << 31

// Options are those of a Runner. The zero value is right.
type Options struct {
	Kind    Kind
	Threads int
	// Budget is what the Runner reserves its memory from. If it is nil, the Runner
	// has a budget of its own, of Memory bytes.
	Budget *budget.Budget
	Memory int64
	// FreeGarbage, if set, is called after the Runner has dropped a large copy of the cells.
	FreeGarbage func()
	// Progress is told the last whole generation and how much of the call is done.
	Progress func(generation *big.Int, done float64)
}

// engine is what a Runner needs of one.
type engine interface {
	// step makes at most n generations, in about the time given if it can, and
	// returns how many, with or without an error.
	step(ctx context.Context, n *big.Int, slice time.Duration, underWay watcher) (*big.Int, error)
	// Copy returns the cells. It fails only if ctx ends.
	Copy(ctx context.Context) (pattern.Pattern, error)
	population() *big.Int
	Bytes() int64
	// SetMemory raises the cap.
	SetMemory(bytes int64)
	Close()
}

// watcher is called often during a long step, with the generations that the
// step is making, nil if they may not count, and the share of them done.
type watcher func(generations *big.Int, done float64)

func open(ctx context.Context, kind Kind, p pattern.Pattern, threads int, memory int64) (engine, error) {
	switch {
	case p.Rule().Grid().Bounded():
		return openBounded(p, Options{Kind: kind, Threads: threads, Memory: memory})
	case kind == Hash:
		return openHash(ctx, p, threads, memory)
	default:
		return openTiles(ctx, p, threads, memory)
	}
}

// Advance returns p, n generations later.
func Advance(ctx context.Context, p pattern.Pattern, n *big.Int, o Options) (pattern.Pattern, error) {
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
