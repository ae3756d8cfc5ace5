package render

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// SVG writes the same picture as [PNG] does, with p's name as its title and p's
// comments as its description. Over two million shapes, such as runs of cells and
// counts, is [life.ErrTooLarge].
func SVG(w io.Writer, p life.Pattern, o Options) error {
	pg, err := o.still(pattern.Pattern(p))
	if err != nil {
		return err
	}
	s := o.newSVGSurface(pg, p)
	pg.drawPaper(s)
	pg.drawPanel(s, 0, pg.layout, pattern.Pattern(p))
	return s.finish(w)
}

// svgSurface collects the text of an SVG, so that nothing is written after an error.
type svgSurface struct {
	svg     bytes.Buffer
	size    image.Point
	palette color.Palette
	memory  *budget.Budget
	shapes  int
	failure error
}

// The memory that a shape takes. Its text is in the file's buffer, in the copies that
// the buffer leaves as it grows, and for a run of cells in a path as well.
const runBytes, elementBytes = 100, 300

func (o Options) newSVGSurface(pg *page, p life.Pattern) *svgSurface {
	s := &svgSurface{size: pg.size, palette: pg.palette(), memory: o.memory().Part(budget.Picture)}
	// Crisp edges leave no seams between rows, but lose what is one pixel wide when the picture is shrunk.
	edges := "crispEdges"
	if pg.layout.dot == 1 {
		edges = "auto"
	}
	font := ""
	if !pg.plain() {
		font = ` font-family="` + fontFamily + `" text-anchor="middle"`
	}
	fmt.Fprintf(&s.svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" shape-rendering="%[3]s"%s>`+"\n",
		pg.size.X, pg.size.Y, edges, font)
	writeText(&s.svg, "title", p.Name())
	writeText(&s.svg, "desc", strings.Join(p.Comments(), "\n"))
	return s
}

func (s *svgSurface) finish(w io.Writer) error {
	if s.failure != nil {
		return s.failure
	}
	s.svg.WriteString("</svg>\n")
	_, err := s.svg.WriteTo(w)
	return err
}

func (s *svgSurface) err() error { return s.failure }

// admit counts a shape that takes so many bytes, and reports whether it is within the limits.
func (s *svgSurface) admit(bytes int64) bool {
	s.shapes++
	if s.failure == nil && s.shapes > maxSVGShapes {
		s.failure = fmt.Errorf("%w for SVG: over %d million runs of cells, rings and counts; take a smaller size or window, or PNG",
			life.ErrTooLarge, maxSVGShapes/1_000_000)
	}
	if s.failure == nil {
		s.failure = s.memory.Reserve(bytes)
	}
	return s.failure == nil
}

func (s *svgSurface) within(r image.Rectangle, draw func()) {
	if r.Size() == s.size {
		draw()
		return
	}
	fmt.Fprintf(&s.svg, `<svg x="%d" y="%d" width="%d" height="%d">`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	draw()
	s.svg.WriteString("</svg>\n")
}

func (s *svgSurface) fill(r image.Rectangle, color byte) {
	// A line of one pixel would vanish with crisp edges when the picture is shrunk.
	edges := ""
	if color == frameColor {
		edges = ` shape-rendering="auto"`
	}
	fmt.Fprintf(&s.svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"%s/>`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), hex(s.palette[color]), edges)
}

func (s *svgSurface) write(t text) {
	if !s.admit(elementBytes) {
		return
	}
	anchor := [...]string{flushLeft: ` text-anchor="start"`, flushRight: ` text-anchor="end"`}[t.anchor]
	fmt.Fprintf(&s.svg, `<text x="%d" y="%d" font-size="%d" fill="%s"%s>`, t.x, t.baseline, t.size, hex(s.palette[inkOn(t.on, t.cover())]), anchor)
	_ = xml.EscapeText(&s.svg, []byte(t.words)) // a Buffer does not fail
	s.svg.WriteString("</text>\n")
}

func (s *svgSurface) ring(r ring) {
	if s.admit(elementBytes) {
		fmt.Fprintf(&s.svg, `<circle cx="%g" cy="%g" r="%.2f" fill="none" stroke="%s" stroke-width="%.2f" shape-rendering="auto"/>`+"\n",
			r.x, r.y, r.radius, hex(s.palette[inkOn(r.on, 1)]), r.width)
	}
}

func (s *svgSurface) cells(l layout, p pattern.Pattern) {
	if l.covered().Size() != l.size {
		fmt.Fprintf(&s.svg, `<rect width="%d" height="%d" fill="%s"/>`+"\n", l.size.X, l.size.Y, hex(s.palette[gridColor]))
	}
	s.fill(l.covered(), deadColor)
	for i, path := range s.outlines(l.newPainter(p)) {
		if path != nil {
			fmt.Fprintf(&s.svg, `<path fill="%s" transform="translate(%d %d) scale(%d)" d="%s"/>`+"\n",
				hex(s.palette[i]), l.corner.X, l.corner.Y, l.dot, path)
		}
	}
	if l.grid {
		fmt.Fprintf(&s.svg, `<path fill="%s" shape-rendering="auto" d="%s"/>`+"\n", hex(s.palette[gridColor]), l.gridLines())
	}
}

// outlines returns a path for each color, made of a rectangle for each run of dots.
func (s *svgSurface) outlines(painter *painter) [][]byte {
	paths := make([][]byte, len(s.palette))
	for y := range painter.view.Height {
		colors := painter.colors(y)
		for x := 0; x < len(colors); {
			start, color := x, colors[x]
			for x < len(colors) && colors[x] == color {
				x++
			}
			if color == deadColor {
				continue
			}
			if !s.admit(runBytes) {
				return nil
			}
			paths[color] = appendRectangle(paths[color], start, y, x-start, 1)
		}
	}
	return paths
}

func (l layout) gridLines() (path []byte) {
	covered := l.covered()
	for x := covered.Min.X; x < covered.Max.X; x++ {
		if l.onGridLine(x-l.corner.X, l.corner.X) {
			path = appendRectangle(path, x, covered.Min.Y, 1, covered.Dy())
		}
	}
	for y := covered.Min.Y; y < covered.Max.Y; y++ {
		if l.onGridLine(y-l.corner.Y, l.corner.Y) {
			path = appendRectangle(path, covered.Min.X, y, covered.Dx(), 1)
		}
	}
	return path
}

func appendRectangle(path []byte, x, y, width, height int) []byte {
	return fmt.Appendf(path, "M%d %dh%dv%dh-%dz", x, y, width, height, width)
}

// writeText writes an element that holds text, unless there is none.
func writeText(svg *bytes.Buffer, element, text string) {
	if text != "" {
		fmt.Fprintf(svg, "<%s>", element)
		_ = xml.EscapeText(svg, []byte(text)) // a Buffer does not fail
		fmt.Fprintf(svg, "</%s>\n", element)
	}
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
