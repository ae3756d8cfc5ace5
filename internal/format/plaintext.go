package format

import (
	"errors"
	"fmt"
	"strings"

	"github.com/boundless-life/life/internal/pattern"
)

// readPlaintextRow reads a row such as ".OO", whose runs may have counts, as in ".2O".
// Any live symbol is read, and the format's usual one fastest.
func (r *reader) readPlaintextRow(row []byte, usualLive byte) error {
	used, err := r.readSpelled(row, rowStyle{dead: '.', live: usualLive})
	if err != nil {
		return err
	}
	row = row[used:]
	var count counter
	for i, c := range row {
		var err error
		switch {
		case c == '.' || c == 'O' || strings.IndexByte(plaintextMarks, c) >= 0:
			err = r.run(count.take(), c != '.')
		case isDigit(c) && (c != '0' || count.started):
			err = count.add(c)
		default:
			err = fmt.Errorf("unexpected character %s in a row of cells: a dead cell is . and a live one O or *", character(row[i:]))
		}
		if err != nil {
			return err
		}
	}
	if count.started {
		return errors.New("a count has no cell after it")
	}
	return nil
}

func checkPlaintext(p pattern.Pattern) error { return checkArea(p.Bounds()) }

func writePlaintext(w *writer, p pattern.Pattern) error {
	if name := cleanName(p); name != "" {
		writeTagged(w, "!"+namePrefix, name)
	}
	for comment := range cleanComments(p) {
		if strings.HasPrefix(comment, " ") || startsFold([]byte(comment), namePrefix) {
			comment = " " + comment // The reader takes one space off again.
		}
		fmt.Fprintf(w, "!%s\n", comment)
	}
	defer w.WriteByte('\n')
	return rowStyle{'.', 'O', "", "\n"}.write(w, p, w.windowOr(p.Bounds()))
}
