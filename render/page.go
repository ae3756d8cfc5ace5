package render

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// page is a whole picture. Each generation that it shows is a panel, and all panels have
// one layout. A picture without writing is a page that its one panel fills.
//
//	┌───────────────────────────────┐
//	│ title                         │
//	│ ┌───────┐ ┌───────┐ ┌───────┐ │
//	│ │ panel │ │       │ │       │ │   A panel and its caption take one slot.
//	│ └───────┘ └───────┘ └───────┘ │
//	│  caption                      │
//	│ key                           │
//	└───────────────────────────────┘
type page struct {
	form
	size   image.Point
	layout layout
	slot   image.Point     // the size of each
	body   image.Rectangle // all but the margins
}

// form is what is known of a page before the size of its panels is.
type form struct {
	columns, rows int
	// em is the size of the writing, and the unit of all spacing. It is 0 if there is no writing.
	em           int
	title        string
	captionLines int  // the generation and the population share one line, unless there are two
	population   bool // whether the captions give it
	key          annotations
}

// The sizes of writing in pixels, chosen for looks.
const (
	usualEm = 18
	leastEm = 8
)

// singleForm returns the form of a picture or an animation that shows one generation at a time.
func (o Options) singleForm() form {
	if !o.Label {
		return form{columns: 1, rows: 1}
	}
	return form{columns: 1, rows: 1, em: o.em(usualEm, 24), captionLines: 1, population: true, key: o.wantedAnnotations()}
}

func (o Options) wantedAnnotations() annotations {
	return annotations{colors: o.Changes, counts: o.Counts}
}

// em returns the size of writing: one of so many parts of the picture's shorter side, if
// that is given, and otherwise the usual size or one that keeps up with large cells.
func (o Options) em(usual, parts int) int {
	em := max(usual, o.CellSize/2)
	if o.Width > 0 || o.Height > 0 {
		em = max(min(cmp.Or(o.Width, o.Height), cmp.Or(o.Height, o.Width))/parts, leastEm)
	}
	return min(em, largestText)
}

func (f form) margin() int { return f.em }
func (f form) gap() int    { return f.em * 5 / 4 }
func (f form) line() int   { return f.em * 3 / 2 }

func (f form) titleSize() int { return f.em * 3 / 2 }

func (f form) titleHeight() int {
	if f.title == "" {
		return 0
	}
	return f.titleSize() + f.em
}

func (f form) captionHeight() int { return f.captionLines * f.line() }

// around returns the pixels of a page that are not in its panels.
func (f form) around() image.Point {
	return image.Point{
		X: 2*f.margin() + (f.columns-1)*f.gap(),
		Y: 2*f.margin() + (f.rows-1)*f.gap() + f.titleHeight() + f.rows*f.captionHeight() + f.keyHeight(),
	}
}

// room returns the size that each panel can have on a page of the given size.
func (f form) room(size image.Point) image.Point {
	free := size.Sub(f.around())
	return image.Pt(free.X/f.columns, free.Y/f.rows)
}

// forPanel returns the options with the size of one panel in place of that of the page.
func (o Options) forPanel(f form) (Options, error) {
	room := f.room(image.Pt(o.Width, o.Height))
	if o.Width > 0 && room.X < 1 || o.Height > 0 && room.Y < 1 {
		return o, fmt.Errorf("a size of %d×%d leaves no room for the cells beside the labels; take a larger size", o.Width, o.Height)
	}
	o.Width, o.Height = min(o.Width, max(room.X, 0)), min(o.Height, max(room.Y, 0))
	return o, nil
}

// newPage puts panels of one layout into a form. The last generation and the most
// populous pattern to be shown say how wide a caption may get.
func (o Options) newPage(f form, l layout, last *big.Int, fullest pattern.Pattern) (*page, error) {
	l.annotations = o.annotationsFor(l)
	o.warnOfMissing(l.annotations)
	pg := &page{form: f, size: l.size, layout: l}
	if f.em > 0 {
		pg.key = l.annotations
	}
	if pg.framed() {
		pg.layout = l.trimmed()
	}
	pg.slot = pg.layout.size.Add(image.Pt(0, f.captionHeight()))
	width := 0 // of the body
	if f.em > 0 {
		pg.slot.X = max(pg.slot.X, f.captionWidth(last, fullest.Population()))
		if o.Width > 0 {
			pg.slot.X = min(pg.slot.X, l.size.X)
		}
		width = pg.keyWidth()
	}
	needed := pg.around().Add(image.Pt(f.columns*pg.slot.X, f.rows*pg.layout.size.Y))
	needed.X = max(needed.X, width+2*f.margin())
	pg.size = image.Pt(cmp.Or(o.Width, needed.X), cmp.Or(o.Height, needed.Y))
	needed.X = min(needed.X, pg.size.X)
	pg.body = image.Rectangle{Max: needed}.Inset(f.margin()).Add(pg.size.Sub(needed).Div(2))
	if float64(f.columns)*float64(pg.slot.X) > maxSide || float64(f.rows)*float64(pg.slot.Y) > maxSide {
		return nil, fmt.Errorf("%w for a sheet: over %s pixels on a side; take fewer frames, or a smaller cell or window",
			life.ErrTooLarge, count.FormatInt(maxSide))
	}
	return pg, checkSize(geom.Big(pg.size.X), geom.Big(pg.size.Y), l.dot, 1)
}

// framed reports whether the panels lie on paper, with a line around each.
func (pg *page) framed() bool { return pg.em > 0 || pg.layout.scheme.theme == Print }

// plain reports whether the page is nothing but one panel of cells.
func (pg *page) plain() bool { return !pg.framed() && pg.layout.annotations == annotations{} }

func (pg *page) palette() color.Palette {
	if pg.plain() {
		return pg.layout.scheme.palette(pg.layout.view.Scale > 0)
	}
	return pg.layout.scheme.fullPalette()
}

func (pg *page) pixels() int64 { return int64(pg.size.X) * int64(pg.size.Y) }

// paint returns a page that has one panel, of p in the given layout.
func (pg *page) paint(l layout, p pattern.Pattern) *image.Paletted {
	s := newPixelSurface(pg)
	pg.drawPaper(s)
	pg.drawPanel(s, 0, l, p)
	return s.picture
}

// drawPaper draws all that belongs to no panel.
func (pg *page) drawPaper(s surface) {
	if !pg.framed() {
		return
	}
	s.fill(image.Rectangle{Max: pg.size}, paperColor)
	if pg.title != "" {
		size := pg.titleSize()
		s.write(text{words: shorten(pg.title, size, pg.body.Dx()), size: size, x: pg.body.Min.X, baseline: pg.body.Min.Y + digitHeight(size), on: paperColor})
	}
	pg.drawKey(s)
}

// drawPanel draws p with its caption in a slot. Slots count in reading order.
func (pg *page) drawPanel(s surface, slot int, l layout, p pattern.Pattern) {
	pitch := pg.slot.Add(image.Pt(pg.gap(), pg.gap()))
	indent := (pg.body.Dx() - pg.columns*pitch.X + pg.gap()) / 2 // where the key is wider than the slots
	corner := pg.body.Min.Add(image.Pt(indent+slot%pg.columns*pitch.X, pg.titleHeight()+slot/pg.columns*pitch.Y))
	panel := image.Rectangle{Max: l.size}.Add(corner).Add(image.Pt((pg.slot.X-l.size.X)/2, 0))
	s.within(panel, func() {
		s.cells(l, p)
		l.drawAnnotations(s, p)
	})
	switch {
	case pg.framed() && l.grid:
		drawFrame(s, panel) // in the place of the outermost grid lines
	case pg.em > 0:
		drawFrame(s, panel.Inset(-1)) // where it hides no cell, however small
	}
	if pg.em > 0 {
		pg.drawCaption(s, image.Pt(corner.X, panel.Max.Y), p)
	}
}

// drawFrame draws a line on the outermost pixels of r.
func drawFrame(s surface, r image.Rectangle) {
	s.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), frameColor)
	s.fill(image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y), frameColor)
	s.fill(image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), frameColor)
	s.fill(image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y), frameColor)
}
