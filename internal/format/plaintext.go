package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boundless-life/life/internal/pattern"
)

// liveMarks are the characters that stand for a live cell in a picture.
const liveMarks = "O*o#Xx"

func isPictureRow(line []byte) bool { return len(line) > 0 && only(line, "."+liveMarks) }

// isTitledPicture reports whether rows with dots follow a few lines of words.
func isTitledPicture(lines [][]byte) bool {
	first := slices.IndexFunc(lines, isPictureRow)
	return first >= 0 && first <= maxTitles && !slices.ContainsFunc(lines[first:], func(line []byte) bool { return !isPictureRow(line) }) &&
		bytes.ContainsAny(bytes.Join(lines[first:], nil), liveMarks)
}

// isCaption reports whether a line above a picture is words. A first row with a typo,
// or in other characters such as -O-, is no caption, since it must give an error.
func isCaption(line []byte) bool {
	if line[0] == '#' {
		return !only(line, "."+liveMarks+blanks)
	}
	others := strings.Map(func(c rune) rune {
		if strings.ContainsRune(". "+liveMarks, c) {
			return -1
		}
		return c
	}, string(line))
	if line[0] == '.' || isDigit(line[0]) || len(line) <= 2 || 3*len(others) <= len(line) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(others)
	isWords := strings.ContainsFunc(others, unicode.IsLetter) && strings.Trim(others, string(first)) != ""
	return isWords || only(line, "-=") // A row of dashes underlines a caption.
}

func readPlaintext(r *reader) error {
	var started, sawRow bool
	var counted bool  // rows may have counts after a comment, as dblife writes them
	var indent []byte // of the first row, which the others must share
	for line := range r.lines() {
		line = bytes.TrimRight(line, blanks)
		row := bytes.TrimLeft(line, blanks)
		switch {
		case len(row) == 0:
			if started {
				r.y++
			}
		case row[0] == '!':
			r.nameOrComment(row[1:])
			counted = true
		case !sawRow && !counted && isCaption(row):
			r.comment(bytes.TrimPrefix(row, []byte("#")))
			r.y = 0
			continue
		default:
			if !sawRow {
				sawRow = true
				indent = bytes.Clone(line[:len(line)-len(row)])
			}
			if !bytes.Equal(indent, line[:len(line)-len(row)]) {
				return errors.New("the rows are not all indented alike: write each dead cell as a dot")
			}
			if err := r.readPictureRow(row, counted); err != nil {
				return err
			}
			r.frame = frame{width: max(r.frame.width, r.x), height: r.y + 1}
			r.x, r.y = 0, r.y+1
		}
		started = started || len(row) > 0
	}
	return nil
}

// readPictureRow reads a row such as ".OO". If counted is set, runs may have counts, as in ".2O".
func (r *reader) readPictureRow(row []byte, counted bool) error {
	for _, live := range []byte("O*") {
		used, err := r.readSpelled(row, rowStyle{dead: '.', live: live})
		if err != nil {
			return err
		}
		row = row[used:]
	}
	var count counter
	for i, c := range row {
		var err error
		switch {
		case c == '.' || c == 'O' || strings.IndexByte(liveMarks, c) >= 0:
			err = r.run(count.take(), c != '.')
		case counted && isDigit(c) && (c != '0' || count.started):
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
