package render

import (
	"image"
	"math"

	"github.com/boundless-life/life/internal/pattern"
)

// surface is what a page is drawn on: pixels, or the text of an SVG. Colors are
// indexes into the page's palette.
type surface interface {
	fill(r image.Rectangle, color byte)
	write(t text)
	ring(r ring)
	// cells draws a layout of p, without its rings and counts, with its corner at (0, 0).
	cells(l layout, p pattern.Pattern)
	// within calls draw, for which the corner of r is (0, 0) and nothing outside r shows.
	within(r image.Rectangle, draw func())
	// err returns the first error, after which drawing does nothing.
	err() error
}

// ring is a circle in the ink of its background.
type ring struct {
	x, y, radius, width float64
	on                  byte
}

// pixelSurface draws on a picture.
type pixelSurface struct {
	picture *image.Paletted
	clip    image.Rectangle       // its corner is the origin of what is drawn
	digits  map[text]*image.Alpha // the masks of the counts, which are written very often
}

func newPixelSurface(pg *page) *pixelSurface {
	picture := image.NewPaletted(image.Rectangle{Max: pg.size}, pg.palette())
	return &pixelSurface{picture: picture, clip: picture.Rect, digits: map[text]*image.Alpha{}}
}

func (s *pixelSurface) err() error { return nil }

func (s *pixelSurface) within(r image.Rectangle, draw func()) {
	s.clip = r
	draw()
	s.clip = s.picture.Rect
}

// each sets the pixels of r that show to the color that paint returns, given their own.
func (s *pixelSurface) each(r image.Rectangle, paint func(x, y int, old byte) byte) {
	r = r.Add(s.clip.Min).Intersect(s.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.picture.Pix[y*s.picture.Stride:]
		for x := r.Min.X; x < r.Max.X; x++ {
			row[x] = paint(x-s.clip.Min.X, y-s.clip.Min.Y, row[x])
		}
	}
}

func (s *pixelSurface) fill(r image.Rectangle, color byte) {
	s.each(r, func(_, _ int, _ byte) byte { return color })
}

// ink covers each pixel of r by a part, from 0 to 1, with the ink of a background.
func (s *pixelSurface) ink(r image.Rectangle, on byte, cover func(x, y int) float64) {
	s.each(r, func(x, y int, old byte) byte {
		if color := inkOn(on, cover(x, y)); color != on {
			return color
		}
		return old
	})
}

func (s *pixelSurface) write(t text) {
	at := image.Pt(t.x, t.baseline)
	t.x, t.baseline = 0, 0
	mask := s.digits[t]
	if mask == nil {
		mask = t.mask()
	}
	if len(t.words) == 1 {
		s.digits[t] = mask
	}
	s.ink(mask.Rect.Add(at), t.on, func(x, y int) float64 {
		return t.cover() * float64(mask.AlphaAt(x-at.X, y-at.Y).A) / 0xff
	})
}

func (s *pixelSurface) ring(r ring) {
	reach := r.radius + r.width
	s.ink(image.Rect(int(r.x-reach), int(r.y-reach), int(r.x+reach)+1, int(r.y+reach)+1), r.on, func(x, y int) float64 {
		offCircle := math.Abs(math.Hypot(float64(x)+0.5-r.x, float64(y)+0.5-r.y) - r.radius)
		return min(max(r.width/2-offCircle+0.5, 0), 1)
	})
}

func (s *pixelSurface) cells(l layout, p pattern.Pattern) {
	painter := l.newPainter(p)
	for y := range l.size.Y {
		copy(s.picture.Pix[s.picture.PixOffset(s.clip.Min.X, s.clip.Min.Y+y):], painter.pixels(y))
	}
}
