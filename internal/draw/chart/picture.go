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

// This file uses gonum/plot's canvases but not its root package, which would parse
// twelve fonts whenever the program starts, whatever the command.

// The sizes of a picture, in points, chosen for looks. A PNG has two pixels for each
// point, to be sharp on dense screens.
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
	// Few machines have Liberation Sans, in which the text was measured. Arial and
	// Helvetica have the same widths.
	const measured = `style="font-family:Liberation Sans`
	_, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte(measured), []byte(measured+",Arial,Helvetica,sans-serif")))
	return err
}

// painter draws a figure on a canvas, on which y grows upward.
type painter struct {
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
	p := painter{Canvas: canvas, figure: c.layOut(10, 7), theme: theme, typeface: typeface}
	p.inner = vg.Rectangle{
		Min: vg.Point{X: padding + labelSize + 2*gap + p.widest(p.y), Y: padding + labelSize + tickSize + 2*gap},
		Max: vg.Point{X: width - padding - p.widest(p.x)/2, Y: height - padding},
	}
	p.SetColor(theme.background)
	p.Fill(p.Path())
	if c.Title != "" {
		p.inner.Max.Y -= titleSize + 2*gap
		p.title(c.Title)
	}
	p.curve()
	p.axes()
	return nil
}

func (p painter) at(x, y float64) vg.Point {
	size := p.inner.Size()
	return p.inner.Min.Add(vg.Point{X: size.X * vg.Length(x), Y: size.Y * vg.Length(y)})
}

func (p painter) face(size font.Length) *font.Face {
	return &font.Face{Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Face: p.typeface}
}

// widest returns the width of an axis's longest label.
func (p painter) widest(a axis) (most vg.Length) {
	for _, t := range a.ticks {
		most = max(most, p.face(tickSize).Width(t.label))
	}
	return most
}

// write draws text on the baseline y. The anchor is the fraction of the text that lies
// left of x: 0 aligns it left, 0.5 centers it, and 1 aligns it right.
func (p painter) write(text string, size font.Length, ink color.Color, x, y, anchor vg.Length) {
	p.SetColor(ink)
	p.FillString(*p.face(size), vg.Point{X: x - anchor*p.face(size).Width(text), Y: y}, text)
}

// title draws the title, shortened to fit.
func (p painter) title(text string) {
	for most := 200; p.face(titleSize).Width(text) > p.inner.Size().X; most-- {
		text = shorten(text, most)
	}
	p.write(text, titleSize, p.theme.title, p.inner.Min.X, height-padding-0.75*titleSize, 0)
}

// axes draws the axes with their labels. The fractions of a font's size are roughly
// the height of its digits, or half of that to center them.
func (p painter) axes() {
	ink := p.theme.label
	origin, middle := p.at(0, 0), p.at(0.5, 0.5)
	p.StrokeLines(draw.LineStyle{Color: ink, Width: 0.5}, []vg.Point{p.at(0, 1), origin, p.at(1, 0)})
	for _, t := range p.x.ticks {
		p.write(t.label, tickSize, ink, p.at(t.place, 0).X, origin.Y-gap-0.8*tickSize, 0.5)
	}
	for _, t := range p.y.ticks {
		p.write(t.label, tickSize, ink, origin.X-gap, p.at(0, t.place).Y-0.35*tickSize, 1)
	}
	p.write(p.x.label, labelSize, ink, middle.X, padding, 0.5)
	p.Push()
	p.Rotate(math.Pi / 2)
	p.write(p.y.label, labelSize, ink, middle.Y, -padding-0.75*labelSize, 0.5)
	p.Pop()
}

// curve draws what lies between the axes.
func (p painter) curve() {
	var line []vg.Point
	for _, pt := range thin(p.line, width*pixelsPerPoint) {
		line = append(line, p.at(pt.x, pt.y))
	}
	p.FillPolygon(p.theme.area, append([]vg.Point{p.at(p.line[len(p.line)-1].x, 0), p.at(p.line[0].x, 0)}, line...))
	grid := draw.LineStyle{Color: p.theme.grid, Width: 0.5}
	for _, t := range p.x.ticks[1:] {
		p.StrokeLines(grid, []vg.Point{p.at(t.place, 0), p.at(t.place, 1)})
	}
	for _, t := range p.y.ticks[1:] {
		p.StrokeLines(grid, []vg.Point{p.at(0, t.place), p.at(1, t.place)})
	}
	// Where there are more samples than points across, a thinner line keeps them
	// apart.
	stroke := draw.LineStyle{Color: p.theme.line, Width: 1.75}
	if len(line) > width {
		stroke.Width = 1
	}
	p.StrokeLines(stroke, line)
	p.DrawGlyph(draw.GlyphStyle{Color: p.theme.line, Radius: 2.5, Shape: draw.CircleGlyph{}}, line[len(line)-1])
}

// shorten cuts text to at most so many characters.
func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
