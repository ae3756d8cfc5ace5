package format

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/boundless-life/life/internal/rule"
)

// This file tells the words around a pattern from its rows, and finds a rule among those words.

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

// isCaption reports whether a trimmed line is words. A row with a typo is no caption,
// since it must give an error and not be skipped.
func isCaption(line []byte) bool {
	line = line[:min(len(line), peekSize)]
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

// resembles reports whether a line is as long as a row, and has that row's symbols in half of its places.
func resembles(line, row []byte) bool {
	if utf8.RuneCount(line) != utf8.RuneCount(row) {
		return false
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

// A statedRule is a rule that stands in a caption or a comment, and not where the format keeps its rule.
type statedRule struct {
	text      string
	line      int
	certain   bool // the line gives it as the rule, and does not just mention it
	inComment bool
}

var (
	ruleStatement = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:^|[{,(;]\s*)["']?rule(?:string)?["']?\s*([:=]|\s)\s*(?:"([^"]+)"|'([^']+)'|(.+))`)
	})
	ruleMention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bB\d+/S\d*(?:\s|[.,:;)]|$)`) })
)

// noteRule looks for a rule in a line of words, and reports whether the line gives one.
func (r *reader) noteRule(line []byte, inComment bool) bool {
	line = bytes.TrimSpace(line[:min(len(line), peekSize)])
	if r.stated.certain || !bytes.ContainsAny(line, "/:=") {
		return false
	}
	match := ruleStatement().FindSubmatch(line)
	if match != nil && (!inComment || startsFold(line, "rule")) {
		text := strings.TrimRight(withoutTrailingWords(string(bytes.Join(match[2:], nil))), ".,;)}")
		isName := !strings.ContainsAny(text, blanks) && !only(match[1], blanks)
		if isRule([]byte(text)) || isName {
			// An unknown name in a comment may be anything, so it only gives a warning.
			r.stated = statedRule{text, r.line, isRule([]byte(text)) || !inComment, inComment}
			return r.stated.certain
		}
	}
	if mention := ruleMention().Find(line); mention != nil && !inComment {
		r.stated = statedRule{text: string(bytes.TrimRight(mention, " \t.,:;)")), line: r.line}
	}
	return false
}

// applyStatedRule takes the rule from a caption or a comment, if the format itself has given none.
func (r *reader) applyStatedRule() error {
	stated := r.stated
	r.stated = statedRule{}
	switch {
	case stated.text == "", r.hasRule && (stated.inComment || !stated.certain):
		return nil
	case stated.certain && !r.hasRule:
		return r.setRule(stated.text, stated.line)
	}
	if other, err := rule.Parse(stated.text); r.ruleOverride == nil && (err != nil || other != r.rule) {
		r.warn(fmt.Sprintf("line %d names the rule %s, but the pattern is read in %v; --rule gives it another", stated.line, excerpt(stated.text), r.rule))
	}
	return nil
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
