package format

import (
	"bufio"
	"bytes"
	"errors"
	"math/big"
	"slices"
	"unicode"

	"github.com/boundless-life/life/internal/pattern"
)

// gridFields splits a row into its values, without quotes and spaces, reusing fields.
func gridFields(line []byte, fields [][]byte) [][]byte {
	const padding = blanks + `"'`
	split := bytes.FieldsSeq(line)
	for _, separator := range []byte(";,\t") {
		if bytes.IndexByte(line, separator) >= 0 {
			split = bytes.SplitSeq(line, []byte{separator})
			break
		}
	}
	fields = fields[:0]
	filled, last := 0, []byte(nil)
	for field := range split {
		if len(field) != 1 || !isDigit(field[0]) {
			field = bytes.Trim(field, padding)
		}
		if fields = append(fields, field); len(field) > 0 {
			filled, last = filled+1, field
		}
	}
	if _, isCell := parseCell(last); filled != 1 || isCell || 2*binaryDigits(last) < len(last) {
		return fields
	}
	fields = fields[:0] // the digits are adjacent
	for i := range last {
		fields = append(fields, last[i:i+1])
	}
	return fields
}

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

// isTitle tells words above a grid from a first row that has a fault, which must not be passed over.
func isTitle(line []byte) bool {
	fields := gridFields(line, nil)
	cells, others := countCells(fields)
	if others == 0 {
		return false
	}
	_, startsWithCell := parseCell(fields[0])
	return bytes.ContainsFunc(line, unicode.IsLetter) && !startsWithCell && cells <= others
}

func isGrid(lines [][]byte) bool {
	titles := 0
	for _, line := range lines {
		if cells, others := countCells(gridFields(line, nil)); isTitle(line) {
			titles++
		} else if cells+others > 0 {
			return titles <= maxTitles && (cells > others || titles == 0 && cells > 0)
		}
	}
	return titles == 0
}

// gridReader follows the shape of a grid, whose empty fields are dead cells or only padding.
type gridReader struct {
	*reader
	columns     int64        // fields in the first row
	first, last pattern.Cell // the corners of the fields that are not empty
	values      bool         // there is such a field
	zeros       bool         // dead cells are spelled out
	blankLine   int          // the first since the last row
	blanks      int64
}

func readGrid(r *reader) error {
	r.readRemarks()
	g := gridReader{reader: r}
	var fields [][]byte
	for line := range r.lines() {
		fields = gridFields(line, fields)
		switch {
		case len(fields) == 0:
			if g.blanks++; g.blanks == 1 {
				g.blankLine = r.line
			}
		case !g.values && (isTitle(line) || line[0] == '#'):
			r.comment(bytes.Trim(line, blanks+`",;#`))
			r.y, g.columns = 0, 0
		default:
			if err := g.readRow(fields); err != nil {
				return err
			}
		}
	}
	r.frame = frame{width: g.columns, height: r.y}
	if g.zeros { // then empty fields around the values are padding
		r.frame = frame{width: g.last.X - g.first.X + 1, height: g.last.Y - g.first.Y + 1}
		r.tree = r.canvas.Pattern().Move(big.NewInt(-g.first.X), big.NewInt(-g.first.Y))
	}
	return nil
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
	for x, field := range fields[:end] {
		alive, ok := parseCell(field)
		if !ok && len(field) > 0 {
			return badCell(g.y, int64(x), field)
		}
		g.zeros = g.zeros || ok && !alive
		if err := g.run(1, alive); err != nil {
			return err
		}
	}
	start := int64(slices.IndexFunc(fields, func(field []byte) bool { return len(field) > 0 }))
	if !g.values {
		g.values, g.first, g.last.X, g.columns = true, pattern.Cell{X: start, Y: g.y}, g.x-1, int64(len(fields))
	}
	// A spreadsheet may leave off the empty fields at the end of a row, but never a value.
	if length := int64(len(fields)); length != g.columns && g.x-1 != g.last.X && g.zeros {
		return ragged(g.y-g.first.Y, length, g.columns)
	}
	g.first.X, g.last = min(g.first.X, start), pattern.Cell{X: max(g.last.X, g.x-1), Y: g.y}
	g.columns = max(g.columns, g.x)
	return g.down(1)
}

func writeGrid(w *bufio.Writer, p pattern.Pattern, _ WriteOptions) error {
	defer w.WriteByte('\n')
	return rowStyle{'0', '1', "", "\n"}.write(w, p, board(p))
}

func writeCSV(w *bufio.Writer, p pattern.Pattern, _ WriteOptions) error {
	defer w.WriteByte('\n')
	return rowStyle{'0', '1', ",", "\n"}.write(w, p, board(p))
}
