package format

import (
	"bytes"
	"slices"
	"strings"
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
	headingLines int // the number of the heading's last line
	captions     int // how many lines of the heading are words without a comment's mark
	lastCaption  []byte
	commented    bool    // the heading has a comment that starts with !, as in plaintext
	size         []int64 // one or two sides, or nil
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
		case len(line) == 0, len(trimmed) == 0 && bytes.IndexByte(line, '\t') < 0: // A line of tabs is a spreadsheet's dead row.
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

// isGrid reports whether the rows are 0 and 1, or the fields of a spreadsheet.
func (d *drawing) isGrid() bool {
	rows := d.tableRows()
	if len(rows) == 0 {
		return false
	}
	var splitter rowSplitter
	var values, others int // fields that are 0 or 1 in some spelling, and fields that are neither that nor empty
	single := 0            // fields of one symbol, such as the x that marks a cell in a spreadsheet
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
	// Unusual symbols need a second row as evidence, since any short word is a row of them.
	isMostlyUsual := usual > 2*(others+unfit)
	hasTwoSymbols := unfit == 0 && len(symbolsOf(d.rows[0])) <= 2
	return isMostlyUsual || len(d.rows) > 1 && (chosen != "" || hasTwoSymbols)
}
