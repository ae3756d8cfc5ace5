package render

import (
	"image"
	"image/color"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// dotsInBand is about how many dots are drawn at once. It is a round number, above
// the dots of a picture of the default size.
const dotsInBand = 1 << 21

// painter paints the rows of a picture, from the top down. It draws the dots in bands,
// so its memory does not grow with the picture.
type painter struct {
	layout
	cells life.Pattern
	band  raster.Frame
	top   int // the row of dots at which the band starts

	// row has the pixels of the picture's row y, and shows the dots of one row.
	row      []byte
	y, shown int
}

// What a painter's row can show besides a row of dots.
const showsNothing, showsGrid = -2, -1

func (l layout) newPainter(p pattern.Pattern) *painter {
	if l.clip != nil {
		p = p.Clip(*l.clip)
	}
	return &painter{layout: l, cells: l.view.Align(life.Pattern(p)), row: make([]byte, l.size.X), y: -1, shown: showsNothing}
}

// dots returns the shades of one row of dots.
func (p *painter) dots(y int) []byte {
	if y < p.top || y >= p.top+p.band.Height {
		v := p.view
		v.Y = geom.Add(v.Y, geom.Mul(geom.Big(y), geom.Pow2(v.Scale)))
		v.Height = min(v.Height-y, dotsInBand/v.Width)
		p.band.Draw(p.cells, v)
		p.top = y
	}
	return p.band.Pix[(y-p.top)*p.band.Width:][:p.band.Width]
}

// pixels returns one row of the picture, which is valid until the next call.
func (p *painter) pixels(y int) []byte {
	if y == p.y {
		return p.row
	}
	p.y = y
	covered := p.covered()
	shown := (y - p.corner.Y) / p.dot
	if y < covered.Min.Y || y >= covered.Max.Y || p.onGridLine(y-p.corner.Y, p.corner.Y) {
		shown = showsGrid
	}
	if shown == p.shown {
		return p.row
	}
	p.shown = shown
	for x := range p.row {
		p.row[x] = gridColor
	}
	if shown != showsGrid {
		dots := p.dots(shown)
		for x := covered.Min.X; x < covered.Max.X; x++ {
			if !p.onGridLine(x-p.corner.X, p.corner.X) {
				p.row[x] = colorOf(dots[(x-p.corner.X)/p.dot])
			}
		}
	}
	return p.row
}

// lazyImage is an [image.PalettedImage] whose rows are painted when they are asked for.
type lazyImage struct {
	painter *painter
	palette color.Palette
}

func (m lazyImage) ColorModel() color.Model     { return m.palette }
func (m lazyImage) Bounds() image.Rectangle     { return image.Rectangle{Max: m.painter.size} }
func (m lazyImage) At(x, y int) color.Color     { return m.palette[m.ColorIndexAt(x, y)] }
func (m lazyImage) ColorIndexAt(x, y int) uint8 { return m.painter.pixels(y)[x] }

// covered returns the pixels that the dots cover.
func (l layout) covered() image.Rectangle {
	all := image.Rect(0, 0, l.view.Width*l.dot, l.view.Height*l.dot).Add(l.corner)
	return all.Intersect(image.Rectangle{Max: l.size})
}

// onGridLine reports whether a grid line runs at so many pixels from l.corner, whose
// coordinate on the same axis is corner. A line takes the first pixel of each cell,
// except at the picture's edge.
func (l layout) onGridLine(fromCorner, corner int) bool {
	return l.grid && fromCorner%l.dot == 0 && fromCorner+corner > 0
}

func (l layout) palette() color.Palette { return l.theme.palette(l.view.Scale > 0) }

// paint returns the picture of p.
func (l layout) paint(p pattern.Pattern) *image.Paletted {
	picture := image.NewPaletted(image.Rectangle{Max: l.size}, l.palette())
	painter := l.newPainter(p)
	for y := range l.size.Y {
		copy(picture.Pix[y*picture.Stride:], painter.pixels(y))
	}
	return picture
}
