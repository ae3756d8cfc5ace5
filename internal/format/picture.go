package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A cellLayout is how the characters of a picture stand for its cells.
type cellLayout int

const (
	adjacent   cellLayout = iota // .O.
	counted                      // 2.3O, as dblife writes plaintext
	spaced                       // . O .
	doubled                      // ..##..
	halfBlocks                   // ▀▄█, two rows on a line
	braille                      // ⠠⠵, four rows on a line and two cells to a character
)

// pictureReader reads rows of two symbols. Plaintext is such a picture, of . and O.
type pictureReader struct {
	*reader
	layout      cellLayout
	blankIsDead bool // so a row's indentation is cells
	shift       int  // the blanks before the first column, if blankIsDead and a cell takes two characters
	status      *statusLine

	rows       int    // lines of cells so far
	lastRow    []byte // its start, to tell a caption from a row with a typo
	indent     int    // of the first row
	ragged     bool
	blankLines int // since the last row
	gaps       int // places where blank lines lie between rows
	hasFooter  bool
}

// A statusLine is the line below the picture that the command draws in a terminal.
type statusLine struct{ population, width, height int64 }

func parseStatusLine(line []byte) *statusLine {
	var s statusLine
	var generation string
	text := strings.ReplaceAll(string(line), ",", "")
	_, err := fmt.Sscanf(text, "generation %s population %d size %d × %d", &generation, &s.population, &s.width, &s.height)
	if err != nil {
		return nil
	}
	return &s
}

func readPicture(r *reader) error {
	d := &r.sample.drawing
	p := pictureReader{reader: r, status: parseStatusLine(d.footer)}
	p.chooseLayout(d)
	r.readHeading(d.headingLines)
	for line := range r.lines() {
		if err := p.readLine(line, d.commented); err != nil {
			return err
		}
	}
	// A program that pads its rows with dead cells would have written a dead row in the same way.
	if p.gaps > 0 && !p.blankIsDead && (p.gaps == p.rows-1 && p.rows > 2 || !p.ragged && !d.commented && len(r.legend.dead) > 0) {
		r.warn("each blank line between the rows is read as a row of dead cells: remove them if they are only spacing")
	}
	if err := r.checkSize(p.ragged || p.blankIsDead, p.blankIsDead); err != nil {
		return err
	}
	return p.checkStatus()
}

// chooseLayout looks at the first rows. The reader refuses a later row that does not fit its choice.
func (p *pictureReader) chooseLayout(d *drawing) {
	symbols := symbolsOf(d.rows...)
	drawn := []byte(string(symbols))
	switch {
	case len(symbols) == 0:
		return
	case d.commented && bytes.ContainsAny(drawn, decimal[1:]) && bytes.ContainsAny(drawn, plaintextMarks) && p.legend.chosen == "":
		p.layout = counted
		return
	case isBraille(symbols[0]):
		p.layout, p.blankIsDead = braille, true
		return
	case only(drawn, "▀▄█") && (!only(drawn, "█") || p.status != nil && p.status.height != int64(d.span)):
		p.layout, p.blankIsDead = halfBlocks, true
		return
	case len(symbols) == 2:
		p.legend.learnPair(symbols[0], symbols[1])
	}
	allLive := !slices.ContainsFunc(symbols, func(c rune) bool { return weight(c) < darkWeight })
	isSpaced := all(d.rows, hasNoNeighbors) && !all(d.rows, isOneWord)
	p.blankIsDead = len(symbols) == 1 && hasBlankCells(d.rows) || len(symbols) > 1 && allLive && !isSpaced && !all(d.rows, isOneWord)
	p.shift = indentOf(d.rows[0]) % 2
	switch {
	case isSpaced && !p.blankIsDead:
		p.layout = spaced
	case isSpaced && all(d.rows, p.hasEmptyOddColumns) && !p.sizeFits(d):
		p.layout = spaced
		if allLive && d.size == nil {
			p.warn("every second column is blank, and is taken for spacing: write the dead cells as dots to keep it")
		}
	default:
		p.chooseDoubling(d, drawn)
	}
}

// chooseDoubling decides whether a cell takes two characters. That is possible if every run of a
// symbol has an even length, but so has every run in a picture of blocks, such as the beacon.
func (p *pictureReader) chooseDoubling(d *drawing, symbols []byte) {
	if !all(d.rows, p.hasEvenRuns) || only(symbols, ".O*") && !p.blankIsDead || p.sizeFits(d) {
		return
	}
	isShaded := only(symbols, "█▓▒░"+dots) && !only(symbols, dots) // Programs double these to make the cells square.
	mayBeBlocks := len(d.rows) == 1 || isMadeOfBlocks(d.rows)
	if !isShaded && mayBeBlocks && d.size == nil {
		return
	}
	p.layout = doubled
	if (!isShaded || mayBeBlocks && len(d.rows) > 1) && d.size == nil && p.status == nil {
		p.warn("two characters are taken for one cell: if each is a cell, put a line with the number of rows and columns above the picture")
	}
}

// sizeFits reports whether the size line fits the rows at one character to a cell.
func (p *pictureReader) sizeFits(d *drawing) bool {
	width := 0
	for _, row := range d.rows {
		width = max(width, utf8.RuneCount(p.cellsOf(row)))
	}
	f := []int64{int64(d.span), int64(width)}
	return d.size != nil && slices.Min(f) == slices.Min(d.size) && slices.Max(f) == slices.Max(d.size)
}

func all(rows [][]byte, holds func([]byte) bool) bool {
	return !slices.ContainsFunc(rows, func(row []byte) bool { return !holds(row) })
}

func indentOf(row []byte) int { return len(row) - len(bytes.TrimLeft(row, blanks)) }

func isOneWord(row []byte) bool { return !bytes.ContainsAny(bytes.TrimSpace(row), blanks) }

func hasNoNeighbors(row []byte) bool {
	for word := range bytes.FieldsSeq(row) {
		if _, size := utf8.DecodeRune(word); size < len(word) {
			return false
		}
	}
	return true
}

// hasBlankCells reports whether the rows have blanks other than an indentation that they share.
func hasBlankCells(rows [][]byte) bool {
	indent := indentOf(rows[0])
	hasMargins := indent > 0 && bytes.HasSuffix(rows[0], []byte(" ")) && !only(rows[0], blanks+dots)
	return hasMargins || !all(rows, func(row []byte) bool { return isOneWord(row) && indentOf(row) == indent })
}

func (p *pictureReader) hasEmptyOddColumns(row []byte) bool {
	for column, c := range bytes.Runes(row) {
		if c != ' ' && column%2 != p.shift {
			return false
		}
	}
	return true
}

func (p *pictureReader) hasEvenRuns(row []byte) bool {
	row = bytes.TrimRight(p.cellsOf(row), blanks)
	if p.blankIsDead {
		row = row[min(p.shift, indentOf(row)):]
	}
	for pair := range slices.Chunk(bytes.Runes(row), 2) {
		if len(pair) < 2 || pair[0] != pair[1] {
			return false
		}
	}
	return true
}

// isMadeOfBlocks reports whether each live cell has another above or below it.
func isMadeOfBlocks(rows [][]byte) bool {
	lines := make([][]rune, len(rows)+2)
	for y, row := range rows {
		lines[y+1] = bytes.Runes(row)
	}
	for y := range rows {
		above, below := lines[y], lines[y+2]
		for x, c := range lines[y+1] {
			if weight(c) >= darkWeight && (x >= len(above) || above[x] != c) && (x >= len(below) || below[x] != c) {
				return false
			}
		}
	}
	return true
}

// cellsOf returns the part of a line that is cells.
func (p *pictureReader) cellsOf(line []byte) []byte {
	if p.blankIsDead {
		return line
	}
	return bytes.Trim(line, blanks)
}

func (p *pictureReader) readLine(line []byte, commented bool) error {
	trimmed := bytes.Trim(line, blanks)
	switch {
	case len(trimmed) == 0:
		if p.rows > 0 || commented {
			p.blankLines++
		}
	case p.isPlainRow(trimmed) && !p.hasFooter:
		return p.readRow(line)
	case isRemark(trimmed) && (trimmed[0] == '!' || !resembles(trimmed, p.lastRow)):
		p.readWords(line)
	case p.rows > 0 && p.layout != counted && isCaption(trimmed) && !resembles(trimmed, p.lastRow):
		p.hasFooter = true
		if parseStatusLine(trimmed) == nil {
			p.readWords(line)
		}
	case p.hasFooter:
		return errRowsAfterWords
	default:
		return p.readRow(line)
	}
	return nil
}

// isPlainRow is a quick test that spares most rows of a large picture the search for words.
func (p *pictureReader) isPlainRow(row []byte) bool {
	return len(p.legend.dead) > 0 && len(p.legend.live) > 0 &&
		bytes.Count(row, []byte(string(p.legend.dead[0])))+bytes.Count(row, []byte(string(p.legend.live[0]))) == len(row)
}

func (p *pictureReader) readRow(line []byte) (err error) {
	if p.rows == 0 {
		p.indent = indentOf(line)
	} else if p.blankLines > 0 {
		p.gaps++
	}
	row := p.cellsOf(line)
	p.y += int64(p.blankLines) * p.rowsPerLine()
	p.blankLines = 0
	switch p.layout {
	case counted:
		err = p.readPlaintextRow(row)
	case halfBlocks, braille:
		err = p.readGlyphs(row)
	case adjacent, spaced, doubled:
		err = p.readSymbols(row)
	}
	if err != nil {
		return err
	}
	if p.rows > 0 && p.x != p.frame.width {
		p.ragged = true
		if !p.blankIsDead && indentOf(line) != p.indent {
			return errors.New("the rows are not all indented alike: write each dead cell in the same way")
		}
		if !p.blankIsDead && p.layout == spaced {
			return ragged(p.y, p.x, p.frame.width)
		}
	}
	p.rows++
	p.lastRow = append(p.lastRow[:0], bytes.TrimSpace(row[:min(len(row), peekSize)])...)
	p.frame = frame{width: max(p.frame.width, p.x), height: p.y + 1}
	return p.down(1)
}

func (p *pictureReader) readSymbols(row []byte) error {
	if p.blankIsDead && p.layout != adjacent {
		row = row[min(p.shift, indentOf(row)):]
	}
	for len(row) > 0 {
		if dead, live := p.legend.dead, p.legend.live; p.layout == adjacent && len(dead) > 0 && len(live) > 0 && dead[0]|live[0] < utf8.RuneSelf {
			used, err := p.readSpelled(row, rowStyle{dead: byte(dead[0]), live: byte(live[0])})
			if err != nil || used == len(row) {
				return err
			}
			row = row[used:]
		}
		symbol, rest, err := p.cutCell(row)
		if err != nil {
			return err
		}
		if err := p.readSymbol(symbol); err != nil {
			return err
		}
		row = rest
	}
	return nil
}

// cutCell takes the characters of one cell from the start of a row.
func (p *pictureReader) cutCell(row []byte) (symbol rune, rest []byte, err error) {
	symbol, size := utf8.DecodeRune(row)
	rest = row[size:]
	second := " "
	switch {
	case p.layout == adjacent, len(rest) == 0 && (p.layout == spaced || symbol == ' '):
		return symbol, rest, nil
	case p.layout == doubled:
		second = string(symbol)
	case !p.blankIsDead:
		return symbol, bytes.TrimLeft(rest, blanks), nil
	}
	rest, found := bytes.CutPrefix(rest, []byte(second))
	if !found {
		err = fmt.Errorf("each cell takes two characters in the first rows, but column %d does not", p.x)
	}
	return symbol, rest, err
}

func isBraille(c rune) bool { return c&^0xff == '\u2800' }

func (p *pictureReader) rowsPerLine() int64 {
	switch p.layout { //nolint:exhaustive // The other layouts have a line for each row.
	case halfBlocks:
		return 2
	case braille:
		return 4
	}
	return 1
}

// readGlyphs reads a line of half blocks or braille, and leaves the cursor at the end of its last row.
func (p *pictureReader) readGlyphs(line []byte) error {
	// These are the bits of a glyph's number, by row and column.
	cellBits := [][]int{{1}, {2}}
	if p.layout == braille {
		cellBits = [][]int{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	}
	for y, row := range cellBits {
		p.x, p.y = 0, p.y+int64(min(y, 1))
		for _, c := range string(line) {
			glyph := slices.Index([]rune(" ▀▄█"), c)
			if p.layout == braille && isBraille(c) {
				glyph = int(c & 0xff)
			} else if glyph < 0 || p.layout == braille && glyph > 0 {
				return fmt.Errorf("unexpected character %q in a picture of half blocks or braille", c)
			}
			for _, bit := range row {
				if err := p.run(1, glyph&bit != 0); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// checkStatus compares the cells with the status line, since the command draws a large pattern zoomed out.
func (p *pictureReader) checkStatus() (err error) {
	if p.status == nil {
		if p.layout == braille {
			p.warn("each dot is read as one cell, but a picture in braille may be zoomed out")
		}
		return nil
	}
	p.tree, err = p.build()
	if err != nil {
		return err
	}
	box := p.tree.Bounds()
	if found := (statusLine{p.tree.Population().Int64(), box.Width.Int64(), box.Height.Int64()}); found != *p.status {
		return syntaxError(fmt.Errorf("the picture shows %d cells in %d×%d, which is not what the line below it says: it is zoomed out or incomplete, so copy the pattern as RLE",
			found.population, found.width, found.height))
	}
	return nil
}
