package chart

import (
	"fmt"
	"math"
	"strings"

	"github.com/boundless-life/life/internal/draw/raster"
)

// Text returns the chart in braille, in at most so many columns and rows. It takes at
// least 30 columns and 8 rows, which the labels need.
func (c Chart) Text(columns, rows int) string {
	const rowsAround = 4 // the title, the axis, its ticks and its label
	columns, rows = max(columns, 30), max(rows, 8)-rowsAround
	// A tick for every 12 columns and every 3 rows leaves room for its label.
	f := c.layOut(columns/12, rows/3+1)

	rowLabels := make([]string, rows)
	indent := 0
	for _, t := range f.y.ticks {
		rowLabels[dot(1-t.place, 4*rows)/4] = t.label
		indent = max(indent, len(t.label))
	}
	inner := columns - indent - 2
	frame := trace(f.line, 2*inner, 4*rows)

	title := f.y.label
	if c.Title != "" {
		title += " of " + c.Title
	}
	lines := []string{shorten(title, columns)}
	for row, label := range rowLabels {
		line := fmt.Appendf(nil, "%*s │", indent, "")
		if label != "" {
			line = fmt.Appendf(nil, "%*s ┤", indent, label)
		}
		for column := range inner {
			glyph, _ := raster.Braille.At(frame, column, row)
			line = append(line, string(glyph)...)
		}
		lines = append(lines, strings.TrimRight(string(line), " "))
	}
	lines = append(lines, ruler(f.x, indent+2, inner)...)
	return strings.Join(lines, "\n") + "\n"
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

// trace returns a frame in which the points are joined.
func trace(line []point, width, height int) *raster.Frame {
	frame := &raster.Frame{View: raster.View{Width: width, Height: height}, Pix: make([]byte, width*height)}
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
	return frame
}
