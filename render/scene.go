package render

import (
	"math/big"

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
	area pattern.Rect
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
func (s scene) framed() pattern.Rect {
	if s.exact {
		return s.area
	}
	return grow(s.area, shareOfSide(s.area, 25, 2))
}

// shareOfSide returns the longer side of r divided by parts, but at least so many cells.
func shareOfSide(r pattern.Rect, parts, least int64) *big.Int {
	return greater(quo(greater(r.Width, r.Height), big.NewInt(parts)), big.NewInt(least))
}

// grow returns r with so many more cells on every side.
func grow(r pattern.Rect, cells *big.Int) pattern.Rect {
	return between(sub(r.X, cells), sub(r.Y, cells), add(r.Right(), cells), add(r.Bottom(), cells))
}

// union returns the smallest rectangle that holds the cells of both.
func union(r, s pattern.Rect) pattern.Rect {
	switch {
	case r.Width.Sign() == 0:
		return s
	case s.Width.Sign() == 0:
		return r
	}
	return between(lesser(r.X, s.X), lesser(r.Y, s.Y), greater(r.Right(), s.Right()), greater(r.Bottom(), s.Bottom()))
}

func between(left, top, right, bottom *big.Int) pattern.Rect {
	return pattern.Rect{X: left, Y: top, Width: sub(right, left), Height: sub(bottom, top)}
}
