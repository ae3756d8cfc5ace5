package format

import (
	"errors"
	"fmt"

	"github.com/boundless-life/life/internal/pattern"
)

// jsonReader reads a matrix as a stream, which encoding/json does too slowly
// and without the row and column of a fault.
type jsonReader struct {
	*reader
	chunk []byte // chunk[used:] is unread; sync marks chunk[:used] as consumed in the text
	used  int
}

func readJSON(r *reader) error {
	r.readLeadingComments()
	j := jsonReader{reader: r}
	defer j.sync()
	if err := j.list(j.row); err != nil {
		return err
	}
	if j.next() != endOfJSON {
		return j.unexpected("nothing after the matrix")
	}
	r.frame.height = r.y
	return nil
}

const (
	endOfJSON = -1
	// longestValue is well above the 24 bytes of NumPy's 1.000000000000000000e+00.
	longestValue = 64
)

var jsonStyle = rowStyle{'0', '1', ",", "],["}

// sync consumes what has been used of the chunk, and gets the next chunk.
func (j *jsonReader) sync() {
	j.skip(j.used)
	j.chunk = j.peek(2 * longestValue)
	j.used = 0
}

// next skips white space and returns the byte after it, without consuming that.
// Unless the input ends first, the chunk then has at least longestValue unread bytes.
func (j *jsonReader) next() int {
	for ; ; j.used++ {
		if len(j.chunk)-j.used < longestValue {
			j.sync()
			if len(j.chunk) == 0 {
				return endOfJSON
			}
		}
		if c := j.chunk[j.used]; c != ' ' && c != '\n' && c != '\t' {
			return int(c)
		}
	}
}

func (j *jsonReader) take(c int) bool {
	if j.next() != c {
		return false
	}
	j.used++
	return true
}

func (j *jsonReader) unexpected(expected string) error {
	if j.next() == endOfJSON {
		return errors.New("the JSON matrix is cut short: a ] is missing")
	}
	return fmt.Errorf("unexpected character %s in row %d of a JSON matrix: expected %s", character(j.chunk[j.used:]), j.y, expected)
}

func (j *jsonReader) list(element func() error) error {
	if !j.take('[') {
		return j.unexpected("[, since each row is an array")
	}
	if j.take(']') {
		return nil
	}
	for more := true; more; more = j.take(',') {
		if err := element(); err != nil {
			return err
		}
	}
	if !j.take(']') {
		return j.unexpected("a comma or ]")
	}
	return nil
}

func (j *jsonReader) row() error {
	if j.next() == ']' {
		return errors.New("a comma follows the last row, which JSON does not allow")
	}
	if err := j.list(j.cells); err != nil {
		return err
	}
	if j.y > 0 && j.x != j.frame.width {
		return ragged(j.y, j.x, j.frame.width)
	}
	j.frame.width = j.x
	return j.down(1)
}

// cells reads as many cells as the fast path can take, and then one more in any spelling.
func (j *jsonReader) cells() error {
	used, err := j.readSpelled(j.chunk[j.used:], jsonStyle)
	j.used += used
	if err != nil {
		return err
	}
	if c := j.next(); c == endOfJSON || c == ',' || c == ']' {
		return j.unexpected("0 or 1")
	}
	value := j.chunk[j.used:min(j.used+longestValue, len(j.chunk))]
	for i, c := range value {
		if c == ',' || c == ']' || c == ' ' || c == '\n' || c == '\t' {
			value = value[:i]
			break
		}
	}
	alive, ok := parseCell(value)
	if !ok {
		return badCell(j.y, j.x, value)
	}
	j.used += len(value)
	return j.run(1, alive)
}

func writeJSON(w *writer, p pattern.Pattern) (err error) {
	w.WriteString("[[")
	if r := w.windowOr(matrixRect(p)); r.Width.Sign() > 0 {
		err = jsonStyle.write(w, p, r)
	}
	w.WriteString("]]\n")
	return err
}
