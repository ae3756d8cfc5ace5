package render

import (
	"image"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// A bounded grid is shown whole up to this side, at which a cell still gets a
	// pixel in a still picture. On a larger grid only the part with cells is shown.
	largestWholeGrid = 1024
	// A zoomed-out pattern with fewer cells than this would be hard to see, so it gets
	// larger dots. The value is chosen for looks.
	fewCells = 2000
)

// scene is the part of the plane that a picture must show.
type scene struct {
	area geom.Rect
	// exact is set for Options.Window or a bounded grid, which get no margin, and
	// outside which nothing is drawn.
	exact bool
	// subject is the pattern shown, or the most populous frame of an animation.
	subject pattern.Pattern
	// room, if set, is the most pixels that the scene gets when the options give no size.
	room image.Point
}

func (o Options) sceneOf(p pattern.Pattern) scene {
	if window, given := o.window(); given {
		return scene{area: window, exact: true, subject: p}
	}
	if grid := p.Rule().Grid(); min(grid.Width, grid.Height) > 0 && max(grid.Width, grid.Height) <= largestWholeGrid {
		return scene{area: p.GridRect(), exact: true, subject: p}
	}
	return scene{area: p.StateBounds(), subject: p}
}

// withMargin returns the area with its margin.
func (s scene) withMargin() geom.Rect {
	if s.exact {
		return s.area
	}
	return s.area.Grow(marginFor(s.area, 25, 2))
}

// marginFor returns a margin that suits r: its longer side divided by parts, but at
// least so many cells. Callers choose both numbers for looks.
func marginFor(r geom.Rect, parts, least int64) *big.Int {
	return geom.Max(geom.Div(geom.Max(r.Width, r.Height), big.NewInt(parts)), big.NewInt(least))
}
