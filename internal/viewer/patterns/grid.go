package patterns

import (
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/rule"
)

// Grid returns the cells of p's bounded grid, and whether p's rule has one. An
// axis that has no end has the start 0 and the length 0.
func Grid(p life.Pattern) (_ life.Rect, bounded bool) {
	width, height := p.Rule().GridSize()
	return Extent(life.Pattern{}.WithRule(p.Rule())), width > 0 || height > 0
}

// SameGrid reports whether two rules have grids of the same size and topology.
func SameGrid(a, b life.Rule) bool { return rule.Rule(a).Grid() == rule.Rule(b).Grid() }

// Extent returns the cells of p's bounded grid. Along an axis that has no end,
// it spans the cells that are not in state 0.
func Extent(p life.Pattern) life.Rect { return life.Rect(tree(p).GridRect()) }

// CheckGrid returns an error if a cell that is not in state 0 lies off p's bounded grid.
func CheckGrid(p life.Pattern) error { return tree(p).CheckGrid() }

// InRule returns p in another rule. If cells would lie off that rule's bounded
// grid, p is centered on it, and may still be too large for it.
func InRule(p life.Pattern, r life.Rule) life.Pattern {
	p = p.WithRule(r)
	if CheckGrid(p) != nil {
		return p.Centered()
	}
	return p
}

// ClipToGrid returns p without the cells that lie off its bounded grid.
func ClipToGrid(p life.Pattern) life.Pattern {
	if _, bounded := Grid(p); !bounded {
		return p
	}
	return p.Clip(Extent(p))
}

// Detached returns p's cells as a pattern of their own: with the top-left corner
// at (0, 0), in p's rule without its grid, and with no name or comments. Its generation
// is 0, or 1 if p's background is live only because its generation is odd.
func Detached(p life.Pattern) life.Pattern {
	r := tree(p).Rule().OnPlane()
	cells := tree(life.Pattern{}).WithRule(r).WithCells(tree(p)).AtOrigin()
	if r.Strobes() && liveBackground(tree(p)) {
		cells = cells.WithGeneration(big.NewInt(1))
	}
	return life.Pattern(cells)
}
