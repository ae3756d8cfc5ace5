package format

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

func binaryDigits(b []byte) int { return bytes.Count(b, []byte("0")) + bytes.Count(b, []byte("1")) }

// countCells returns how many fields hold 0 or 1, and how many hold something else.
func countCells(fields [][]byte) (cells, others int) {
	for _, field := range fields {
		if _, ok := parseCell(field); ok {
			cells++
		} else if len(field) > 0 {
			others++
		}
	}
	return cells, others
}

// hasErrorValue reports whether a row that looks like a comment starts with a value such as #REF!.
func hasErrorValue(line []byte) bool {
	if !bytes.ContainsAny(line, separators) {
		return false
	}
	fields := new(rowSplitter).split(line[:min(len(line), peekSize)])
	cells, others := countCells(fields)
	return line[0] == '#' && cells > 0 && others == 1 && len(fields[0]) > 1 && !bytes.ContainsAny(fields[0], blanks)
}

// gridReader reads a grid and tracks its shape. Only at the end is it known whether
// empty fields are dead cells, or padding around a table of 0 and 1.
type gridReader struct {
	*reader
	columns     int64     // fields in the first row
	first, last geom.Cell // the corners of the fields that are not empty
	values      bool      // a field that is not empty has been seen
	zeros       bool      // dead cells are spelled out
	separated   bool      // rows use one of the separators, so a field can be empty
	uneven      error     // the error for the first row of another length
	blankLine   int       // the number of the first blank line since the last row
	blanks      int64     // how many blank lines there have been since the last row
	titleCells  int       // fields in the last title, if one of them was 0 or 1
	numbers     bool      // the cells are 0 and 1, and not symbols such as x
	typicalRow  []byte    // one of the first rows, to tell a caption from a faulty row
	hasFooter   bool
}

func readGrid(r *reader) error {
	g := gridReader{reader: r}
	var splitter rowSplitter
	d := &r.sample.drawing
	for _, row := range d.tableRows() {
		cells, _ := countCells(splitter.split(row))
		g.numbers = g.numbers || cells > 0
		g.typicalRow = append(g.typicalRow[:0], bytes.TrimSpace(row)...)
	}
	if cells, others := countCells(splitter.split(d.lastCaption)); cells > 0 && bytes.ContainsAny(d.lastCaption, separators) {
		g.titleCells = cells + others
	}
	r.readHeading(d.headingLines)
	fieldMemory := reservation{budget: r.treeMemory.budget}
	for line := range r.lines() {
		var err error
		if style, ok := g.plainStyle(line); ok {
			err = g.readPlainRow(line, style)
		} else {
			err = fieldMemory.growTo(int64(len(line)) * fieldBytes)
			if err == nil {
				err = g.readLine(line, splitter.split(line))
			}
		}
		if err != nil {
			return err
		}
	}
	// A spreadsheet may leave off the empty fields at the end of a row, but never a value.
	if g.uneven != nil && (g.zeros || !g.separated) {
		return g.uneven
	}
	r.frame = frame{width: g.columns, height: r.y}
	if g.zeros { // Dead cells are spelled out, so empty fields around the values are only padding.
		r.frame = frame{width: g.last.X - g.first.X + 1, height: g.last.Y - g.first.Y + 1}
		tree, err := r.build()
		if err != nil {
			return err
		}
		r.tree = tree.Move(big.NewInt(-g.first.X), big.NewInt(-g.first.Y))
	}
	const mostPairs = 4 // of 0 and 1 that differ
	if len(d.size) == 2 && r.frame.width == 2 && r.frame.height <= mostPairs && g.numbers {
		r.warn("the first line is taken for the size of a grid; if all the lines are coordinates, add the first line x,y")
	}
	return r.checkSize(!g.zeros, false)
}

// plainStyle returns the style of a row that is nothing but a digit for each
// column, and tells nothing new about the grid's shape. In a large grid nearly all are.
func (g *gridReader) plainStyle(line []byte) (style rowStyle, ok bool) {
	if !g.values || !g.numbers || g.hasFooter || g.legend.chosen != "" || g.blanks > 0 || g.first.X > 0 || g.last.X != g.columns-1 || int64(binaryDigits(line)) != g.columns {
		return style, false
	}
	style = rowStyle{dead: '0', live: '1'}
	if int64(len(line)) == g.columns {
		return style, true
	}
	if int64(len(line)) != 2*g.columns-1 || strings.IndexByte(separators+" ", line[1]) < 0 {
		return style, false
	}
	for i := 1; i < len(line); i += 2 {
		if line[i] != line[1] {
			return style, false
		}
	}
	style.betweenCells = string(line[1:2])
	return style, true
}

func (g *gridReader) readPlainRow(line []byte, style rowStyle) error {
	g.zeros = g.zeros || bytes.Contains(line, []byte("0"))
	g.separated = g.separated || strings.ContainsAny(style.betweenCells, separators)
	used, err := g.readSpelled(line, style)
	if err == nil && used < len(line) { // no separator follows the last cell
		err = g.run(1, line[used] == '1')
	}
	g.last.Y = g.y
	if err != nil {
		return err
	}
	return g.down(1)
}

func (g *gridReader) readLine(line []byte, fields [][]byte) error {
	trimmed := bytes.TrimSpace(line)
	switch {
	case len(fields) > maxColumns:
		return tooLarge("a row has over %d columns", maxColumns)
	case len(fields) == 0:
		g.blanks++
		if g.blanks == 1 {
			g.blankLine = g.line
		}
	case isRemark(trimmed) && !hasErrorValue(trimmed), g.numbers && isComment(trimmed) && !bytes.ContainsAny(trimmed, separators) && !g.isMistypedRow(trimmed):
		g.readWords(trimmed)
	case g.values && isFooter(trimmed, fields) && !isRowWithNote(trimmed, g.typicalRow):
		g.hasFooter = true
		g.readWords(trimmed)
	case g.hasFooter:
		return errRowsAfterWords
	default:
		g.separated = g.separated || bytes.ContainsAny(line, separators)
		return g.readRow(fields)
	}
	return nil
}

// isMistypedRow reports whether a line that starts with # is as long as a row, and has nothing but # and cells.
func (g *gridReader) isMistypedRow(line []byte) bool {
	return len(line) == len(g.typicalRow) && only(line, "#01 ")
}

// isFooter reports whether a line below a grid is words. Words in several fields are a row with faults.
func isFooter(line []byte, fields [][]byte) bool {
	cells, others := countCells(fields)
	_, startsWithCell := parseCell(fields[0])
	return !startsWithCell && (cells+others == 1 || !bytes.ContainsAny(line, separators)) && isCaption(line)
}

func (g *gridReader) readRow(fields [][]byte) error {
	end := len(fields)
	for end > 0 && len(fields[end-1]) == 0 {
		end--
	}
	if end == 0 { // a dead row, or padding
		g.columns = max(g.columns, int64(len(fields)))
		return g.down(1)
	}
	if g.values && g.blanks > 0 {
		if g.columns > 1 || g.zeros {
			return atLine(g.blankLine, errors.New("a blank line lies between the rows of a grid: remove it, or write a dead row as zeros"))
		}
		g.y += g.blanks // that is how a spreadsheet saves the empty fields of one column
	}
	g.blanks = 0
	if err := g.readCells(fields[:end]); err != nil {
		return err
	}
	start := int64(slices.IndexFunc(fields, func(field []byte) bool { return len(field) > 0 }))
	if !g.values {
		g.values = true
		g.first = geom.Cell{X: start, Y: g.y}
		g.last.X = g.x - 1
		g.columns = int64(len(fields))
		if g.titleCells == end {
			g.warn("the line above the grid is taken for a title, though it looks like a row with a fault")
		}
	}
	if length := int64(len(fields)); length != g.columns && g.x-1 != g.last.X && g.uneven == nil {
		g.uneven = atLine(g.line, ragged(g.y-g.first.Y, length, g.columns))
	}
	g.first.X = min(g.first.X, start)
	g.last = geom.Cell{X: max(g.last.X, g.x-1), Y: g.y}
	g.columns = max(g.columns, g.x)
	return g.down(1)
}

func (g *gridReader) readCells(fields [][]byte) error {
	for _, field := range fields {
		if len(field) == 0 {
			g.x++
			continue
		}
		if err := g.readValue(field, g.numbers); err != nil {
			return fmt.Errorf("%w%s", err, g.numberAdvice(fields, field))
		}
		alive, ok := parseCell(field)
		g.zeros = g.zeros || ok && !alive || len(g.legend.dead) > 0
	}
	return nil
}

// numberAdvice returns advice for a field that holds a whole number other than 0 and 1.
func (g *gridReader) numberAdvice(fields [][]byte, field []byte) string {
	switch _, err := strconv.Atoi(string(field)); {
	case err != nil:
		return ""
	case g.hasStates():
		return "; to give states, write a matrix in brackets, as in [[0,1,2]]"
	case len(fields) == 2:
		return "; if these are coordinates, add the first line x,y or #Life 1.06"
	case string(field) == "2":
		return "; if the rows or columns are numbered, save it without the numbers"
	}
	return ""
}

func writeGrid(w *writer, p pattern.Pattern) error {
	defer w.WriteByte('\n')
	return rowStyle{'0', '1', "", "\n"}.write(w, p, w.windowOr(matrixRect(p)))
}

func writeCSV(w *writer, p pattern.Pattern) error {
	defer w.WriteByte('\n')
	return rowStyle{'0', '1', ",", "\n"}.write(w, p, w.windowOr(matrixRect(p)))
}
