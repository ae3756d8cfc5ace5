package format

import (
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// frame is the size that a file gives its cells, dead margins included. A file
// without a position is centered on a bounded grid by its frame, which starts at (0, 0).
type frame struct {
	width, height int64 // both 0 if the file gives no size
	declared      bool  // the size comes from a header, and so may be wrong
}

// center moves the frame to the middle of a bounded grid. If a header's size is
// missing or too large for the grid, the frame is the whole grid, as in Golly.
func (f frame) center(p pattern.Pattern, grid rule.Grid) pattern.Pattern {
	fits := func(side, gridSide int64) bool { return side > 0 && (side <= gridSide || gridSide == 0) }
	if f.declared && (!fits(f.width, grid.Width) || !fits(f.height, grid.Height)) {
		f.width, f.height = grid.Width, grid.Height
	} else if f == (frame{}) {
		return p.Centered()
	}
	x, y := geom.NewRect(0, 0, f.width, f.height).Center()
	return p.Move(geom.Neg(x), geom.Neg(y))
}

// keepPosition records that the cells are read with their true coordinates.
func (r *reader) keepPosition() { r.origin = new([2]*big.Int) }

// place moves the cells to the position that the file gives. Without one, it
// centers them on the bounded grid of the overriding rule, or else of the file's rule.
func (r *reader) place(p pattern.Pattern) pattern.Pattern {
	if r.origin != nil {
		return p.Move(r.origin[0], r.origin[1])
	}
	grid := r.rule.Grid()
	if r.ruleOverride != nil && r.ruleOverride.Grid().Bounded() {
		grid = r.ruleOverride.Grid()
	}
	if grid.Bounded() {
		return r.frame.center(p, grid)
	}
	return p
}
