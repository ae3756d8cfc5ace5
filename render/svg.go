package render

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/pattern"
)

// SVG writes the same picture as [PNG] does, with p's name as its title and p's
// comments as its description. Over two million runs of cells is [life.ErrTooLarge].
func SVG(w io.Writer, p life.Pattern, o Options) error {
	l, err := o.still(pattern.Pattern(p))
	if err != nil {
		return err
	}
	palette := l.palette()
	covered := l.covered()
	paths, err := outlines(l.newPainter(pattern.Pattern(p)), len(palette), o.memory().Part(budget.Picture))
	if err != nil {
		return err
	}

	// Crisp edges leave no seams between rows, but lose what is one pixel wide when the picture is shrunk.
	edges := "crispEdges"
	if l.dot == 1 {
		edges = "auto"
	}
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" shape-rendering="%[3]s">`+"\n",
		l.size.X, l.size.Y, edges)
	writeText(&svg, "title", p.Name())
	writeText(&svg, "desc", strings.Join(p.Comments(), "\n"))
	if covered.Size() != l.size {
		fmt.Fprintf(&svg, `<rect width="%d" height="%d" fill="%s"/>`+"\n", l.size.X, l.size.Y, hex(palette[gridColor]))
	}
	fmt.Fprintf(&svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n",
		covered.Min.X, covered.Min.Y, covered.Dx(), covered.Dy(), hex(palette[deadColor]))
	for i, path := range paths {
		if path != nil {
			fmt.Fprintf(&svg, `<path fill="%s" transform="translate(%d %d) scale(%d)" d="%s"/>`+"\n",
				hex(palette[i]), l.corner.X, l.corner.Y, l.dot, path)
		}
	}
	if l.grid {
		fmt.Fprintf(&svg, `<path fill="%s" shape-rendering="auto" d="%s"/>`+"\n", hex(palette[gridColor]), l.gridLines())
	}
	svg.WriteString("</svg>\n")
	_, err = svg.WriteTo(w)
	return err
}

// outlines returns a path for each color, made of a rectangle for each run of dots.
func outlines(painter *painter, colors int, memory *budget.Budget) ([][]byte, error) {
	// A run's text is in its path, in the file's buffer, and in the copies that those leave as they grow.
	const runBytes = 100
	paths := make([][]byte, colors)
	runs := 0
	for y := range painter.view.Height {
		dots := painter.dots(y)
		for x := 0; x < len(dots); {
			start, shade := x, dots[x]
			for x < len(dots) && dots[x] == shade {
				x++
			}
			if shade == raster.Empty {
				continue
			}
			runs++
			if runs > maxSVGRuns {
				return nil, fmt.Errorf("%w for SVG: over %d million runs of cells; take a smaller size or window, or PNG",
					life.ErrTooLarge, maxSVGRuns/1_000_000)
			}
			if err := memory.Reserve(runBytes); err != nil {
				return nil, err
			}
			paths[colorOf(shade)] = appendRectangle(paths[colorOf(shade)], start, y, x-start, 1)
		}
	}
	return paths, nil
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
