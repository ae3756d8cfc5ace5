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
	if len(c.Curves) > 1 {
		p.inner.Max.Y = p.legend(c.Curves)
	}
	p.background()
	for i := range p.lines {
		p.curve(i)
	}
	p.axes()
	for i := range p.lines {
		p.mark(i)
	}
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

// fit shortens text until it is no wider than room.
func (p painter) fit(text string, size, room vg.Length) string {
	for most := 200; p.face(size).Width(text) > room && most > 0; most-- {
		text = shorten(text, most)
	}
	return text
}

func (p painter) title(text string) {
	p.write(p.fit(text, titleSize, p.inner.Size().X), titleSize, p.theme.title, p.inner.Min.X, height-padding-0.75*titleSize, 0)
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

// legend names the curves in rows at the top of the plotting area, and returns the height at which it ends.
func (p painter) legend(curves []Curve) vg.Length {
	const sample, space = 36, 18 // the length of a line before its name, and the space after the name
	left, right := p.inner.Min.X, p.inner.Max.X
	at := vg.Point{X: left, Y: p.inner.Max.Y - tickSize/2}
	for i, curve := range curves {
		name := p.fit(curve.Name, labelSize, (right-left)/2-sample-gap-space)
		length := sample + gap + p.face(labelSize).Width(name)
		if at.X+length > right {
			at = vg.Point{X: left, Y: at.Y - labelSize - gap}
		}
		p.StrokeLine2(p.stroke(i, 2), at.X, at.Y, at.X+sample, at.Y)
		if p.inPrint() {
			p.marker(i, vg.Point{X: at.X + sample/2, Y: at.Y})
		}
		p.write(name, labelSize, p.theme.title, at.X+sample+gap, at.Y-0.35*labelSize, 0)
		at.X += length + space
	}
	return at.Y - labelSize - gap
}

// trace returns the points of a curve that can be seen.
func (p painter) trace(curve int) (line []vg.Point) {
	for _, pt := range thin(p.lines[curve], width*pixelsPerPoint) {
		line = append(line, p.at(pt.x, pt.y))
	}
	return line
}

// background draws the grid, over the area under a curve that is alone.
func (p painter) background() {
	if len(p.lines) == 1 {
		line := p.trace(0)
		bottom := p.inner.Min.Y
		p.FillPolygon(p.theme.area, append([]vg.Point{{X: line[len(line)-1].X, Y: bottom}, {X: line[0].X, Y: bottom}}, line...))
	}
	grid := draw.LineStyle{Color: p.theme.grid, Width: 0.5}
	for _, t := range p.x.ticks[1:] {
		p.StrokeLines(grid, []vg.Point{p.at(t.place, 0), p.at(t.place, 1)})
	}
	for _, t := range p.y.ticks[1:] {
		p.StrokeLines(grid, []vg.Point{p.at(0, t.place), p.at(1, t.place)})
	}
}

// inPrint reports whether the curves must be told apart without color.
func (p painter) inPrint() bool { return p.theme.markers && len(p.lines) > 1 }

// stroke returns the style of a curve's line, given its usual width.
func (p painter) stroke(curve int, width vg.Length) draw.LineStyle {
	style := draw.LineStyle{Color: p.theme.lines[curve], Width: width}
	if p.inPrint() {
		style.Width, style.Dashes = printStyles[curve].width, printStyles[curve].dashes
	}
	return style
}

func (p painter) curve(i int) {
	line := p.trace(i)
	// Where there are more samples than points across, a thinner line keeps them apart.
	if len(line) > width {
		p.StrokeLines(p.stroke(i, 1), line)
	} else {
		p.StrokeLines(p.stroke(i, 1.75), line)
	}
}

// mark draws a dot at the end of a curve, or in print its markers.
func (p painter) mark(curve int) {
	end := p.lines[curve][len(p.lines[curve])-1]
	if !p.inPrint() {
		p.DrawGlyphNoClip(draw.GlyphStyle{Color: p.theme.lines[curve], Radius: 2.5, Shape: draw.CircleGlyph{}}, p.at(end.x, end.y))
		return
	}
	for _, pt := range append(p.markers(curve, 8), end) {
		p.marker(curve, p.at(pt.x, pt.y))
	}
}

// marker draws a curve's shape, on a patch that clears the lines around it.
func (p painter) marker(curve int, at vg.Point) {
	style := printStyles[curve]
	p.DrawGlyphNoClip(draw.GlyphStyle{Color: p.theme.background, Radius: 5.5, Shape: draw.CircleGlyph{}}, at)
	p.DrawGlyphNoClip(draw.GlyphStyle{Color: p.theme.lines[curve], Radius: 4.5, Shape: style.shape}, at)
	if style.hollow {
		p.DrawGlyphNoClip(draw.GlyphStyle{Color: p.theme.background, Radius: 3, Shape: style.shape}, at)
	}
}

// shorten cuts text to at most so many characters.
func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
