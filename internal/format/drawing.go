package format

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A drawing is the start of a text without a header of its own, divided into its parts:
//
//	Generation 7:   the heading: comments, captions,
//	3 3             and a size on one line or two
//	.*.
//	..*             the rows
//	***
//	5 cells         the footer
type drawing struct {
	headingLines int
	captions     int
	lastCaption  []byte
	commented    bool // the heading has a comment that starts with !, as in plaintext
	size         []int64
	sizeLine     int

	rows   [][]byte // without blank lines and comments
	span   int      // the lines from the first row to the last
	footer []byte
}

// A numberedLine is a line that is not blank.
type numberedLine struct {
	number       int
	raw, trimmed []byte
}

func newDrawing(head []byte) (d drawing) {
	const mostRows = 500 // more than a terminal has, so that a picture from one is seen with its footer
	var lines []numberedLine
	number := 0
	for line := range bytes.Lines(head) {
		number++
		line = bytes.TrimSuffix(line, []byte("\n"))
		trimmed := bytes.TrimSpace(line)
		switch {
		case len(line) == 0, len(trimmed) == 0 && bytes.IndexByte(line, '\t') < 0:
		case len(lines) == 0 && isRemark(trimmed) && !hasErrorValue(trimmed): // There may be millions of these.
			d.headingLines = number
			d.commented = d.commented || trimmed[0] == '!'
		default:
			lines = append(lines, numberedLine{number, line, trimmed})
		}
		if len(lines) == mostRows {
			break
		}
	}
	lines = d.cutHeading(lines)
	for _, line := range lines {
		if len(d.rows) > 0 && isRemark(line.trimmed) {
			continue
		}
		if len(d.rows) > 0 && isCaption(line.trimmed) {
			d.footer = line.trimmed
			break
		}
		d.rows = append(d.rows, line.raw)
		d.span = line.number - lines[0].number + 1
	}
	return d
}

// cutHeading notes the heading, and returns the lines below it.
func (d *drawing) cutHeading(lines []numberedLine) []numberedLine {
	var banner []byte // a line such as ##### that stands above a caption, and again below it
	for len(lines) > 0 {
		line, rest := lines[0].trimmed, lines[1:]
		taken := 1
		switch {
		case isApgcode(line), bytes.Contains(line, []byte("$")) && isBareRLE([][]byte{line}), coordinateColumns(line) != nil:
			return lines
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

// cutSize notes the size that the first line or two give, and returns how many lines that was.
func (d *drawing) cutSize(lines []numberedLine) (taken int) {
	size := parseSizeLine(lines[0].trimmed)
	if d.size != nil || size == nil || len(lines) == 1 {
		return 0
	}
	taken = 1
	second := parseSizeLine(lines[1].trimmed)
	if len(size) == 1 && len(second) == 1 && len(lines) > 2 && (!isBinary(lines[1].trimmed) || len(lines[1].trimmed) != len(lines[2].trimmed)) {
		size = append(size, second[0])
		taken = 2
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

// isGrid reports whether the rows are 0 and 1, or the fields of a spreadsheet.
func (d *drawing) isGrid() bool {
	rows := d.tableRows()
	if len(rows) == 0 {
		return false
	}
	var splitter rowSplitter
	var values, others, single int
	separated := false
	for _, row := range rows {
		fields := splitter.split(row)
		v, o := countCells(fields)
		values, others = values+v, others+o
		if values > 1 && others == o && len(fields) > 0 && isEllipsis(fields[0]) {
			return true // The reader names this fault.
		}
		separated = separated || bytes.ContainsAny(bytes.TrimSpace(row), separators)
		for _, field := range fields {
			if c, size := utf8.DecodeRune(field); size == len(field) && isSymbol(c) {
				single++
			}
		}
	}
	symbols := symbolsOf(d.rows...)
	switch {
	case separated, len(symbols) == 0:
		return values > 0 || 2*single >= others
	case len(symbols) == 1: // Among blanks, as in " 1" above "1 1", one digit is a picture.
		differs := func(row []byte) bool {
			return !bytes.Equal(bytes.TrimRight(row, blanks), bytes.TrimRight(rows[0], blanks))
		}
		hasBlank := func(row []byte) bool { return bytes.Contains(bytes.TrimRight(row, blanks), []byte(" ")) }
		isPicture := slices.ContainsFunc(rows, differs) && slices.ContainsFunc(rows, hasBlank)
		return values > 0 && !isPicture
	case len(symbols) == 2:
		return isBinary([]byte(string(symbols))) || others == 0
	}
	return values > 0 && values >= others
}

// tableRows returns the rows that could be those of a grid, in which any line that starts
// with # is a comment. Each is cut to the length that is enough to judge it.
func (d *drawing) tableRows() (rows [][]byte) {
	for _, row := range d.rows[:min(len(d.rows), sampleLines)] {
		trimmed := bytes.TrimSpace(row)
		if !isComment(trimmed) || bytes.ContainsAny(trimmed, separators) {
			rows = append(rows, row[:min(len(row), peekSize)])
		}
	}
	return rows
}

// isPicture reports whether the first row is drawn with symbols. A fault further down is for the reader to name.
func (d *drawing) isPicture(chosen string) bool {
	if len(d.rows) == 0 || d.commented {
		return d.commented
	}
	var usual, others, unfit int
	for _, c := range string(bytes.TrimSpace(d.rows[0])) {
		switch {
		case isUsualSymbol(c), strings.ContainsRune(chosen, c):
			usual++
		case isSymbol(c):
			others++
		default:
			unfit++
		}
	}
	if len(d.rows) == 1 && d.captions > 0 && only(d.rows[0], blanks+dots) { // Prose may have a line of dots.
		return false
	}
	return usual > 2*(others+unfit) || len(d.rows) > 1 && (chosen != "" || unfit == 0 && len(symbolsOf(d.rows[0])) <= 2)
}
