package life

import (
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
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
	return ParseRule(fmt.Sprintf("%v:%s%d,%d", r.OnPlane(), letter, width, height))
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
		return Pattern{}, &OffGridError{Rule: r.String(), Cells: p.tree().StateBounds(), Grid: geom.NewRect(0, 0, width, height)}
	}
	return placed, nil
}

// wrapped returns p with each cell moved to its place on the board, if p's board wraps. The
// time taken grows with the number of boards that p's bounds cover, so those must be few.
func wrapped(meter *pattern.Meter, p pattern.Pattern) pattern.Pattern {
	if !p.Rule().Grid().Wraps() || p.CheckGrid() == nil {
		return p
	}
	board, box := p.GridRect(), p.StateBounds()
	// The board's copies tile the plane, and the first that p covers is so far from the board.
	left := geom.Sub(box.X, geom.Add(board.X, new(big.Int).Mod(geom.Sub(box.X, board.X), board.Width)))
	top := geom.Sub(box.Y, geom.Add(board.Y, new(big.Int).Mod(geom.Sub(box.Y, board.Y), board.Height)))
	result := p.WithCells(pattern.Pattern{})
	for y := top; geom.Add(board.Y, y).Cmp(box.Bottom()) < 0; y = geom.Add(y, board.Height) {
		for x := left; geom.Add(board.X, x).Cmp(box.Right()) < 0; x = geom.Add(x, board.Width) {
			result = meter.Combine(result, pattern.Union, p.Move(geom.Neg(x), geom.Neg(y)).Clip(board))
		}
	}
	return result
}

// turnedWithGrid returns p turned or flipped about the middle of its bounded grid, or on the
// plane about (0, 0). A quarter turn exchanges the grid's sides.
func turnedWithGrid(meter *pattern.Meter, p pattern.Pattern, symmetry pattern.Symmetry) pattern.Pattern {
	p = meter.Transform(p, symmetry)
	if symmetry&pattern.Transpose != 0 {
		p = p.WithRule(p.Rule().OnTransposedGrid())
	}
	grid := p.Rule().Grid()
	// An even side has one cell more before the origin than after it, and its mirror image one fewer.
	var dx, dy int64
	if symmetry&pattern.FlipX != 0 && grid.Width > 0 && grid.Width%2 == 0 {
		dx = -1
	}
	if symmetry&pattern.FlipY != 0 && grid.Height > 0 && grid.Height%2 == 0 {
		dy = -1
	}
	return p.Move(big.NewInt(dx), big.NewInt(dy))
}
