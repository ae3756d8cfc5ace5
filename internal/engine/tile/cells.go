package tile

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// A loaded cell may be up to 2^maxSpread from the engine's origin. No run
	// lasts long enough to overflow an int64 from there.
	maxSpread = 61
	// maxLeavesPerTile is 3×3, the most leaves of 32 cells a side that a tile of 48 overlaps.
	maxLeavesPerTile = 9
)

// Load replaces the cells by those of p, which must be on the engine's grid.
// After an error the engine is empty.
//
// [Engine.Cores] and [Engine.Set] use p's coordinates, unless those are too large
// for an int64. They then count from the top-left corner of p's bounding box.
func (e *Engine) Load(ctx context.Context, p pattern.Pattern) error {
	e.clear()
	e.forget()
	err := e.load(ctx, p)
	if err != nil {
		e.Close()
	}
	return err
}

func (e *Engine) load(ctx context.Context, p pattern.Pattern) error {
	// Refuse at once a pattern that cannot fit, however its leaves lie.
	if p.Leaves()/maxLeavesPerTile*float64(BytesEach) > float64(e.memory.Limit()) {
		return e.memory.Exceeded()
	}
	e.x, e.y = new(big.Int), new(big.Int)
	root, x, y := p.Tree()
	if root != nil && max(root.Level, x.BitLen(), y.BitLen()) >= maxSpread-1 {
		box := p.Bounds()
		if max(box.Width.BitLen(), box.Height.BitLen()) > maxSpread {
			return fmt.Errorf("%w for the tile engine: the cells are over 2^%d apart", pattern.ErrTooLarge, maxSpread)
		}
		if max(box.X.BitLen(), box.Y.BitLen()) >= maxSpread-1 {
			// Along an axis that has edges, the coordinates are small and must stay as they are.
			grid := p.Rule().Grid()
			if grid.Width == 0 {
				e.x = box.X
			}
			if grid.Height == 0 {
				e.y = box.Y
			}
			p = p.Move(geom.Neg(e.x), geom.Neg(e.y))
		}
	}
	return e.loadLeaves(ctx, p)
}

// loadLeaves adds the cells of p to the current cores. It wakes no tile.
func (e *Engine) loadLeaves(ctx context.Context, p pattern.Pattern) error {
	for y, band := range p.Bands() {
		for i, leaf := range band {
			if i%tilesPerPoll == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if err := e.loadLeaf(leaf.X, y, leaf.Leaf); err != nil {
				return err
			}
		}
	}
	return nil
}

// loadLeaf spreads a leaf over the up to four tiles that it overlaps.
func (e *Engine) loadLeaf(x, y int64, leaf *pattern.Leaf) error {
	column, left := divide(x)
	row, top := divide(y)
	for rows := leaf[:]; len(rows) > 0; row, top = row+1, 0 {
		part := rows[:min(len(rows), Size-top)]
		rows = rows[len(part):]
		var columns uint32
		for _, word := range part {
			columns |= word
		}
		for east := range int64(2) {
			// moved shifts a row of the leaf to where this tile holds it.
			moved := func(word uint32) uint64 {
				if east == 1 {
					return uint64(word) >> uint(Size-left) << kernel.Halo
				}
				return uint64(word) << uint(left+kernel.Halo) & kernel.CoreMask
			}
			if moved(columns) == 0 {
				continue
			}
			t, err := e.at(place{column + east, row})
			if err != nil {
				return err
			}
			core := t.cores[e.current][top:]
			for i, word := range part {
				core[i] |= moved(word)
			}
		}
	}
	return nil
}

// divide returns the tile that a coordinate lies in, and the cell within it.
func divide(coordinate int64) (tile int64, within int) {
	tile = geom.FloorDiv(coordinate, Size)
	return tile, int(coordinate - tile*Size)
}

// Cores yields the top-left cell and the core of each tile. Cell (x, y) of a tile
// is bit kernel.Halo+x of row y. The cores are valid until the engine changes.
func (e *Engine) Cores() iter.Seq2[geom.Cell, *kernel.Core] {
	return func(yield func(geom.Cell, *kernel.Core) bool) {
		for t := range e.all {
			if !yield(t.place.corner(), &t.cores[e.current]) {
				return
			}
		}
	}
}

// Pattern returns the live cells.
func (e *Engine) Pattern() pattern.Pattern {
	p, _ := e.Copy(context.Background())
	return p
}

// Copy is [Engine.Pattern] that fails if ctx ends.
func (e *Engine) Copy(ctx context.Context) (pattern.Pattern, error) {
	var canvas pattern.Canvas
	copied := 0
	for at, core := range e.Cores() {
		copied++
		if copied%tilesPerPoll == 0 && ctx.Err() != nil {
			return pattern.Pattern{}, ctx.Err()
		}
		canvas.SetRows(at.X-kernel.Halo, at.Y, core[:])
	}
	p, err := e.withEscaped(ctx, &canvas)
	return p.Move(e.x, e.y), err
}
