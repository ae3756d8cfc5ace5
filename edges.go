package life

import (
	"fmt"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/rule"
)

// Edges says what lies beyond the edges of a board.
type Edges int

const (
	// Wrap joins each edge to the opposite one, which makes a torus.
	Wrap Edges = iota
	// Walls keeps every cell beyond the edges dead.
	Walls
)

// onBoard returns r with a bounded grid of the given size in place of its own grid.
func (r Rule) onBoard(width, height int64, edges Edges) (Rule, error) {
	letter, known := map[Edges]string{Wrap: "T", Walls: "P"}[edges]
	switch {
	case !known:
		return Rule{}, fmt.Errorf("unknown edges: %d", edges)
	case width < 1 || height < 1:
		return Rule{}, fmt.Errorf("a board of %d×%d: each side must be at least 1", width, height)
	}
	return ParseRule(fmt.Sprintf("%v:%s%d,%d", rule.Rule(r).OnPlane(), letter, width, height))
}

// OnBoard returns p on a bounded grid of the given size, which becomes part of its rule.
// The cell (0, 0) goes to the grid's top-left corner, so a matrix or a soup of that size
// fills the grid exactly. If p is on a bounded grid already, that grid's corner goes there.
// A live cell that is then off the grid gives an [*OffGridError].
func (p Pattern) OnBoard(width, height int64, edges Edges) (Pattern, error) {
	r, err := p.Rule().onBoard(width, height, edges)
	if err != nil {
		return Pattern{}, err
	}
	oldWidth, oldHeight := p.Rule().GridSize()
	p = p.Move(oldWidth/2, oldHeight/2)
	placed := p.Move(-(width / 2), -(height / 2)).WithRule(r)
	if placed.tree().CheckGrid() != nil {
		// The error counts from the corner, as the caller does.
		return Pattern{}, &OffGridError{Rule: r.String(), Cells: p.tree().Bounds(), Grid: geom.NewRect(0, 0, width, height)}
	}
	return placed, nil
}
