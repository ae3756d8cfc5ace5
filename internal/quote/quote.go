// Package quote makes a user's text safe to show on a terminal, or to paste into a shell.
package quote

import (
	"strconv"
	"strings"
	"unicode"
)

// Controls returns text with its control characters written as Go escapes, such
// as \n and \x1b. A file name or a comment then stays on its line, and cannot send
// commands to the terminal or reorder the text around it. Tabs are kept.
func Controls(text string) string {
	var b strings.Builder
	for _, r := range text {
		if isControl(r) && r != '\t' {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Argument returns text as a positional argument for a POSIX shell's command line.
// It adds quotes where they are needed, and "--" before text that looks like a flag.
func Argument(text string) string {
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}
	word := text
	if text == "" || strings.ContainsFunc(text, needsQuotes) {
		word = "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	if strings.HasPrefix(text, "-") {
		return "-- " + word
	}
	return word
}
