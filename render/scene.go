package render

import (
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// A bounded grid is shown whole up to this side. On a larger one the cells would be lost.
	largestBoard = 1024
	// Zoomed out, fewer cells than this are mere specks, and get larger marks.
	fewCells = 2000
)

// scene is the part of the plane that a picture must show.
type scene struct {
	area geom.Rect
	// exact is for a window or a board, which gets no margin and ends at its edge.
	exact bool
	// subject is the pattern in it, or the most populous of an animation's.
	subject pattern.Pattern
}

func (o Options) sceneOf(p pattern.Pattern) scene {
	if window, given := o.window(); given {
		return scene{window, true, p}
	}
	if grid := p.Rule().Grid(); min(grid.Width, grid.Height) > 0 && max(grid.Width, grid.Height) <= largestBoard {
		return scene{p.GridRect(), true, p}
	}
	return scene{p.Bounds(), false, p}
}

// framed returns the area with its margin.
func (s scene) framed() geom.Rect {
	if s.exact {
		return s.area
	}
	return grow(s.area, shareOfSide(s.area, 25, 2))
}

// shareOfSide returns the longer side of r divided by parts, but at least so many cells.
func shareOfSide(r geom.Rect, parts, least int64) *big.Int {
	return geom.Max(geom.Div(geom.Max(r.Width, r.Height), big.NewInt(parts)), big.NewInt(least))
}

// grow returns r with so many more cells on every side.
func grow(r geom.Rect, cells *big.Int) geom.Rect {
	return between(geom.Sub(r.X, cells), geom.Sub(r.Y, cells), geom.Add(r.Right(), cells), geom.Add(r.Bottom(), cells))
}

// union returns the smallest rectangle that holds the cells of both.
func union(r, s geom.Rect) geom.Rect {
	switch {
	case r.Width.Sign() == 0:
		return s
	case s.Width.Sign() == 0:
		return r
	}
	return between(geom.Min(r.X, s.X), geom.Min(r.Y, s.Y), geom.Max(r.Right(), s.Right()), geom.Max(r.Bottom(), s.Bottom()))
}

func between(left, top, right, bottom *big.Int) geom.Rect {
	return geom.Rect{X: left, Y: top, Width: geom.Sub(right, left), Height: geom.Sub(bottom, top)}
}
