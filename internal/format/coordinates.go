package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Live cells can be listed as Life 1.06, as pairs such as (3, 4) or {x: 3, y: 4}, or as a table whose header names the columns.

var errBarePairs = errors.New("pairs of numbers could be coordinates or the rows of a matrix: " +
	"for coordinates, add the first line x,y or #Life 1.06, or write each as (x, y), and leave out any size or count")

// axisOf returns "x" or "y" for a name of that axis, and "" for any other word.
func axisOf(name []byte) string {
	switch string(bytes.ToLower(name)) {
	case "x", "col", "column":
		return "x"
	case "y", "row":
		return "y"
	}
	return ""
}

// coordinateColumns returns the fields of a header such as "x,y" or "row col", with
// each axis as "x" or "y". It returns nil if the line does not name both axes.
func coordinateColumns(line []byte) (columns []string) {
	const longest = 80
	if len(line) > longest || !bytes.ContainsAny(line, "yYrR") {
		return nil
	}
	var xs, ys int
	for _, field := range new(rowSplitter).split(bytes.ToLower(bytes.TrimLeft(line, "# "))) {
		name := cmp.Or(axisOf(field), string(field))
		switch name {
		case "x":
			xs++
		case "y":
			ys++
		}
		columns = append(columns, name)
	}
	// Words with blanks between them are more likely a caption than a header with further columns.
	if xs != 1 || ys != 1 || len(columns) > 2 && !bytes.ContainsAny(line, separators) {
		return nil
	}
	return columns
}

// readCoordinateTable reads a header that names x and y, and then a line for each live cell.
func readCoordinateTable(r *reader) error {
	r.allowAnyOrder()
	r.keepPosition()
	var splitter rowSplitter
	var order string
	var numbered bool // the first column has no name, and numbers the rows
	for line := range r.lines() {
		line = bytes.TrimSpace(line)
		switch {
		case order == "" && len(line) > 0:
			columns := coordinateColumns(line)
			numbered = columns[0] == ""
			order = strings.Join(columns, "")
			if len(order) > len("xy") {
				return errors.New("a table of coordinates must have only the columns x and y, with a row for each live cell")
			}
		case only(line, `" `+separators):
		case line[0] == '#' && (!bytes.ContainsAny(line, separators) || bytes.HasPrefix(line, []byte("# "))): // #REF! is a spreadsheet's error.
			r.readWords(line)
		default:
			fields := splitter.split(line[:min(len(line), peekSize)])
			if numbered {
				fields = fields[1:]
			}
			x, y, err := parseCoordinates(fields, line)
			if err != nil {
				return err
			}
			if order == "yx" {
				x, y = y, x
			}
			if err := r.set(x, y, 1); err != nil {
				return err
			}
		}
	}
	return nil
}

// parseCoordinates reads the two fields of a line, which a spreadsheet or NumPy may have written as 3.0 or 3e+00.
func parseCoordinates(fields [][]byte, line []byte) (x, y int64, err error) {
	const exact = 1 << 53 // A float64 holds every whole number up to this.
	fields = slices.DeleteFunc(fields, func(field []byte) bool { return len(field) == 0 })
	var pair [2]int64
	ok := len(fields) == len(pair) && len(line) <= peekSize && bytes.ContainsAny(line, " "+separators)
	for i := 0; ok && i < len(pair); i++ {
		pair[i], err = strconv.ParseInt(string(fields[i]), 10, 64)
		if err != nil {
			number, err := strconv.ParseFloat(string(fields[i]), 64)
			ok = err == nil && number == math.Trunc(number) && math.Abs(number) < exact
			pair[i] = int64(number)
		}
	}
	if !ok {
		return 0, 0, fmt.Errorf("expected two whole numbers, x and y, but found %s", excerpt(line))
	}
	return pair[0], pair[1], nil
}

// readPair reads "x, y)".
func (m *matrixReader) readPair(open byte) error {
	var pair [2]int64
	for n := 0; ; {
		t := m.tokens.next()
		switch {
		case t.kind == comma, t.kind == lineEnd:
		case t.kind == closer && n == len(pair):
			m.farPairs = m.farPairs || (pair[0]|pair[1])&^1 != 0
			if err := m.close(t, open); err != nil {
				return err
			}
			return m.set(pair[0], pair[1], 1)
		case t.kind == word && n < len(pair):
			var err error
			pair[n], err = strconv.ParseInt(string(t.text), 10, 64)
			if err != nil {
				return fmt.Errorf("a coordinate must be a whole number of at most 64 bits, but pair %d has %s", m.lists, excerpt(t.text))
			}
			n++
		default:
			return m.unexpected(t, "a pair of coordinates, as in (3, 4)")
		}
	}
}

// readNamedPair reads "x: 3, y: 4}".
func (m *matrixReader) readNamedPair(open byte) error {
	x, y, end, ok := scanNamedPair(&m.tokens)
	if !ok {
		return fmt.Errorf("pair %d must name a whole number for x and one for y, and nothing else, as in {x: 3, y: 4}", m.lists)
	}
	if err := m.close(end, open); err != nil {
		return err
	}
	return m.set(x, y, 1)
}

// scanNamedPair consumes a pair whose axes are named, in either order, and returns the token after it.
// Languages bind a name to its value with :, = or =>, and the lexer may leave those signs in a word.
func scanNamedPair(l *lexer) (x, y int64, end token, ok bool) {
	var axes [2]string
	var values [2]int64
	fields := 0 // Names and values alternate.
	for end = l.next(); end.kind != opener && end.kind != closer && end.kind != endOfText; end = l.next() {
		for field := range bytes.FieldsFuncSeq(end.text, func(c rune) bool { return strings.ContainsRune(":=>,;\n", c) }) {
			switch {
			case fields == len(axes)+len(values):
				ok = false
			case fields%2 == 0:
				axes[fields/2] = axisOf(bytes.TrimPrefix(field, []byte("."))) // C has .x = 3.
				ok = axes[fields/2] != ""
			default:
				value, err := strconv.ParseInt(string(field), 10, 64)
				values[fields/2], ok = value, err == nil
			}
			if !ok {
				return 0, 0, end, false
			}
			fields++
		}
	}
	if axes[0] == "y" {
		slices.Reverse(values[:])
	}
	return values[0], values[1], end, fields == len(axes)+len(values) && axes[0] != axes[1]
}
