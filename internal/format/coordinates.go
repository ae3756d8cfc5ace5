package format

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Live cells can be listed as Life 1.06, as "(x, y)" pairs, or as a table whose header names the columns.

var errBarePairs = errors.New("pairs of numbers could be coordinates or the rows of a matrix: " +
	"for coordinates, add the first line x,y or #Life 1.06, or write each as (x, y), and leave out any size or count")

// coordinateColumns returns the fields of a header such as "x,y" or "row col", with
// each axis as "x" or "y". It returns nil if the line does not name both axes.
func coordinateColumns(line []byte) (columns []string) {
	const longest = 80
	if len(line) > longest || !bytes.ContainsAny(line, "yYrR") {
		return nil
	}
	var xs, ys int
	for _, field := range new(rowSplitter).split(bytes.ToLower(bytes.TrimLeft(line, "# "))) {
		name := string(field)
		switch name {
		case "x", "col", "column":
			name = "x"
			xs++
		case "y", "row":
			name = "y"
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
