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

// dotRows draws the dots of a view in bands, so its memory does not grow with the picture.
type dotRows struct {
	cells life.Pattern
	view  raster.View
	band  raster.Frame
	top   int // the row of dots at which the band starts
}

// row returns the shades and the states of one row of dots, which are valid until
// the next call. There are no states if the rule has only two.
func (d *dotRows) row(y int) (shades, states []byte) {
	if y < d.top || y >= d.top+d.band.Height {
		v := d.view
		v.Y = geom.Add(v.Y, geom.Mul(geom.Big(y), geom.Pow2(v.Scale)))
		v.Height = min(v.Height-y, dotsInBand/v.Width)
		d.band.Draw(d.cells, v)
		d.top = y
	}
	start := (y - d.top) * d.band.Width
	if len(d.band.States) > 0 {
		states = d.band.States[start:][:d.band.Width]
	}
	return d.band.Pix[start:][:d.band.Width], states
}

// painter paints the rows of a layout, from the top down.
type painter struct {
	layout
	dots          dotRows
	neighborhoods *neighborhoods // set if the cells that are about to change have colors
	shadeColors   [256]byte
	dotColors     []byte

	// row has the pixels of the picture's row y, and shows the dots of one row.
	row      []byte
	y, shown int
}

// What a painter's row can show besides a row of dots.
const showsNothing, showsGrid = -2, -1

func (l layout) newPainter(p pattern.Pattern) *painter {
	painter := &painter{layout: l, dotColors: make([]byte, l.view.Width), row: make([]byte, l.size.X), y: -1, shown: showsNothing}
	if l.annotations.colors {
		painter.neighborhoods = l.newNeighborhoods(p)
		return painter
	}
	if l.clip != nil {
		p = p.Clip(*l.clip)
	}
	for shade := raster.Faint; shade <= raster.Full; shade++ {
		painter.shadeColors[shade] = l.scheme.ofShade(byte(shade))
	}
	painter.dots = dotRows{cells: l.view.Align(life.Pattern(p)), view: l.view}
	return painter
}

// colors returns the colors of one row of dots, which are valid until the next call.
func (p *painter) colors(y int) []byte {
	if p.neighborhoods != nil {
		for x, c := range p.neighborhoods.row(y) {
			p.dotColors[x] = p.scheme.ofState(c.state)
			if c.changes {
				p.dotColors[x] = p.annotations.color(c.alive, c.changes)
			}
		}
		return p.dotColors
	}
	shades, states := p.dots.row(y)
	for x, shade := range shades {
		p.dotColors[x] = p.shadeColors[shade]
	}
	for x, state := range states {
		if state > 1 {
			p.dotColors[x] = p.scheme.ofState(state)
		}
	}
	return p.dotColors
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
		colors := p.colors(shown)
		for x := covered.Min.X; x < covered.Max.X; x++ {
			if !p.onGridLine(x-p.corner.X, p.corner.X) {
				p.row[x] = colors[(x-p.corner.X)/p.dot]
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

// trimmed returns the layout without the pixels that no dot covers.
func (l layout) trimmed() layout {
	covered := l.covered()
	l.size, l.corner = covered.Size(), l.corner.Sub(covered.Min)
	return l
}
