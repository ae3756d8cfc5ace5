package term

import (
	"image"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/geom"
)

// view returns what the camera sees, and the glyphs to draw it in.
func (m *model) view() (raster.View, raster.Glyphs) {
	camera := m.camera
	if camera.Scale() <= 0 {
		return camera.View(), raster.HalfBlocks
	}
	// Braille has twice the resolution of half blocks in each direction.
	camera.Resize(2*m.columns, 4*m.rows)
	camera.Zoom(1)
	return camera.View(), raster.Braille
}

// cellsAt returns the cells that a character shows.
func (m *model) cellsAt(at image.Point) life.Rect {
	view, glyphs := m.view()
	width, height := glyphs.Size()
	along := func(first *big.Int, pixel, pixels int) (start, length *big.Int) {
		start = shift(big.NewInt(int64(pixel)), view.Scale)
		return start.Add(start, first), shift(big.NewInt(int64(max(pixels, 1<<max(-view.Scale, 0)))), view.Scale)
	}
	var r life.Rect
	r.X, r.Width = along(view.X, at.X*width, width)
	r.Y, r.Height = along(view.Y, at.Y*height, height)
	return r
}

// characters returns the part of the screen that shows a rectangle of cells.
func (m *model) characters(r life.Rect) image.Rectangle {
	view, glyphs := m.view()
	width, height := glyphs.Size()
	along := func(first, start, end *big.Int, size, limit int) (from, to int) {
		pixel := func(cells *big.Int) int {
			at, _ := shift(cells, -view.Scale).Float64()
			return int(min(max(at, float64(-limit)), float64(limit)))
		}
		startPixel := max(pixel(geom.Sub(start, first)), 0)
		// pixel rounds down, so negating before and after it rounds up.
		endPixel := max(-pixel(geom.Sub(first, end)), 0)
		return startPixel / size, (endPixel + size - 1) / size
	}
	left, right := along(view.X, r.X, geom.Add(r.X, r.Width), width, view.Width)
	top, bottom := along(view.Y, r.Y, geom.Add(r.Y, r.Height), height, view.Height)
	return image.Rect(left, top, right, bottom)
}

// shift multiplies n by 2^bits in place, rounding down.
func shift(n *big.Int, bits int) *big.Int {
	if bits < 0 {
		return n.Rsh(n, uint(-bits))
	}
	return n.Lsh(n, uint(bits))
}
