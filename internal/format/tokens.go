package format

import (
	"bytes"
	"strings"
	"unicode"
)

// A token is a piece of a matrix in some programming language.
type token struct {
	kind tokenKind
	text []byte // valid until the next token; a string has no quotes, and a key is its digits
}

type tokenKind int

const (
	endOfText tokenKind = iota
	opener              // ( [ {
	closer              // ) ] }
	comma
	semicolon
	lineEnd
	word   // a number, a name, or anything else
	quoted // a string
	key    // PHP's 0 => or [0] =>
)

func (t token) isValue() bool { return t.kind == word || t.kind == quoted }

func (t token) isSeparator() bool { return t.kind == comma || t.kind == semicolon || t.kind == lineEnd }

// isName reports whether the token can stand before a row's bracket, as array, vec! and []int do.
func (t token) isName() bool {
	if t.kind != word || bytes.Contains(t.text, []byte("=")) || bytes.HasSuffix(t.text, []byte(":")) {
		return false
	}
	_, isCell := parseCell(t.text)
	return !isCell && (isLetter(t.text[0]) || strings.IndexByte("['#@$", t.text[0]) >= 0)
}

func isLetter(c byte) bool { return c <= unicode.MaxASCII && unicode.IsLetter(rune(c)) }

// longestWord is well above the 24 bytes of NumPy's 1.000000000000000000e+00, and holds the name of a type.
const longestWord = 128

// A lexer cuts text into tokens, and leaves out blanks and comments. It streams, since a
// matrix on one line can be larger than memory. Without a text it reads only its chunk,
// and a copy of it then looks ahead.
type lexer struct {
	text  *text
	chunk []byte // chunk[used:] is unread; sync marks chunk[:used] as consumed in the text
	used  int
	inRow bool // a value or an opener came last on this line, so # may be a cell
}

// sync consumes what has been used of the chunk, and gets a chunk of at least n bytes if there are so many.
func (l *lexer) sync(n int) {
	if l.text != nil {
		l.text.skip(l.used)
		l.chunk = l.text.peek(n)
		l.used = 0
	}
}

// unread returns at least longestWord bytes, unless the input ends first.
func (l *lexer) unread() []byte {
	if len(l.chunk)-l.used < longestWord {
		l.sync(2 * longestWord)
	}
	return l.chunk[l.used:]
}

// find returns how far ahead one of the bytes is, looking from the offset on, or -1.
func (l *lexer) find(offset int, anyOf string) int {
	for {
		rest := l.chunk[l.used:]
		if i := bytes.IndexAny(rest[offset:], anyOf); i >= 0 {
			return offset + i
		}
		offset = len(rest)
		l.sync(2 * len(rest))
		if len(l.chunk)-l.used == len(rest) {
			return -1
		}
	}
}

func (l *lexer) take(kind tokenKind, n int) token {
	l.used += n
	if kind != comma && kind != semicolon {
		l.inRow = kind != closer && kind != lineEnd
	}
	return token{kind, l.chunk[l.used-n : l.used]}
}

func (l *lexer) next() token {
	for {
		rest := l.unread()
		if len(rest) == 0 {
			return token{}
		}
		switch rest[0] {
		case ' ', '\t', '|', '&', '\\': // as in OCaml's [| |], Rust's &[ ] and a continued line
			l.used++
			continue
		case '\n':
			return l.take(lineEnd, 1)
		case ',':
			return l.take(comma, 1)
		case ';':
			return l.take(semicolon, 1)
		case ')', ']', '}':
			return l.take(closer, 1)
		case '(', '{':
			return l.take(opener, 1)
		case '"', '\'':
			return l.nextString()
		case '/', '#', '%', '-', '!':
			if l.skipComment() {
				continue
			}
		}
		return l.nextWord()
	}
}

// nextString takes a string. A quote that opens none, or that is around a whole matrix, is a word.
func (l *lexer) nextString() token {
	rest := l.unread()
	if len(rest) == 1 || strings.IndexByte("([{", rest[1]) >= 0 {
		return l.take(word, 1)
	}
	end := l.find(1, string(rest[0])+"\n")
	if end < 0 || l.chunk[l.used+end] == '\n' {
		return l.take(word, 1)
	}
	t := l.take(quoted, end+1)
	t.text = t.text[1:end]
	return t
}

// skipComment skips a comment if one starts here, but not the line end after it.
func (l *lexer) skipComment() bool {
	rest := l.unread()
	line, _, _ := bytes.Cut(rest[:min(len(rest), longestWord)], []byte("\n"))
	if bytes.HasPrefix(line, []byte("/*")) {
		for l.used++; len(l.unread()) > 0 && !bytes.HasPrefix(l.unread(), []byte("*/")); {
			l.used++
		}
		l.used += min(len("*/"), len(l.unread()))
		return true
	}
	if !l.inRow && bytes.HasPrefix(line, []byte("- [")) { // YAML's dash before a row means no more than a comment does.
		l.used++
		return true
	}
	isLisp := startsFold(line, "#(") || startsFold(line, "#2A(")
	isMark := line[0] != '/' && (line[0] != '-' || bytes.HasPrefix(line, []byte("-- "))) && !isLisp
	isWords := len(line) > 1 && line[1] == ' ' && isCaption(line)
	isComment := bytes.HasPrefix(line, []byte("//")) || isMark && (!l.inRow || isWords)
	if !isComment {
		return false
	}
	end := l.find(0, "\n")
	if end < 0 {
		end = len(l.chunk) - l.used
	}
	l.used += end
	return true
}

// nextWord takes a word, a key, or the opener [.
func (l *lexer) nextWord() token {
	rest := l.unread()
	rest = rest[:min(len(rest), longestWord)]
	n := 0
	for n < len(rest) && !endsWord(rest[n]) {
		n++
	}
	number := rest[:n]
	if n == 0 {
		n = len(rest) - len(bytes.TrimLeft(rest[1:], decimal))
		if n == len(rest) || rest[n] != ']' {
			return l.take(opener, 1)
		}
		number = rest[1:n]
		n++
	}
	after := rest[n:]
	for len(after) > 0 && after[0] == ' ' {
		after = after[1:]
	}
	switch {
	case len(after) > 1 && string(after[:2]) == "=>":
		l.take(key, len(rest)-len(after)+len("=>"))
		return token{key, number}
	case rest[0] != '[':
		if isLetter(rest[n-1]) && bytes.HasPrefix(rest[n:], []byte("[]")) { // Java's int[]
			n += len("[]")
		}
	case n == len(rest) || !isLetter(rest[n]) && rest[n] != '{': // This is no type, as Go's []int and [3]int are.
		return l.take(opener, 1)
	}
	return l.take(word, n)
}

func endsWord(c byte) bool {
	switch c {
	case ' ', '\t', '\n', ',', ';', '(', ')', '[', ']', '{', '}', '"', '|':
		return true
	}
	return false
}
