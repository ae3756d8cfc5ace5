package format

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// windows1252 is what Windows puts where Latin-1 has controls, from 0x80.
const windows1252 = "€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ"

// Clean returns s as one line of UTF-8 that a terminal only prints. Bytes that
// are not UTF-8 are taken as Latin-1. Tabs and line ends become spaces, and other
// controls, with those that reorder text, become U+FFFD.
func Clean(s string) string {
	var clean strings.Builder
	clean.Grow(len(s))
	for s != "" {
		c, size := utf8.DecodeRuneInString(s)
		if c == utf8.RuneError && size == 1 {
			c = latin1(s[0])
		}
		switch {
		case c == '\t', '\n' <= c && c <= '\r', c == '\u0085', c == '\u2028', c == '\u2029':
			c = ' '
		case unicode.IsControl(c), '\u202a' <= c && c <= '\u202e', '\u2066' <= c && c <= '\u2069':
			c = utf8.RuneError
		}
		clean.WriteRune(c)
		s = s[size:]
	}
	return strings.TrimRightFunc(clean.String(), unicode.IsSpace)
}

func latin1(b byte) rune {
	if b < 0xa0 {
		return []rune(windows1252)[b-0x80]
	}
	return rune(b)
}

// excerpt quotes the start of some input, for an error.
func excerpt[T string | []byte](s T) string {
	const most = 60
	if len(s) > most {
		return strconv.Quote(string(s[:most])) + "..."
	}
	return strconv.Quote(string(s))
}

// character quotes the first character of some input, for an error.
func character(b []byte) string {
	c, _ := utf8.DecodeRune(b)
	if c == utf8.RuneError {
		return excerpt(b[:1])
	}
	return strconv.QuoteRune(c)
}
