package render

import (
	"cmp"
	"fmt"
	"image"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/geom"
)

// Sizes in pixels, for when the options give none. They are chosen for looks, to suit
// the width of a web page. An animation is smaller, since its file is larger.
const (
	stillSide, largeStillSide         = 960, 1440
	animationSide, largeAnimationSide = 720, 1000

	largestCell   = 32 // so that a tiny pattern does not fill the whole side
	leastGridCell = 6  // grid lines would hide too much of a smaller cell
	fewCellsDot   = 3  // the side of a dot when a pattern of under fewCells is zoomed out
)

// layout says where the cells of one generation go. The package raster draws a grid of
// dots, each of which is one cell or, when zoomed out, a square of cells. Each dot
// then becomes a square of pixels.
type layout struct {
	size        image.Point
	view        raster.View
	dot         int         // the side of a dot in pixels
	corner      image.Point // the pixel of the first dot; negative if the picture's edge cuts that dot
	clip        *geom.Rect  // if set, only these cells are shown
	grid        bool
	scheme      scheme
	annotations annotations
}

// layOut fits a scene to the options, for a picture of so many frames.
func (o Options) layOut(s scene, frames int) (layout, error) {
	l := layout{scheme: scheme{o.Theme, life.Rule(s.subject.Rule())}}
	if s.exact {
		l.clip = &s.area
	}
	area := l.zoom(o, s, frames > 1)
	l.grid = !o.NoGrid && l.view.Scale == 0 && l.dot >= leastGridCell

	side := func(given int, dots *big.Int) *big.Int {
		if given > 0 {
			return geom.Big(given)
		}
		return geom.Mul(dots, geom.Big(l.dot))
	}
	width, height := side(o.Width, area.Width), side(o.Height, area.Height)
	if err := checkSize(width, height, l.dot, frames); err != nil {
		return l, err
	}
	l.size = image.Pt(int(width.Int64()), int(height.Int64()))
	l.view.X, l.view.Width, l.corner.X = l.center(area.X, area.Width, l.size.X)
	l.view.Y, l.view.Height, l.corner.Y = l.center(area.Y, area.Height, l.size.Y)
	return l, nil
}

// zoom chooses the scale and the size of a dot. The rectangle that it returns has the
// scene's top-left cell, and its width and height in dots.
func (l *layout) zoom(o Options, s scene, animated bool) geom.Rect {
	area := s.withMargin()
	l.dot = o.CellSize
	if l.dot > 0 {
		return area
	}
	side, largeSide := stillSide, largeStillSide
	if animated {
		side, largeSide = animationSide, largeAnimationSide
	}
	sized := o.Width > 0 || o.Height > 0
	largest := largestCell
	if sized {
		largest = maxSide
	}
	width, height := cmp.Or(o.Width, o.Height, side), cmp.Or(o.Height, o.Width, side)
	fitting := func() int {
		return geom.AtMost(geom.Min(geom.Div(geom.Big(width), area.Width), geom.Div(geom.Big(height), area.Height)), largest)
	}
	if !sized && s.room != (image.Point{}) {
		width, height = s.room.X, s.room.Y
	} else if !sized && fitting() < 2 {
		// Below two pixels a cell, each step of zoom halves the picture. A larger
		// limit keeps the result around the usual size instead of far under it.
		width, height = largeSide, largeSide
	}
	l.dot = fitting()
	if l.dot > 0 {
		return area
	}

	// There are more cells across than pixels, so a dot must stand for several.
	l.dot = 1
	if s.subject.Mass() < fewCells && !s.exact && min(width, height) >= fewCellsDot {
		l.dot = fewCellsDot
	}
	_, gridX, gridY := s.subject.Tree()
	if s.exact {
		gridX, gridY = area.X, area.Y
	}
	l.view = raster.FitRect(life.Rect(area), gridX, gridY, width/l.dot, height/l.dot)
	return geom.Rect{X: l.view.X, Y: l.view.Y, Width: geom.Big(l.view.Width), Height: geom.Big(l.view.Height)}
}

// center puts a row of dots in the middle of so many pixels. It returns the
// first cell to draw, the number of dots, and the pixel where they start.
func (l *layout) center(start, dots *big.Int, pixels int) (first *big.Int, n, corner int) {
	dot := geom.Big(l.dot)
	before := geom.Div(geom.Sub(geom.Big(pixels), geom.Mul(dots, dot)), geom.Big(2))
	if l.clip != nil && before.Sign() >= 0 {
		return start, int(dots.Int64()), int(before.Int64())
	}
	return l.cover(start, before, pixels)
}

// cover fills a row of pixels with dots, given that the dot of one cell starts at the
// pixel at. Its results are as for center.
func (l *layout) cover(cell, at *big.Int, pixels int) (first *big.Int, n, corner int) {
	before := geom.DivUp(at, geom.Big(l.dot))
	corner = int(geom.Sub(at, geom.Mul(before, geom.Big(l.dot))).Int64())
	return geom.Sub(cell, before.Lsh(before, uint(l.view.Scale))), (pixels - corner + l.dot - 1) / l.dot, corner
}

// panned returns the layout with its view moved by dx/parts and dy/parts cells,
// rounded down to whole pixels.
func (l layout) panned(dx, dy, parts *big.Int) layout {
	along := func(first, cells *big.Int, corner, pixels int) (*big.Int, int, int) {
		if l.view.Scale > 0 {
			return l.cover(geom.Add(first, geom.Div(cells, parts)), geom.Big(corner), pixels)
		}
		return l.cover(first, geom.Sub(geom.Big(corner), geom.Div(geom.Mul(cells, geom.Big(l.dot)), parts)), pixels)
	}
	l.view.X, l.view.Width, l.corner.X = along(l.view.X, dx, l.corner.X, l.size.X)
	l.view.Y, l.view.Height, l.corner.Y = along(l.view.Y, dy, l.corner.Y, l.size.Y)
	return l
}

// cells returns the rectangle that the picture shows.
func (l layout) cells() geom.Rect {
	if l.clip != nil {
		return *l.clip
	}
	dot := geom.Pow2(l.view.Scale)
	return geom.Rect{X: l.view.X, Y: l.view.Y, Width: geom.Mul(dot, geom.Big(l.view.Width)), Height: geom.Mul(dot, geom.Big(l.view.Height))}
}

func checkFrames(frames int) error {
	if frames > maxFrames {
		return fmt.Errorf("%w for an animation: over %s frames; take fewer frames and a larger step", life.ErrTooLarge, count.FormatInt(maxFrames))
	}
	return nil
}

func checkSize(width, height *big.Int, dot, frames int) error {
	size := count.Short(width) + "×" + count.Short(height)
	pixels := geom.Mul(width, height)
	switch {
	case dot > maxSide:
		return fmt.Errorf("%w for a picture: cells of %s pixels, where the limit is %s",
			life.ErrTooLarge, count.Short(geom.Big(dot)), count.FormatInt(maxSide))
	case geom.Max(width, height).Cmp(geom.Big(maxSide)) > 0 || pixels.Cmp(geom.Big(maxPixels)) > 0:
		return fmt.Errorf("%w for a picture: %s pixels, where the limit is %s on a side and %d million in all; take a smaller size, cell or window",
			life.ErrTooLarge, size, count.FormatInt(maxSide), maxPixels/1_000_000)
	case pixels.Int64()*int64(frames) > maxTotalPixels:
		return fmt.Errorf("%w for an animation: %s frames of %s pixels, where the limit is %d million pixels in all; take fewer frames, or a smaller size, cell or window",
			life.ErrTooLarge, count.Short(geom.Big(frames)), size, maxTotalPixels/1_000_000)
	}
	return nil
}
