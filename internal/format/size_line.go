package format

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Course files often give their size above the rows, as "4 5", "4x5", or one number on each of two lines.

// cutSize notes the size that the first line or two give, and returns how many lines that was.
func (d *drawing) cutSize(lines []numberedLine) (taken int) {
	size := parseSizeLine(lines[0].trimmed)
	if d.size != nil || size == nil || len(lines) == 1 {
		return 0
	}
	taken = 1
	second := parseSizeLine(lines[1].trimmed)
	if len(size) == 1 && len(second) == 1 && len(lines) > 2 {
		secondIsRow := isBinary(lines[1].trimmed) && len(lines[1].trimmed) == len(lines[2].trimmed)
		if !secondIsRow {
			size = append(size, second[0])
			taken = 2
		}
	}
	// A line of 0 and 1, such as "10 10", is a size only if it cannot be one of the rows.
	line, next := lines[0].trimmed, lines[taken].trimmed
	canBeRow := slices.Max(size) == 1 || len(line) == len(next) || slices.Min(size) > int64(max(len(next), len(lines)))
	if only(line, "01xX "+separators) && canBeRow {
		return 0
	}
	d.size, d.sizeLine = size, lines[0].number
	return taken
}

func isBinary(line []byte) bool { return only(line, "01 "+separators) }

// parseSizeLine reads one or two numbers above 0, as in "4 5", "4,5" or "4x5". It returns nil for any other line.
func parseSizeLine(line []byte) (size []int64) {
	const longest = 32
	line = bytes.TrimRight(line, separators)
	if len(line) == 0 || len(line) > longest || !isDigit(line[0]) || !isDigit(line[len(line)-1]) {
		return nil
	}
	for _, field := range bytes.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" xX×"+separators, c) }) {
		n, err := strconv.ParseInt(string(field), 10, 32)
		if err != nil || field[0] == '0' || n < 0 || len(size) == 2 {
			return nil
		}
		size = append(size, n)
	}
	return size
}

// checkSize compares the cells with the size line, in which either side may come first.
// Where dead cells at the right or at the bottom may have been left off, the size restores them.
func (r *reader) checkSize(mayBeNarrower, mayBeShorter bool) error {
	size := r.sample.drawing.size
	if size == nil {
		return nil
	}
	first, last := size[0], size[len(size)-1]
	agrees := func(side, stated int64, mayBeLess bool) bool { return side == stated || mayBeLess && side < stated }
	candidates := []frame{{width: last, height: first}, {width: first, height: last}}
	if slices.Contains(candidates, r.frame) || len(size) == 1 && r.frame.height == first {
		return nil
	}
	for _, f := range candidates {
		if agrees(r.frame.width, f.width, mayBeNarrower) && agrees(r.frame.height, f.height, mayBeShorter) {
			r.frame = f
			return nil
		}
	}
	return atLine(r.sample.drawing.sizeLine, fmt.Errorf("this line gives the size %d by %d, but %d rows of %d cells follow", first, last, r.frame.height, r.frame.width))
}
