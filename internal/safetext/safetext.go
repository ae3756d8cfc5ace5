// Package safetext makes text from a file or a user safe to print on one line.
//
// Control characters could move a terminal's cursor or start a new line in a
// pattern file, and bidirectional controls could reorder the text around them.
package safetext

import (
	"strconv"
	"strings"
	"unicode"
)

// isUnsafe reports whether c is a control character, a line or paragraph
// separator, or a bidirectional embedding, override or isolate. The
// left-to-right and right-to-left marks are safe, and ordinary in Arabic and Hebrew.
func isUnsafe(c rune) bool {
	if c <= unicode.MaxLatin1 {
		return unicode.IsControl(c)
	}
	return '\u2028' <= c && c <= '\u202e' || '\u2066' <= c && c <= '\u2069'
}

// Clean is for text that is kept, such as a pattern's name. It turns tabs and
// line ends into spaces, and removes spaces from the end. Other unsafe
// characters, and bytes that are not UTF-8, become U+FFFD.
func Clean(text string) string {
	text = strings.Map(func(c rune) rune {
		switch {
		case !isUnsafe(c):
			return c // Map itself turns a byte that is not UTF-8 into U+FFFD.
		case unicode.IsSpace(c):
			return ' '
		}
		return unicode.ReplacementChar
	}, text)
	return strings.TrimRightFunc(text, unicode.IsSpace)
}

// Escape is for messages, whose reader may need to see what the text held. It
// spells each unsafe character other than a tab as Go does, such as \x1b.
func Escape(text string) string {
	var escaped strings.Builder
	for _, c := range text {
		if isUnsafe(c) && c != '\t' {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(c), "'"))
		} else {
			escaped.WriteRune(c)
		}
	}
	return escaped.String()
}
