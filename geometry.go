package life

import (
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Cell is a place on the plane.
type Cell struct{ X, Y int64 }

// Rect is a rectangle of cells whose top-left cell is (X, Y). A nil field is 0.
type Rect struct{ X, Y, Width, Height *big.Int }

// NewRect returns a Rect of ordinary integers.
func NewRect(x, y, width, height int64) Rect { return Rect(geom.NewRect(x, y, width, height)) }

// String returns the size and the corner, as in "3×3 at (-1, 4)".
func (r Rect) String() string {
	return fmt.Sprintf("%v×%v at (%v, %v)", geom.Clone(r.Width), geom.Clone(r.Height), geom.Clone(r.X), geom.Clone(r.Y))
}

// Union returns the smallest rectangle that holds the cells of both r and s. One
// without cells, such as the zero Rect, adds nothing.
func (r Rect) Union(s Rect) Rect { return Rect(r.clone().Union(s.clone())) }

// clone returns a copy of r that has no nil field. It is all zeros if r has no cells.
func (r Rect) clone() geom.Rect {
	if geom.OrZero(r.Width).Sign() <= 0 || geom.OrZero(r.Height).Sign() <= 0 {
		return geom.NewRect(0, 0, 0, 0)
	}
	return geom.Rect{X: geom.Clone(r.X), Y: geom.Clone(r.Y), Width: geom.Clone(r.Width), Height: geom.Clone(r.Height)}
}

// Move returns p moved right by dx and down by dy.
func (p Pattern) Move(dx, dy int64) Pattern { return p.MoveBig(big.NewInt(dx), big.NewInt(dy)) }

// MoveBig is [Pattern.Move] for any distance.
func (p Pattern) MoveBig(dx, dy *big.Int) Pattern { return Pattern(p.tree().Move(dx, dy)) }

// Centered returns p moved so that its bounds of w×h start at (-w/2, -h/2), as a bounded grid does.
func (p Pattern) Centered() Pattern { return Pattern(p.tree().Centered()) }

// Turn returns p turned clockwise about cell (0, 0) by so many quarter turns,
// which may be negative. One quarter turn takes (x, y) to (-y, x).
func (p Pattern) Turn(quarters int) Pattern {
	return Pattern(p.tree().Transform(pattern.Turn(quarters)))
}

// FlipX returns p with left and right exchanged: (x, y) goes to (-x, y).
func (p Pattern) FlipX() Pattern { return Pattern(p.tree().Transform(pattern.FlipX)) }

// FlipY returns p upside down: (x, y) goes to (x, -y).
func (p Pattern) FlipY() Pattern { return Pattern(p.tree().Transform(pattern.FlipY)) }

// Clip returns p without the cells outside r.
func (p Pattern) Clip(r Rect) Pattern { return Pattern(p.tree().Clip(geom.Rect(r))) }

// Union returns the cells that live in p or in q. Like the other combinations,
// it keeps p's rule, generation, name and comments. If there are more than two states, the cells
// that are dead but not in state 0 are combined in the same way. A live cell then wins over a dead one,
// and otherwise p's state wins over q's.
func (p Pattern) Union(q Pattern) Pattern { return p.combine(pattern.Union, q) }

// Intersection returns the cells that live in both p and q.
func (p Pattern) Intersection(q Pattern) Pattern { return p.combine(pattern.Intersection, q) }

// Difference returns the cells that live in p and not in q.
func (p Pattern) Difference(q Pattern) Pattern { return p.combine(pattern.Difference, q) }

// Xor returns the cells that live in just one of p and q.
func (p Pattern) Xor(q Pattern) Pattern { return p.combine(pattern.Xor, q) }

func (p Pattern) combine(op pattern.Op, q Pattern) Pattern {
	return Pattern(p.tree().Combine(op, q.tree()))
}
