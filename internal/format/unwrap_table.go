package format

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// This file takes off what a program draws around a table: borders, and the numbers of rows and columns.

const bars = "|│║┃"

// withoutBoxes redraws a picture whose live cell is [], so that its brackets are not taken for a matrix.
func withoutBoxes(text []byte) []byte {
	box := []byte("[]")
	if bytes.Count(text, box) < 2 {
		return text
	}
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if bytes.Contains(line, box) && !only(bytes.ReplaceAll(line, box, nil), " "+dots) {
			return text
		}
	}
	return bytes.ReplaceAll(text, box, []byte("██"))
}

// withoutBorders turns rows such as "|.O.|" into ".O.", and "| |X| |" or "[ ][X][ ]" into
// fields with commas. It drops the lines that are drawn between them.
func withoutBorders(text []byte) []byte {
	hasBorders := false
	for line := range bytes.Lines(text) {
		_, isRow := borderedRow(bytes.TrimSpace(line))
		hasBorders = hasBorders || isRow
	}
	if !hasBorders {
		return text
	}
	plain := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		trimmed := bytes.TrimSpace(line)
		row, isRow := borderedRow(trimmed)
		switch {
		case isBorderLine(trimmed):
		case isRow:
			plain = append(append(plain, row...), '\n')
		default:
			plain = append(plain, line...)
		}
	}
	return plain
}

func borderedRow(line []byte) (row []byte, ok bool) {
	const box = len("[X]")
	if len(line) >= 2*box && line[0] == '[' && len(line)%box == 0 {
		for cell := range slices.Chunk(line, box) {
			if cell[0] != '[' || cell[2] != ']' || !isSymbol(rune(cell[1])) {
				return nil, false
			}
			row = append(row, cell[1], ',')
		}
		return row[:len(row)-1], true
	}
	for _, c := range bars {
		bar := []byte(string(c))
		if len(line) > 2*len(bar) && bytes.HasPrefix(line, bar) && bytes.HasSuffix(line, bar) {
			return bytes.ReplaceAll(line[len(bar):len(line)-len(bar)], bar, []byte(",")), true
		}
	}
	return nil, false
}

// isBorderLine reports whether a trimmed line is like "+---+", "┌───┐" or Markdown's "|---|---|".
func isBorderLine(line []byte) bool {
	if _, isRow := borderedRow(line); isRow {
		return only(line, "|-: ") && bytes.Contains(line, []byte("--")) && bytes.Count(line, []byte("|")) > 2
	}
	return len(line) > 0 && !bytes.ContainsFunc(line, func(c rune) bool { return !strings.ContainsRune("+-=_ ", c) && (c < '─' || c > '╿') })
}

// withoutLabels takes off the labels of a table as pandas and R print or save it: the
// columns' labels on a line that has an empty corner, and a number before each row.
func withoutLabels(text []byte) []byte {
	start := 0
	for range 2 * maxTitles {
		header, below, found := bytes.Cut(text[start:], []byte("\n"))
		if !found {
			break
		}
		if rows := labeledRows(header, below); rows != nil {
			return slices.Concat(text[:start], []byte("\n"), rows)
		}
		start += len(header) + 1
	}
	return text
}

// labeledRows returns the rows without their labels, or nil if they are not a labeled table.
func labeledRows(header, below []byte) (rows []byte) {
	first, _, _ := bytes.Cut(below, []byte("\n"))
	cornerless := bytes.TrimPrefix(header, []byte(`""`))
	separator := []byte(" ")
	switch {
	case len(cornerless) == 0 || len(first) == 0:
		return nil
	case strings.IndexByte(separators, cornerless[0]) >= 0:
		separator = cornerless[:1]
	case indentOf(header) <= indentOf(first) && (header[0] != '"' || first[0] != '"' || bytes.ContainsAny(header, separators)):
		return nil
	}
	split := func(line []byte) [][]byte {
		return bytes.FieldsFunc(line[:min(len(line), largeBuffer)], func(c rune) bool { return c == ' ' || c == '\n' || c == rune(separator[0]) })
	}
	columns := split(cornerless)
	if len(columns)+1 != len(split(first)) || !areColumnLabels(columns) {
		return nil
	}
	next := min(max(labelNumber(split(first)[0]), 0), 1)
	for line := range bytes.Lines(below) {
		label, row, _ := bytes.Cut(bytes.TrimLeft(line, " "), separator)
		switch {
		case labelNumber(label) == next:
			rows = append(rows, row...)
			next++
		case isEllipsis(label): // The grid's reader names this fault.
			return append(rows, line...)
		case len(bytes.TrimSpace(line)) > 0 && !isCaption(bytes.TrimSpace(line)):
			return nil
		default:
			rows = append(rows, line...)
		}
	}
	return rows
}

// areColumnLabels reports whether the fields count up from 0 or 1, or are names, and so are no cells.
func areColumnLabels(fields [][]byte) bool {
	counts, named := len(fields) > 1, len(fields) > 0
	for i, field := range fields {
		_, isCell := parseCell(field)
		counts = counts && (labelNumber(field) == labelNumber(fields[0])+i || isEllipsis(field) || i > 1 && labelNumber(field) > i)
		named = named && !isCell && (bytes.Contains(field, []byte("[,")) || bytes.ContainsFunc(field, unicode.IsLetter) && !only(field, marks))
	}
	return counts && labelNumber(fields[0]) >= 0 || named
}

// labelNumber returns the number in a label such as 2, "2" or [2,], or -1 if it has none.
func labelNumber(label []byte) int {
	n, err := strconv.Atoi(string(bytes.Trim(label, `"[],:`)))
	if err != nil {
		return -1
	}
	return n
}
