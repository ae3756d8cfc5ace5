package raster

import (
	"strings"

	"github.com/boundless-life/life"
)

// Glyphs is a way to show several pixels in one character of a terminal.
// Characters are about twice as tall as wide, so the pixels come out square.
type Glyphs int

// The sets of glyphs.
const (
	HalfBlocks Glyphs = iota // 1×2 pixels
	Braille                  // 2×4 pixels
)

// Size returns the pixels in one character.
func (g Glyphs) Size() (width, height int) {
	if g == Braille {
		return 2, 4
	}
	return 1, 2
}

// brailleDots holds each dot's bit in the code point, by row and column.
var brailleDots = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// At returns the character at a column and row of the frame, a space where
// nothing lives, and the strongest shade among its pixels.
func (g Glyphs) At(f *Frame, column, row int) (glyph rune, shade byte) {
	return g.at(f.At, column, row)
}

// StatesAt is [Glyphs.At] for the pixels in every state but 0, and returns the highest of their states.
func (g Glyphs) StatesAt(f *Frame, column, row int) (glyph rune, state byte) {
	return g.at(f.StateAt, column, row)
}

func (g Glyphs) at(pixelAt func(x, y int) byte, column, row int) (glyph rune, highest byte) {
	width, height := g.Size()
	for y := range height {
		for x := range width {
			if pixel := pixelAt(column*width+x, row*height+y); pixel != 0 {
				glyph |= brailleDots[y][x]
				highest = max(highest, pixel)
			}
		}
	}
	if g == Braille && glyph != 0 {
		return '\u2800' + glyph, highest
	}
	return [...]rune{' ', '▀', '▄', '█'}[glyph], highest
}

// Text returns the frame as lines that each end in a newline, without trailing spaces.
func (g Glyphs) Text(f *Frame) string {
	width, height := g.Size()
	line := make([]rune, (f.Width+width-1)/width)
	var text strings.Builder
	for row := 0; row*height < f.Height; row++ {
		for column := range line {
			line[column], _ = g.At(f, column, row)
		}
		text.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return text.String()
}

// Sketch returns all of p as text of at most so many columns and rows, as large
// as fits: two full blocks a cell, half blocks, or braille at any zoom. Each
// line ends in a newline, and an empty pattern has no lines. Only full blocks have
// room for the dead cells that are not in state 0, which are lightly shaded.
func Sketch(p life.Pattern, columns, rows int) string {
	columns, rows = max(columns, 1), max(rows, 1)
	return sketch(p, Fit(p, 2*columns, 4*rows), columns, rows, ' ')
}

// SketchRect is [Sketch] for all of a rectangle, whatever lives in it. If there is room
// for two full blocks a cell, a dot marks each dead one.
func SketchRect(p life.Pattern, r life.Rect, columns, rows int) string {
	columns, rows = max(columns, 1), max(rows, 1)
	view := FitRect(r, r.X, r.Y, 2*columns, 4*rows)
	return sketch(view.Align(p.Clip(r)), view, columns, rows, '·')
}

func sketch(p life.Pattern, view View, columns, rows int, dead rune) string {
	var f Frame
	f.Draw(p, view)
	switch {
	case view.Scale > 0 || view.Width > columns || view.Height > 2*rows:
		return Braille.Text(&f)
	case 2*view.Width > columns || view.Height > rows:
		return HalfBlocks.Text(&f)
	}
	var text strings.Builder
	for y := range f.Height {
		var line strings.Builder
		for x := range f.Width {
			switch {
			case f.At(x, y) != Empty:
				line.WriteString("██")
			case f.StateAt(x, y) != 0:
				line.WriteString("░░")
			default:
				line.WriteString(string(dead) + " ")
			}
		}
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return text.String()
}
