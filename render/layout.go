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

// Sizes in pixels, for when the options give none.
const (
	stillSide, largeStillSide         = 960, 1440
	animationSide, largeAnimationSide = 720, 1000

	largestCell   = 32
	leastGridCell = 6
	speckSize     = 3
)

// layout says where everything in a picture goes. The renderer draws a view of
// dots, each a cell or zoomed out a block of them, and a dot becomes a square
// of pixels.
type layout struct {
	size   image.Point
	view   raster.View
	dot    int         // the side of a dot in pixels
	corner image.Point // where the view starts: up to a dot before the picture does, or within it
	clip   *geom.Rect  // if set, only these cells are shown
	grid   bool
	theme  Theme
}

// layOut fits a scene to the options, for a picture of so many frames.
func (o Options) layOut(s scene, frames int) (layout, error) {
	l := layout{theme: o.Theme}
	if s.exact {
		l.clip = &s.area
	}
	area := l.zoom(o, s, frames > 1)
	l.grid = !o.NoGrid && l.view.Scale == 0 && l.dot >= leastGridCell

	side := func(given int, dots *big.Int) *big.Int {
		if given > 0 {
			return bigInt(given)
		}
		return geom.Mul(dots, bigInt(l.dot))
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

// zoom chooses the scale and the size of a dot. It returns the scene's first
// cell, and its size in dots.
func (l *layout) zoom(o Options, s scene, animated bool) geom.Rect {
	area := s.framed()
	if l.dot = o.CellSize; l.dot > 0 {
		return area
	}
	side, largeSide, largest := stillSide, largeStillSide, largestCell
	if animated {
		side, largeSide = animationSide, largeAnimationSide
	}
	sized := o.Width > 0 || o.Height > 0
	if sized {
		largest = maxSide
	}
	width, height := cmp.Or(o.Width, o.Height, side), cmp.Or(o.Height, o.Width, side)
	fitting := func() int {
		return atMost(geom.Min(geom.Div(bigInt(width), area.Width), geom.Div(bigInt(height), area.Height)), largest)
	}
	if !sized && fitting() < 2 {
		// From here zoom goes by halves, so this keeps the picture near the usual size and not under it.
		width, height = largeSide, largeSide
	}
	if l.dot = fitting(); l.dot > 0 {
		return area
	}

	l.dot = 1
	if s.subject.Mass() < fewCells && !s.exact && min(width, height) >= speckSize {
		l.dot = speckSize
	}
	_, gridX, gridY := s.subject.Tree()
	if s.exact {
		gridX, gridY = area.X, area.Y
	}
	l.view = raster.FitRect(life.Rect(area), gridX, gridY, width/l.dot, height/l.dot)
	return geom.Rect{X: l.view.X, Y: l.view.Y, Width: bigInt(l.view.Width), Height: bigInt(l.view.Height)}
}

// center puts a row of dots in the middle of so many pixels. It returns the
// first cell to draw, the number of dots, and the pixel where they start.
func (l *layout) center(start, dots *big.Int, pixels int) (first *big.Int, n, corner int) {
	dot := bigInt(l.dot)
	before := geom.Div(geom.Sub(bigInt(pixels), geom.Mul(dots, dot)), bigInt(2))
	if l.clip != nil && before.Sign() >= 0 {
		return start, int(dots.Int64()), int(before.Int64())
	}
	return l.cover(start, before, pixels)
}

// cover fills so many pixels with dots, given the pixel at which one cell
// starts. Its results are those of center.
func (l *layout) cover(cell, at *big.Int, pixels int) (first *big.Int, n, corner int) {
	before := geom.DivUp(at, bigInt(l.dot))
	corner = int(geom.Sub(at, geom.Mul(before, bigInt(l.dot))).Int64())
	return geom.Sub(cell, before.Lsh(before, uint(l.view.Scale))), (pixels - corner + l.dot - 1) / l.dot, corner
}

// panned returns the layout moved by (dx, dy)/parts cells, to the pixel.
func (l layout) panned(dx, dy, parts *big.Int) layout {
	along := func(first, cells *big.Int, corner, pixels int) (*big.Int, int, int) {
		if l.view.Scale > 0 {
			return l.cover(geom.Add(first, geom.Div(cells, parts)), bigInt(corner), pixels)
		}
		return l.cover(first, geom.Sub(bigInt(corner), geom.Div(geom.Mul(cells, bigInt(l.dot)), parts)), pixels)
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
	return geom.Rect{X: l.view.X, Y: l.view.Y, Width: geom.Mul(dot, bigInt(l.view.Width)), Height: geom.Mul(dot, bigInt(l.view.Height))}
}

func checkFrames(frames int) error {
	if frames > maxFrames {
		return fmt.Errorf("%w for an animation: over %s frames; take fewer frames and a larger step", life.ErrTooLarge, count.FormatInt(maxFrames))
	}
	return nil
}

func checkSize(width, height *big.Int, dot, frames int) error {
	size, pixels := count.Short(width)+"×"+count.Short(height), geom.Mul(width, height)
	switch {
	case dot > maxSide:
		return fmt.Errorf("%w for a picture: cells of %s pixels, where the limit is %s",
			life.ErrTooLarge, count.Short(bigInt(dot)), count.FormatInt(maxSide))
	case geom.Max(width, height).Cmp(bigInt(maxSide)) > 0 || pixels.Cmp(bigInt(maxPixels)) > 0:
		return fmt.Errorf("%w for a picture: %s pixels, where the limit is %s on a side and %d million in all; take a smaller size, cell or window",
			life.ErrTooLarge, size, count.FormatInt(maxSide), maxPixels/1_000_000)
	case pixels.Int64()*int64(frames) > maxTotalPixels:
		return fmt.Errorf("%w for an animation: %s frames of %s pixels, where the limit is %d million pixels in all; take fewer frames, or a smaller size, cell or window",
			life.ErrTooLarge, count.Short(bigInt(frames)), size, maxTotalPixels/1_000_000)
	}
	return nil
}
