package chart

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/boundless-life/life/internal/draw/raster"
)

// Text returns the chart in braille, in at most so many columns and rows. It takes at
// least 30 columns and 8 rows, which the labels need, and more rows for a legend.
// Several curves are told apart by letters along them.
func (c Chart) Text(columns, rows int) string {
	const rowsAround = 4 // the title, the axis, its ticks and its label
	columns = max(columns, 30)
	legend := c.legend(columns)
	rows = max(rows-len(legend), 8) - rowsAround
	// A tick for every 12 columns and every 3 rows leaves room for its label.
	f := c.layOut(columns/12, rows/3+1)

	rowLabels := make([]string, rows)
	indent := 0
	for _, t := range f.y.ticks {
		rowLabels[dot(1-t.place, 4*rows)/4] = t.label
		indent = max(indent, len(t.label))
	}
	inner := columns - indent - 2
	frame := &raster.Frame{View: raster.View{Width: 2 * inner, Height: 4 * rows}, Pix: make([]byte, 2*inner*4*rows)}
	letters := map[image.Point]rune{}
	for i, line := range f.lines {
		trace(frame, line)
		if len(f.lines) > 1 {
			for _, pt := range f.markers(i, max(inner/20, 2)) {
				letters[image.Pt(dot(pt.x, frame.Width)/2, dot(1-pt.y, frame.Height)/4)] = letter(i)
			}
		}
	}

	title := f.y.label
	if c.Title != "" {
		title += " of " + c.Title
	}
	lines := append([]string{shorten(title, columns)}, legend...)
	for row, label := range rowLabels {
		line := fmt.Appendf(nil, "%*s │", indent, "")
		if label != "" {
			line = fmt.Appendf(nil, "%*s ┤", indent, label)
		}
		for column := range inner {
			glyph, _ := raster.Braille.At(frame, column, row)
			line = append(line, string(cmp.Or(letters[image.Pt(column, row)], glyph))...)
		}
		lines = append(lines, strings.TrimRight(string(line), " "))
	}
	lines = append(lines, ruler(f.x, indent+2, inner)...)
	return strings.Join(lines, "\n") + "\n"
}

func letter(curve int) rune { return 'A' + rune(curve) }

// legend returns the lines that give each curve's letter and name, if there are several.
func (c Chart) legend(columns int) (lines []string) {
	if len(c.Curves) == 1 {
		return nil
	}
	const space = "   "
	for i, curve := range c.Curves {
		entry := shorten(fmt.Sprintf("%c: %s", letter(i), curve.Name), columns)
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+space+entry) <= columns {
			lines[last] += space + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return lines
}

// ruler returns the lines of a horizontal axis that starts at a column.
func ruler(a axis, start, length int) []string {
	line := []rune(strings.Repeat("─", length))
	labels := ""
	for _, t := range a.ticks {
		column := dot(t.place, 2*length) / 2
		line[column] = '┬'
		if left := min(start+column-len(t.label)/2, start+length-len(t.label)); left > len(labels) {
			labels += strings.Repeat(" ", left-len(labels)) + t.label
		}
	}
	label := shorten(a.label, length)
	return []string{
		strings.Repeat(" ", start-1) + "└" + string(line),
		labels,
		strings.Repeat(" ", start+max(length-len(label), 0)/2) + label,
	}
}

// dot returns which of so many dots is at a place from 0 to 1.
func dot(place float64, dots int) int { return int(math.Round(place * float64(dots-1))) }

// trace joins the points in a frame.
func trace(frame *raster.Frame, line []point) {
	width, height := frame.Width, frame.Height
	from := line[0]
	for _, to := range thin(line, width) {
		steps := 1 + int(2*max(math.Abs(to.x-from.x)*float64(width), math.Abs(to.y-from.y)*float64(height)))
		for step := range steps + 1 {
			t := float64(step) / float64(steps)
			x, y := from.x+t*(to.x-from.x), from.y+t*(to.y-from.y)
			frame.Pix[dot(1-y, height)*width+dot(x, width)] = raster.Full
		}
		from = to
	}
}
