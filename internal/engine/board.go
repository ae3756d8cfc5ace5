package engine

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Board keeps a finite grid on tiles, for a caller that edits and reads it between
// short advances. Unlike a [Runner] it has no choice to make and counts in int64, so
// such a call allocates nothing. It must be closed.
type Board struct {
	tiles *tile.Engine
	rule  rule.Rule
}

// longAdvance is the number of generations from which a Board lends its cells to a
// Runner, which uses all processors and notices a cycle. Copying the cells there and
// back is estimated to cost a few hundred generations.
const longAdvance = 1 << 12

// NewBoard returns a Board with the cells and the rule of p, whose cells must lie on its grid.
func NewBoard(p pattern.Pattern) (*Board, error) {
	b := new(Board)
	return b, b.Load(p)
}

// Load replaces the cells and the rule by those of p. After an error nothing has changed.
func (b *Board) Load(p pattern.Pattern) error {
	tiles, err := tile.New(p.Rule(), 1, budget.New(DefaultMemory))
	if err != nil {
		return err
	}
	if err := tiles.Load(context.Background(), p); err != nil {
		return err
	}
	b.Close()
	b.tiles, b.rule = tiles, p.Rule()
	return nil
}

// Advance makes n generations and returns how many it made, which is fewer only with an error.
func (b *Board) Advance(ctx context.Context, n int64) (made int64, err error) {
	if n < longAdvance {
		return b.tiles.Advance(ctx, n)
	}
	later, err := Advance(ctx, b.Pattern(), big.NewInt(n), Options{})
	if err == nil {
		err = b.Load(later)
	}
	if err != nil {
		return 0, err
	}
	return n, nil
}

// Set puts a cell of the grid in a state of the rule.
func (b *Board) Set(x, y int64, state int) error { return b.tiles.Edit(x, y, state) }

// ReadBlock makes the Board a [pattern.BlockReader].
func (b *Board) ReadBlock(x, y int64, rows []uint64) (width, height int) {
	return b.tiles.ReadBlock(x, y, rows)
}

// ReadPlane makes the Board a [pattern.PlaneReader].
func (b *Board) ReadPlane(plane int, x, y int64, rows []uint64) (width, height int) {
	return b.tiles.ReadPlane(plane, x, y, rows)
}

// Population returns the number of live cells.
func (b *Board) Population() int64 { return b.tiles.Population() }

// Rule returns the rule, with the grid.
func (b *Board) Rule() rule.Rule { return b.rule }

// Pattern returns the cells and the rule. Of the generation it keeps only the parity, and only if the rule strobes.
func (b *Board) Pattern() pattern.Pattern { return b.tiles.Pattern() }

// Close gives the memory back.
func (b *Board) Close() {
	if b.tiles != nil {
		b.tiles.Close()
	}
}
