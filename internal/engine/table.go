package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// Kind names an engine. It is an index into the table of engines.
type Kind int

// The kinds. Their numbers are public, so a new one goes at the end.
const (
	Auto Kind = iota // leaves the choice to the Runner
	Tile
	Hash
	Stream
)

// engines is the table of engines. Names, trials and fallbacks all follow from it.
var engines = []row{
	Auto:   {name: "auto"},
	Tile:   {name: "tile", open: openTiles, unitTime: 100 * time.Nanosecond},
	Hash:   {name: "hash", open: openHash, unitTime: 300 * time.Nanosecond, memoizes: true},
	Stream: {name: "stream", open: openStream, unitTime: 600 * time.Nanosecond, memoizes: true, suits: hasStreams},
}

// row describes one engine.
type row struct {
	name string
	// open returns the engine with the cells of p. The budget is the engine's own,
	// and its limit may rise later. After an error nothing stays reserved.
	open func(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget) (engine, error)
	// unitTime is about what a visit to a tile, or the result of a node, takes in B3/S23
	// on one thread. A Runner starts from it and then measures the time (cost.go).
	unitTime time.Duration
	// memoizes tells that the engine reuses results, so it starts slowly and then
	// speeds up. An engine that does not is taken to be about as fast as tiles.
	memoizes bool
	// suits, if set, tells whether the engine can be of use for a pattern. The
	// automatic choice passes over an engine that cannot.
	suits func(p pattern.Pattern) bool
}

// engine is what a Runner needs of an engine.
type engine interface {
	// step makes at most n generations, in about the time of the slice if it can.
	// It returns how many it made, with or without an error.
	step(ctx context.Context, n *big.Int, slice time.Duration, progress stepProgress) (*big.Int, error)
	// Copy returns the cells. It fails only if ctx ends.
	Copy(ctx context.Context) (pattern.Pattern, error)
	Population() *big.Int
	// Close gives back all that the engine has reserved.
	Close()
}

// stepProgress is called often during a long step, with the generations that the
// step is making and the fraction of them that is done. The generations are nil
// during a trial, whose work may be thrown away.
type stepProgress func(generations *big.Int, done float64)

// Names returns the name of each Kind, in order.
func Names() []string {
	names := make([]string, len(engines))
	for kind := range engines {
		names[kind] = engines[kind].name
	}
	return names
}

// engineCount returns how many engines there are. Auto is not one.
func engineCount() int { return len(engines) - 1 }

// next returns the engine after k in the table, or after the last one the first.
func (k Kind) next() Kind { return k%Kind(engineCount()) + 1 }

func (k Kind) memoizes() bool { return engines[k].memoizes }

func (k Kind) suits(p pattern.Pattern) bool { return engines[k].suits == nil || engines[k].suits(p) }
