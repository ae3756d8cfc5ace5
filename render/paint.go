package render

import (
	"image"
	"image/color"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/pattern"
)

// dots draws the layout's view of p.
func (l layout) dots(p pattern.Pattern) *raster.Frame {
	if l.clip != nil {
		p = p.Clip(*l.clip)
	}
	var frame raster.Frame
	frame.Draw(l.view.Align(life.Pattern(p)), l.view)
	return &frame
}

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
	for i := range picture.Pix {
		picture.Pix[i] = gridColor
	}
	dots := l.dots(p)
	covered := l.covered()
	var above []byte // the last row painted from this row of dots
	for y := covered.Min.Y; y < covered.Max.Y; y++ {
		row := picture.Pix[y*picture.Stride:][:l.size.X]
		fromCorner := y - l.corner.Y
		if fromCorner%l.dot == 0 {
			above = nil
		}
		if l.onGridLine(fromCorner, l.corner.Y) {
			continue
		}
		if above != nil {
			copy(row, above)
			continue
		}
		for x := covered.Min.X; x < covered.Max.X; x++ {
			if !l.onGridLine(x-l.corner.X, l.corner.X) {
				row[x] = colorOf(dots.At((x-l.corner.X)/l.dot, fromCorner/l.dot))
			}
		}
		above = row
	}
	return picture
}
