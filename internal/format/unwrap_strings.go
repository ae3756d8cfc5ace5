package format

import (
	"bytes"
	"slices"
)

// withoutStringQuotes takes off the quotes of a text that a program has as one string on each line:
//
//	String glider = ".O.\n" +
//	                "..O\n" +
//	                "OOO";
//
// It leaves alone a list of strings that the matrix reader takes, and a text with any other strings in it.
func withoutStringQuotes(text []byte) []byte {
	if !bytes.ContainsAny(text, `"'`) {
		return text
	}
	var plain []byte
	count, start, end := 0, 0, 0 // The strings so far are in text[start:end].
	offset := 0
	for line := range bytes.Lines(text) {
		content, isString := stringOnLine(bytes.TrimSpace(line), count == 0)
		switch {
		case isString && count == 0:
			start = offset
		case isString && offset != end, !isString && bytes.Contains(line, []byte(`"`)):
			return text
		}
		offset += len(line)
		if isString {
			plain = append(append(plain, content...), '\n')
			count++
			end = offset
		}
	}
	if count < 2 || findMatrix(text).shape != noMatrix {
		return text
	}
	// The line of a bracket around the strings stays as a blank one, so that errors have the right line.
	above := text[:start]
	if last := bytes.TrimSpace(above); len(last) > 0 && bytes.ContainsAny(last[len(last)-1:], "([{") {
		above = slices.Concat(above[:bytes.LastIndexByte(above[:bytes.LastIndexAny(above, "([{")], '\n')+1], []byte("\n"))
	}
	return slices.Concat(above, plain, bytes.TrimLeft(text[end:], ")]}; "))
}

// stringOnLine returns the content of a trimmed line that is one string, with what joins it to
// the next. Only the first string may be assigned to a name.
func stringOnLine(line []byte, isFirst bool) (content []byte, ok bool) {
	open := bytes.IndexAny(line, `"'`)
	if open < 0 || isComment(line) {
		return nil, false
	}
	before := bytes.TrimRight(line[:open], " (")
	content, after, closed := bytes.Cut(line[open+1:], line[open:open+1])
	isAssigned := isFirst && bytes.HasSuffix(before, []byte("="))
	// Below, two commas or semicolons are the empty fields of a spreadsheet.
	after = bytes.TrimRight(bytes.TrimSuffix(after, []byte(";")), ` +)\`)
	isJoined := (isAssigned || only(before, "+")) && (len(after) == 0 || string(after) == ",")
	// A string of one character is a spreadsheet's cell.
	return bytes.TrimSuffix(content, []byte(`\n`)), closed && isJoined && len(content) > 1
}
