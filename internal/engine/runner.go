// Package engine runs a pattern.
package engine

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/tile"
)

// Kind names an engine.
type Kind int

// The engines.
const (
	Auto Kind = iota
	Tile
	Hash
)

// DefaultMemory is the cap that Options.Memory 0 stands for.
const DefaultMemory = 1 << 31

// Options are those of a Runner. The zero value is right.
type Options struct {
	Kind    Kind
	Threads int
	Memory  int64
	// Progress is told the last whole generation and how much of the call is done.
	Progress func(generation *big.Int, done float64)
}

// Runner is a running pattern. It must be closed.
type Runner struct {
	last       pattern.Pattern
	generation *big.Int
	tiles      *tile.Engine
}

// New returns a Runner at p's generation.
func New(p pattern.Pattern, o Options) (*Runner, error) {
	tiles, err := tile.New(p.Rule(), 1, DefaultMemory)
	if err != nil {
		return nil, err
	}
	return &Runner{p, p.Generation(), tiles}, tiles.Load(context.Background(), p)
}

// Advance makes n generations. After an error the Runner holds a whole generation and can go on.
func (r *Runner) Advance(ctx context.Context, n *big.Int) error {
	if !n.IsInt64() {
		return pattern.ErrTooLarge
	}
	made, err := r.tiles.Advance(ctx, n.Int64())
	r.generation = new(big.Int).Add(r.generation, big.NewInt(made))
	return err
}

// Generation returns the generation reached.
func (r *Runner) Generation() *big.Int { return r.generation }

// Population returns the number of live cells.
func (r *Runner) Population() *big.Int { return big.NewInt(r.tiles.Population()) }

// Pattern returns the generation reached.
func (r *Runner) Pattern() pattern.Pattern {
	return r.last.WithCells(r.tiles.Pattern()).WithGeneration(r.generation)
}

// Kind returns the engine that ran last.
func (r *Runner) Kind() Kind { return Tile }

// Close gives the memory back.
func (r *Runner) Close() { r.tiles.Close() }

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
