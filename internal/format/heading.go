package format

import (
	"bytes"
	"slices"
	"unicode"
)

// The heading is all that stands above the rows of a drawing. Taking a row for a part of it would
// lose cells in silence, so a line that could be either counts as a row, and its reader names the fault.

// cutHeading notes the heading, and returns the lines below it.
func (d *drawing) cutHeading(lines []numberedLine) []numberedLine {
	var banner []byte // a line such as ##### that stands above a caption, and again below it
	for len(lines) > 0 {
		line, rest := lines[0].trimmed, lines[1:]
		taken := 1
		switch {
		case isApgcode(line), bytes.Contains(line, []byte("$")) && isBareRLE([][]byte{line}), coordinateColumns(line) != nil:
			return lines // These look like words, but each starts a pattern.
		case isRemark(line) && !hasErrorValue(line), isCursorLine(line):
			d.commented = d.commented || line[0] != '#'
		case d.captions < maxTitles && isTitle(line, rest):
			d.captions++
			d.lastCaption = line
		case opensBanner(line, rest):
			banner = line
		case banner != nil && bytes.Equal(line, banner):
			banner = nil
		case d.headingLines > 0 && d.size == nil && isUnderline(line, rest, d.captions > 0):
		case only(line, `" `+separators) && isHeadingBelow(rest):
		default:
			taken = d.cutSize(lines)
			if taken == 0 {
				return lines
			}
		}
		d.headingLines = lines[taken-1].number
		lines = lines[taken:]
	}
	return nil
}

// isTitle is [isCaption] for a line above the rows, where the lines below it help to decide.
func isTitle(line []byte, below []numberedLine) bool {
	if len(below) == 0 {
		return isCaption(line)
	}
	next := below[0].trimmed
	if isCaption(line) {
		return isCaption(next) || !resembles(line, next)
	}
	// A caption as short as "Hi" or "a,b" could be a row, if its letters came again.
	symbols := symbolsOf(line)
	return len(symbols) == 2 && !slices.ContainsFunc(symbols, func(c rune) bool {
		return !unicode.IsLetter(c) || isUsualSymbol(c) || occursIn(below, c)
	})
}

// isHeadingBelow reports whether a spreadsheet's empty rows end at a line of words, which makes them no dead rows.
func isHeadingBelow(lines []numberedLine) bool {
	i := slices.IndexFunc(lines, func(line numberedLine) bool { return !only(line.trimmed, `" `+separators) })
	if i < 0 {
		return false
	}
	line := lines[i].trimmed
	return isCaption(line) || isRemark(line) || coordinateColumns(line) != nil
}

func occursIn(lines []numberedLine, c rune) bool {
	return slices.ContainsFunc(lines, func(line numberedLine) bool { return bytes.ContainsRune(line.raw, c) })
}

// opensBanner reports whether a line such as ##### has a caption below it, and then the same line again.
func opensBanner(line []byte, below []numberedLine) bool {
	return len(line) > 2 && only(line, "#=-*") && len(below) > 2 && isCaption(below[0].trimmed) &&
		slices.ContainsFunc(below[:min(len(below)-1, maxTitles)], func(l numberedLine) bool { return bytes.Equal(l.trimmed, line) })
}

// isUnderline reports whether a line such as ----- only ends the heading, and is no row of dead cells.
// Below a comment that starts with #, a lone # is an empty comment.
func isUnderline(line []byte, below []numberedLine, underCaption bool) bool {
	if !underCaption {
		return string(line) == "#" && len(below) > 0 && len(below[0].trimmed) > 1 && occursIn(below, '.')
	}
	return len(line) > 1 && only(line, "-=_") && !occursIn(below, rune(line[0]))
}

// isCursorLine reports whether a line is like "2k3h@!", with which dblife moves to a pattern's corner.
func isCursorLine(line []byte) bool {
	moves, found := bytes.CutSuffix(line, []byte("@!"))
	return found && only(moves, decimal+"hjkl")
}

// readHeading consumes the heading.
func (r *reader) readHeading(lines int) {
	for range lines {
		line, _ := r.nextLine()
		trimmed := bytes.TrimSpace(line)
		if parseSizeLine(trimmed) == nil && !isCursorLine(trimmed) {
			r.readWords(line)
		}
	}
}
