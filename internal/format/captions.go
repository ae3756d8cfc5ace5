package format

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// This file tells the words around a pattern from its rows.

// symbolsOf returns the different characters of some rows, without blanks and separators.
// It stops at a number that no picture has.
func symbolsOf(rows ...[]byte) (symbols []rune) {
	const most = 8
	for _, row := range rows {
		for _, c := range string(row) {
			if !slices.Contains(symbols, c) && !strings.ContainsRune(" "+separators, c) {
				symbols = append(symbols, c)
			}
			if len(symbols) == most {
				return symbols
			}
		}
	}
	return symbols
}

// colorCode matches what sets a color in a terminal.
var colorCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*m") })

// isCaption reports whether a trimmed line is words. A row with a typo is no caption,
// since it must give an error and not be skipped.
func isCaption(line []byte) bool {
	line = line[:min(len(line), peekSize)]
	if bytes.IndexByte(line, '\x1b') >= 0 { // The letters and digits of a color must not make a row look like words.
		line = colorCode().ReplaceAll(line, nil)
	}
	if len(line) == 0 || line[0] == '.' {
		return false
	}
	var letters, cells int
	for _, c := range string(line) {
		if c != ' ' && isUsualSymbol(c) {
			cells++
		} else if unicode.IsLetter(c) {
			letters++
		}
	}
	if last := line[len(line)-1]; last == ':' || last == '=' { // as in MATLAB's "X ="
		return bytes.ContainsFunc(line, unicode.IsLetter)
	}
	if prompt, command, _ := bytes.Cut(line, []byte(" ")); only(prompt, ">") && len(command) <= 1 { // as in R's "> m"
		return true
	}
	if 3*letters <= cells || letters == 0 || len(symbolsOf(line)) <= 2 {
		return false
	}
	fields := new(rowSplitter).split(line)
	values, others := countCells(fields)
	if values == 0 {
		return true
	}
	_, startsWithValue := parseCell(fields[0])
	return values <= others && (!startsWithValue || !bytes.ContainsAny(line, separators))
}

// isRemark reports whether a trimmed line is a comment, where a row of cells may start with # too.
func isRemark(line []byte) bool {
	if !isComment(line) {
		return false
	}
	text := line[1:]
	isTag := len(text) > 0 && strings.IndexByte("CDNP", text[0]) >= 0 && (len(text) == 1 || text[1] == ' ')
	isNumbers := len(text) > 0 && text[0] == ' ' && only(text, decimal+" -/:,x") && bytes.ContainsAny(text, "23456789")
	return line[0] == '!' || isTag || isNumbers || isCaption(line)
}

// resembles reports whether a line of words may be a faulty row like the given one, and so must not be skipped.
// It is either as long as the row and has the row's symbols in half of its places, or a row with a note after it.
func resembles(line, row []byte) bool {
	if utf8.RuneCount(line) != utf8.RuneCount(row) {
		return isRowWithNote(line, row)
	}
	symbols := symbolsOf(row)
	balance := 0
	for _, c := range string(line) {
		if slices.Contains(symbols, c) {
			balance++
		} else if !strings.ContainsRune(" "+separators, c) {
			balance--
		}
	}
	return balance >= 0
}

// isRowWithNote reports whether a line such as "OOO <- tail" starts with as many cells
// as the row has. A banner such as "*** Glider ***" ends as it starts, and is no row.
func isRowWithNote(line, row []byte) bool {
	symbols := bytes.Runes(line[:min(len(line), peekSize)])
	width := utf8.RuneCount(row)
	if width < 2 || len(symbols) <= width || !unicode.IsSpace(symbols[width]) {
		return false
	}
	cells := []byte(string(symbols[:width]))
	isDrawn := !bytes.ContainsFunc(cells, func(c rune) bool { return !isUsualSymbol(c) })
	return isDrawn && len(symbolsOf(cells, row)) <= 2 && !bytes.HasSuffix(line, cells)
}

// readWords takes a caption or a comment. It keeps the words, unless they only give the rule.
func (r *reader) readWords(line []byte) {
	line = bytes.TrimLeft(line, blanks)
	switch {
	case len(line) == 0:
	case line[0] == '!':
		if !r.noteRule(line[1:], true) {
			r.nameOrComment(bytes.TrimRight(line[1:], blanks))
		}
	case line[0] == '#':
		if !r.noteRule(line[1:], true) {
			r.comment(bytes.TrimRight(line[1:], " "+separators))
		}
	default:
		line = bytes.Trim(line, ` "`+separators)
		if !r.noteRule(line, false) && len(line) > 0 {
			r.comment(line)
		}
	}
}

// anotherPattern is the warning for input that goes on after its pattern.
const anotherPattern = "the input holds a second pattern, and only one is read"

var errRowsAfterWords = errors.New("more rows follow a line of words: a file holds one pattern, with no words between its rows")
