package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The symbols that people draw cells with, from the emptiest to the fullest. Dots and
// hollow symbols are dead. Any symbol that is not listed is as full as a mark.
const (
	dots   = ".-_~·∙⋅–—"
	hollow = "0Ff□▢◻◽▫○◯░⬜⚪☐💀"
	dark   = "⬛⚫◼◾▒"
	marks  = plaintextMarks + "1@+"

	// plaintextMarks are all live in one picture, if its dead cells are dots.
	plaintextMarks = "O*o#Xx"
)

const (
	blankWeight = iota
	dotWeight
	hollowWeight
	darkWeight
	markWeight
)

// weight orders the symbols by how full they look.
func weight(symbol rune) int {
	for w, symbols := range [...]string{" ", dots, hollow, dark} {
		if strings.ContainsRune(symbols, symbol) {
			return w
		}
	}
	return markWeight
}

// isSymbol reports whether a character can stand for a cell, if the user has not said so.
func isSymbol(c rune) bool {
	return unicode.IsGraphic(c) && c != utf8.RuneError && !strings.ContainsRune(`23456789()[]{}|,;"'=`, c)
}

// isUsualSymbol reports whether a character is more likely a cell than a part of some text.
func isUsualSymbol(c rune) bool {
	return strings.ContainsRune(" 0"+dots+marks, c) || c >= utf8.RuneSelf && unicode.IsSymbol(c) && c != utf8.RuneError
}

// A legend tells which symbols are live. It learns them as they come, and refuses a
// second live one or a second dead one, since it would have to guess between them.
type legend struct {
	chosen     string // the live symbols, if the user has named them; all others are then dead
	dead, live []rune
}

// ErrLiveSymbols is a fault that [ReadOptions.Live] can mend. Its text ends each such
// message, so that a program can go on to say how its own user does that.
var ErrLiveSymbols = errors.New("say which symbols are live")

// learnPair makes the fuller of a picture's two symbols the live one, as for 0 among dots.
// It learns nothing if they are as full as each other.
func (l *legend) learnPair(a, b rune) {
	if weight(a) > weight(b) {
		a, b = b, a
	}
	if weight(a) < weight(b) && l.chosen == "" {
		l.dead, l.live = []rune{a}, []rune{b}
	}
}

func (l *legend) alive(symbol rune) (bool, error) {
	switch {
	case l.chosen != "":
		return strings.ContainsRune(l.chosen, symbol), nil
	case slices.Contains(l.dead, symbol):
		return false, nil
	case slices.Contains(l.live, symbol):
		return true, nil
	}
	return weight(symbol) >= darkWeight, l.learn(symbol)
}

func (l *legend) learn(symbol rune) error {
	alike, state := &l.dead, "dead"
	if weight(symbol) >= darkWeight {
		alike, state = &l.live, "live"
	}
	mayBePlaintext := only([]byte(string(l.dead)+string(l.live)+string(symbol)), "."+plaintextMarks)
	switch {
	case isSymbol(symbol) && (len(*alike) == 0 || mayBePlaintext):
		*alike = append(*alike, symbol)
		return nil
	case len(l.dead) > 0 && len(l.live) > 0:
		return fmt.Errorf("unexpected character %q among cells that are %q or %q: correct it, or %w", symbol, l.dead[0], l.live[0], ErrLiveSymbols)
	case !isSymbol(symbol):
		return fmt.Errorf("unexpected character %q in a row of cells: correct it, or %w", symbol, ErrLiveSymbols)
	}
	return ambiguous((*alike)[0], symbol, state)
}

func ambiguous(a, b rune, state string) error {
	return fmt.Errorf("%q and %q could each be the %s cell: redraw the picture with . and O, or %w", a, b, state, ErrLiveSymbols)
}

// checkLegend judges what can be judged only when all the symbols are known.
func (r *reader) checkLegend() error {
	dead, live := r.legend.dead, r.legend.live
	switch {
	case len(live) > 1 && len(dead) == 0:
		return syntaxError(ambiguous(live[0], live[1], "live"))
	case len(live) > 1:
		r.warn(fmt.Sprintf("all of %q are taken for live cells; if only some are, %s", string(live), ErrLiveSymbols))
	case len(live) == 1 && len(dead) == 1 && weight(live[0]) == darkWeight && weight(dead[0]) == hollowWeight:
		// On a dark screen, people draw the live cells in white.
		r.warn(fmt.Sprintf("%q is taken for the live cell and %q for the dead one; if they are the other way round, %s", live[0], dead[0], ErrLiveSymbols))
	}
	return nil
}

// readValue reads one value of a matrix or a grid. If the others are numbers, a symbol is a typo.
func (r *reader) readValue(value []byte, amongNumbers bool) error {
	symbol, size := utf8.DecodeRune(value)
	if size > 0 && size == len(value) && (!amongNumbers || r.legend.chosen != "") {
		return r.readSymbol(symbol)
	}
	alive, ok := parseCell(value)
	if !ok {
		return badCell(r.y, r.x, value)
	}
	return r.run(1, alive)
}

func (r *reader) readSymbol(symbol rune) error {
	alive, err := r.legend.alive(symbol)
	if err != nil {
		return err
	}
	return r.run(1, alive)
}

// cellWords are the words that programs have for a dead and for a live cell.
var cellWords = [...]struct {
	word  string
	alive bool
}{{"false", false}, {"true", true}, {"dead", false}, {"alive", true}, {"live", true}, {"#f", false}, {"#t", true}}

// parseCell reads 0 or 1, as a program or a spreadsheet may write it.
func parseCell(value []byte) (alive, ok bool) {
	switch {
	case len(value) == 0:
		return false, false
	case len(value) == 1:
		return value[0] == '1', value[0]|1 == '1'
	case !isDigit(value[0]):
		for _, known := range cellWords {
			if len(value) == len(known.word) && startsFold(value, known.word) {
				return known.alive, true
			}
		}
		return false, false
	case value[1] == '.' || len(value) > 3 && value[1]|' ' == 'e': // 1.0, 1.0f or 1E+00
		number, err := strconv.ParseFloat(string(bytes.TrimRight(value, "fF")), 64)
		return number == 1, err == nil && (number == 0 || number == 1)
	}
	// A number may end in its type, as in 1L or 1u8.
	switch string(bytes.TrimPrefix(value[1:], []byte("_"))) {
	case "L", "u", "U", "f", "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize":
		return parseCell(value[:1])
	}
	return false, false
}

// isEllipsis reports whether a value is what a program prints in place of rows or columns.
func isEllipsis(value []byte) bool { return len(value) > 1 && only(value, ".⋮⋯⋱") }

var errNotBinary = errors.New("a cell must be 0 or 1")

func badCell(row, column int64, value []byte) error {
	if isEllipsis(value) {
		return fmt.Errorf("%s stands for rows or columns that were left out: print the whole matrix, as with tolist() in NumPy", excerpt(value))
	}
	return fmt.Errorf("row %d, column %d holds the value %s, but %w", row, column, excerpt(value), errNotBinary)
}
