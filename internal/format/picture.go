package format

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"
)

// pictureReader reads rows of two symbols. Plaintext is such a picture, of . and O.
type pictureReader struct {
	*reader
	layout      cellLayout
	blankIsDead bool // so a row's indentation is cells
	shift       int  // the blanks before the first column, if blankIsDead and a cell takes two characters
	wideBlanks  bool // the live cell is an emoji, which is as wide as the two blanks of a dead cell
	status      *statusLine

	rows       int    // lines of cells so far
	lastRow    []byte // its start, to tell a caption from a row with a typo
	indent     int    // of the first row
	top        int    // blank lines between the comments and the first row
	ragged     bool
	blankLines int // since the last row
	gaps       int // places where blank lines lie between rows
	hasFooter  bool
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
	isPadded := !p.ragged && !d.commented && len(r.legend.dead) > 0
	isDoubleSpaced := p.gaps == p.rows-1 && p.rows > 2 && (!d.commented || p.top > 0)
	if p.gaps > 0 && (isDoubleSpaced || isPadded && !p.blankIsDead) {
		r.warn("each blank line between the rows is read as a row of dead cells: remove them if they are only spacing")
	}
	if err := r.checkSize(p.ragged || p.blankIsDead, p.blankIsDead); err != nil {
		return err
	}
	return p.checkStatus()
}

// cellsOf returns the part of a line that is cells.
func (p *pictureReader) cellsOf(line []byte) []byte {
	switch {
	case p.wideBlanks:
		return bytes.ReplaceAll(line, []byte("  "), []byte(" "))
	case p.blankIsDead:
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
		p.top = p.blankLines
	} else if p.blankLines > 0 {
		p.gaps++
	}
	row := p.cellsOf(line)
	p.y += int64(p.blankLines) * p.rowsPerLine()
	p.blankLines = 0
	switch p.layout {
	case counted:
		err = p.readPlaintextRow(row, 'O')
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
