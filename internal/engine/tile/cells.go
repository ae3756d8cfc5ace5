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
// In a rule that strobes, p's generation gives the parity. After an error the engine is empty.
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
	e.odd = e.strobes && p.Generation().Bit(0) != 0
	if mayBeFar(p) {
		box := p.StateBounds()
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
	for plane := range min(p.Planes(), e.planes) {
		if err := e.loadLeaves(ctx, p, plane); err != nil {
			return err
		}
	}
	return nil
}

// mayBeFar reports whether a tree of p reaches nearly 2^maxSpread from the origin.
func mayBeFar(p pattern.Pattern) bool {
	for i := range p.Planes() {
		root, x, y := p.Plane(i).Tree()
		if root != nil && max(root.Level, x.BitLen(), y.BitLen()) >= maxSpread-1 {
			return true
		}
	}
	return false
}

// loadLeaves adds one plane of p to the current cores. It wakes no tile.
func (e *Engine) loadLeaves(ctx context.Context, p pattern.Pattern, plane int) error {
	for y, band := range p.Plane(plane).Bands() {
		for i, leaf := range band {
			if i%tilesPerPoll == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if err := e.loadLeaf(plane, leaf.X, y, leaf.Leaf); err != nil {
				return err
			}
		}
	}
	return nil
}

// loadLeaf spreads a leaf over the up to four tiles that it overlaps.
func (e *Engine) loadLeaf(plane int, x, y int64, leaf *pattern.Leaf) error {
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
			core := t.plane(plane)[e.current][top:]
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

// Cores yields the top-left cell and the live cells of each tile. Cell (x, y) of a tile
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

// Pattern returns the cells, in the engine's rule. Its generation is 1 if
// that rule strobes and the generation reached is odd, and otherwise 0.
func (e *Engine) Pattern() pattern.Pattern {
	p, _ := e.Copy(context.Background())
	return p
}

// Copy is [Engine.Pattern] that fails if ctx ends.
func (e *Engine) Copy(ctx context.Context) (pattern.Pattern, error) {
	planes := make([]pattern.Pattern, e.planes)
	for i := range planes {
		var err error
		planes[i], err = e.copyPlane(ctx, i)
		if err != nil {
			return pattern.Pattern{}, err
		}
	}
	p := pattern.Pattern{}.WithRule(e.rule).WithPlanes(planes...)
	if e.odd {
		p = p.WithGeneration(big.NewInt(1))
	}
	return p, nil
}

func (e *Engine) copyPlane(ctx context.Context, plane int) (pattern.Pattern, error) {
	var canvas pattern.Canvas
	copied := 0
	for t := range e.all {
		copied++
		if copied%tilesPerPoll == 0 && ctx.Err() != nil {
			return pattern.Pattern{}, ctx.Err()
		}
		at := t.place.corner()
		canvas.SetRows(at.X-kernel.Halo, at.Y, t.plane(plane)[e.current][:])
	}
	p, err := e.withEscaped(ctx, &canvas) // Gliders escape only in a rule with one plane.
	return p.Move(e.x, e.y), err
}
