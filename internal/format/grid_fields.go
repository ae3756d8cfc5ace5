package format

import (
	"bytes"
	"encoding/csv"
)

// separators are those that a spreadsheet puts between fields.
const separators = ";,\t"

// fieldBytes is the memory of one field of a split row: a slice header of 24 bytes,
// twice over because the slice of fields grows by copying.
const fieldBytes = 48

// rowSplitter splits the rows of a grid into fields. It reuses its memory from row
// to row, and its zero value is ready to use.
type rowSplitter struct {
	fields [][]byte
	line   bytes.Reader
	csv    *csv.Reader // reads from line
	text   []byte      // the fields of a quoted row
}

// split returns the values in a row, without quotes and spaces. They are valid until
// the next call. It stops as soon as there are more than maxColumns.
func (s *rowSplitter) split(line []byte) [][]byte {
	const padding = blanks + `"'`
	s.fields = s.fields[:0]
	s.splitRaw(line)
	var filled int  // how many fields are not empty
	var last []byte // the last of those
	for i, field := range s.fields {
		if len(field) != 1 || !isDigit(field[0]) {
			field = bytes.Trim(field, padding)
			s.fields[i] = field
		}
		if len(field) > 0 {
			filled++
			last = field
		}
	}
	_, isCell := parseCell(last)
	if len(s.fields) > maxColumns || filled != 1 || isCell || 2*binaryDigits(last) < len(last) {
		return s.fields
	}
	// The one field is a row of adjacent digits, such as 0110.
	s.fields = s.fields[:0]
	if bytes.Contains(last, []byte(" ")) { // as in "0 1 1 0;"
		s.splitRaw(last)
		return s.fields
	}
	for i := range min(len(last), maxColumns+1) {
		s.fields = append(s.fields, last[i:i+1])
	}
	return s.fields
}

// splitRaw splits a row at the first kind of separator that it has, or else at blanks.
func (s *rowSplitter) splitRaw(line []byte) {
	parts := bytes.FieldsSeq(line)
	for _, separator := range []byte(separators) {
		if bytes.IndexByte(line, separator) < 0 {
			continue
		}
		if s.splitQuoted(line, separator) {
			return
		}
		parts = bytes.SplitSeq(line, []byte{separator})
		break
	}
	for field := range parts {
		s.fields = append(s.fields, field)
		if len(s.fields) > maxColumns {
			return
		}
	}
}

// splitQuoted splits a row that has quoted fields, and reports whether the row was one.
func (s *rowSplitter) splitQuoted(line []byte, separator byte) bool {
	if bytes.IndexByte(line, '"') < 0 || bytes.Count(line, []byte{separator}) >= maxColumns {
		return false
	}
	if s.csv == nil {
		s.csv = csv.NewReader(&s.line)
		s.csv.FieldsPerRecord = -1
		s.csv.LazyQuotes = true
		s.csv.ReuseRecord = true
	}
	s.line.Reset(line)
	s.csv.Comma = rune(separator)
	record, err := s.csv.Read()
	// A spreadsheet quotes a whole row that was pasted into one column, as in "0,1,0".
	// That is a single field here, and must be split like a row without quotes.
	if err != nil || len(record) == 1 {
		return false
	}
	s.text = s.text[:0]
	for _, field := range record {
		s.text = append(s.text, field...)
		s.fields = append(s.fields, s.text[len(s.text)-len(field):])
	}
	return true
}
