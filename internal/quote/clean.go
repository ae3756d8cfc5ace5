package quote

import (
	"strings"
	"unicode"
)

// Clean returns text as one line that is safe to keep, as a pattern's name or
// comment. Tabs and line ends become spaces, and spaces at the end are removed. The
// other characters that [Controls] escapes, and bytes that are not UTF-8, become
// U+FFFD. Direction marks stay, since Arabic and Hebrew text needs them.
func Clean(text string) string {
	const directionMarks = "\u061c\u200e\u200f"
	text = strings.Map(func(c rune) rune {
		switch {
		case !isControl(c), strings.ContainsRune(directionMarks, c):
			return c // Map itself turns a byte that is not UTF-8 into U+FFFD.
		case unicode.IsSpace(c):
			return ' '
		}
		return unicode.ReplacementChar
	}, text)
	return strings.TrimRightFunc(text, unicode.IsSpace)
}

// isControl reports whether c could send a command to a terminal, start a new
// line or reorder the text around it.
func isControl(c rune) bool {
	return unicode.IsControl(c) || c > unicode.MaxLatin1 && unicode.In(c, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}
