package format

import (
	"bytes"
	"slices"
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

// chooseLayout looks at the first rows. The reader refuses a later row that does not fit its choice.
func (p *pictureReader) chooseLayout(d *drawing) {
	symbols := symbolsOf(d.rows...)
	drawn := []byte(string(symbols))
	switch {
	case len(symbols) == 0:
		return
	case d.commented && bytes.ContainsAny(drawn, decimal[1:]) && bytes.ContainsAny(drawn, plaintextMarks) && p.legend.chosen == "":
		p.layout = counted // Digits among the marks of plaintext are counts.
		return
	case isBraille(symbols[0]):
		p.layout, p.blankIsDead = braille, true
		return
	case only(drawn, "▀▄█") && (!only(drawn, "█") || p.status != nil && p.status.height != int64(d.span)):
		// Full blocks alone are one cell each, unless the status line of life run gives another height.
		p.layout, p.blankIsDead = halfBlocks, true
		return
	case len(symbols) == 2:
		p.legend.learnPair(symbols[0], symbols[1])
	}
	// A blank is the dead cell only if no other symbol could be. Otherwise it is spacing or indentation.
	allLive := !slices.ContainsFunc(symbols, func(c rune) bool { return weight(c) < darkWeight })
	isSpaced := all(d.rows, hasBlankBetweenSymbols) && !all(d.rows, isOneWord)
	p.blankIsDead = len(symbols) == 1 && hasBlankCells(d.rows) || len(symbols) > 1 && allLive && !isSpaced && !all(d.rows, isOneWord)
	p.shift = indentOf(d.rows[0]) % 2
	switch {
	case p.blankIsDead && symbols[0] >= firstEmoji && all(d.rows, hasPairedBlanks):
		p.wideBlanks = true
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
	// Nobody doubles the symbols of plaintext.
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
	sides := []int64{int64(d.span), int64(width)}
	return d.size != nil && slices.Min(sides) == slices.Min(d.size) && slices.Max(sides) == slices.Max(d.size)
}

func all(rows [][]byte, holds func([]byte) bool) bool {
	return !slices.ContainsFunc(rows, func(row []byte) bool { return !holds(row) })
}

func indentOf(row []byte) int { return len(row) - len(bytes.TrimLeft(row, blanks)) }

func isOneWord(row []byte) bool { return !bytes.ContainsAny(bytes.TrimSpace(row), blanks) }

// firstEmoji starts the blocks of Unicode with ⬛ and 🟩, which terminals draw two columns wide.
const firstEmoji = '\u2b00'

// hasPairedBlanks reports whether every run of blanks inside a row has an even length.
func hasPairedBlanks(row []byte) bool {
	row = bytes.TrimRight(row, " ")
	return bytes.Count(row, []byte(" ")) == 2*bytes.Count(row, []byte("  "))
}

// hasBlankBetweenSymbols reports whether no two symbols of a row touch, as in ". O .".
func hasBlankBetweenSymbols(row []byte) bool {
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

// hasEvenRuns reports whether a row is made of pairs of equal characters, as in "..##..".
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
