package chart

import (
	"bytes"
	"image/color"
	"image/png"
	"io"
	"math"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// This uses gonum/plot's canvases but not its root package, which parses twelve
// fonts whenever the program starts, whatever the command.

// A picture is this many points, and as a PNG twice as many pixels each way.
const (
	width, height  = 720, 400
	pixelsPerPoint = 2

	padding, gap                   = 20, 7
	titleSize, labelSize, tickSize = 16, 13, 11
)

// PNG writes the chart as a picture of 1440×800 pixels.
func (c Chart) PNG(w io.Writer, theme Theme) error {
	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pixelsPerPoint*72))
	if err := c.draw(draw.New(canvas), theme); err != nil {
		return err
	}
	return png.Encode(w, canvas.Image())
}

// SVG writes the chart as a picture whose labels are text.
func (c Chart) SVG(w io.Writer, theme Theme) error {
	canvas := vgsvg.New(width, height)
	if err := c.draw(draw.New(canvas), theme); err != nil {
		return err
	}
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// Few machines have the font that the text was measured in, but these have the same widths.
	const measured = `style="font-family:Liberation Sans`
	_, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte(measured), []byte(measured+",Arial,Helvetica,sans-serif")))
	return err
}

// sheet is a figure being drawn. y grows upward.
type sheet struct {
	draw.Canvas
	figure
	theme    Theme
	typeface *opentype.Font
	inner    vg.Rectangle // between the axes
}

func (c Chart) draw(canvas draw.Canvas, theme Theme) error {
	typeface, err := opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		return err
	}
	s := sheet{Canvas: canvas, figure: c.layOut(10, 7), theme: theme, typeface: typeface}
	s.inner = vg.Rectangle{
		Min: vg.Point{X: padding + labelSize + 2*gap + s.widest(s.y), Y: padding + labelSize + tickSize + 2*gap},
		Max: vg.Point{X: width - padding - s.widest(s.x)/2, Y: height - padding},
	}
	s.SetColor(theme.background)
	s.Fill(s.Path())
	if c.Title != "" {
		s.inner.Max.Y -= titleSize + 2*gap
		s.title(c.Title)
	}
	s.curve()
	s.axes()
	return nil
}

func (s sheet) at(x, y float64) vg.Point {
	size := s.inner.Size()
	return s.inner.Min.Add(vg.Point{X: size.X * vg.Length(x), Y: size.Y * vg.Length(y)})
}

func (s sheet) face(size font.Length) *font.Face {
	return &font.Face{Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Face: s.typeface}
}

// widest returns the width of an axis's longest label.
func (s sheet) widest(a axis) (most vg.Length) {
	for _, t := range a.ticks {
		most = max(most, s.face(tickSize).Width(t.label))
	}
	return most
}

// write puts text on a baseline, with a share of it to the left of x.
func (s sheet) write(text string, size font.Length, ink color.Color, x, y, share vg.Length) {
	s.SetColor(ink)
	s.FillString(*s.face(size), vg.Point{X: x - share*s.face(size).Width(text), Y: y}, text)
}

func (s sheet) title(text string) {
	for most := 200; s.face(titleSize).Width(text) > s.inner.Size().X; most-- {
		text = shorten(text, most)
	}
	s.write(text, titleSize, s.theme.title, s.inner.Min.X, height-padding-0.75*titleSize, 0)
}

func (s sheet) axes() {
	ink, origin, middle := s.theme.label, s.at(0, 0), s.at(0.5, 0.5)
	s.StrokeLines(draw.LineStyle{Color: ink, Width: 0.5}, []vg.Point{s.at(0, 1), origin, s.at(1, 0)})
	for _, t := range s.x.ticks {
		s.write(t.label, tickSize, ink, s.at(t.place, 0).X, origin.Y-gap-0.8*tickSize, 0.5)
	}
	for _, t := range s.y.ticks {
		s.write(t.label, tickSize, ink, origin.X-gap, s.at(0, t.place).Y-0.35*tickSize, 1)
	}
	s.write(s.x.label, labelSize, ink, middle.X, padding, 0.5)
	s.Push()
	s.Rotate(math.Pi / 2)
	s.write(s.y.label, labelSize, ink, middle.Y, -padding-0.75*labelSize, 0.5)
	s.Pop()
}

// curve draws what lies between the axes.
func (s sheet) curve() {
	var line []vg.Point
	for _, p := range thin(s.line, width*pixelsPerPoint) {
		line = append(line, s.at(p.x, p.y))
	}
	s.FillPolygon(s.theme.area, append([]vg.Point{s.at(s.line[len(s.line)-1].x, 0), s.at(s.line[0].x, 0)}, line...))
	grid := draw.LineStyle{Color: s.theme.grid, Width: 0.5}
	for _, t := range s.x.ticks[1:] {
		s.StrokeLines(grid, []vg.Point{s.at(t.place, 0), s.at(t.place, 1)})
	}
	for _, t := range s.y.ticks[1:] {
		s.StrokeLines(grid, []vg.Point{s.at(0, t.place), s.at(1, t.place)})
	}
	// A fine line keeps crowded samples apart.
	stroke := draw.LineStyle{Color: s.theme.line, Width: 1.75}
	if len(line) > width {
		stroke.Width = 1
	}
	s.StrokeLines(stroke, line)
	s.DrawGlyph(draw.GlyphStyle{Color: s.theme.line, Radius: 2.5, Shape: draw.CircleGlyph{}}, line[len(line)-1])
}

// shorten cuts text to at most so many characters.
func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
