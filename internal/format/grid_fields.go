package format

import (
	"bytes"
	"encoding/csv"
	"iter"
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

// rawFields splits a row at the first kind of separator that it has, or else at blanks.
func (s *rowSplitter) rawFields(line []byte) iter.Seq[[]byte] {
	for _, separator := range []byte(separators) {
		n := bytes.Count(line, []byte{separator})
		if n == 0 {
			continue
		}
		if n < maxColumns && bytes.IndexByte(line, '"') >= 0 {
			// A spreadsheet quotes a whole row that was pasted into one column, as in "0,1,0".
			// That is one field to encoding/csv, and is split below.
			if record := s.quotedFields(line, separator); len(record) > 1 {
				return s.asBytes(record)
			}
		}
		return bytes.SplitSeq(line, []byte{separator})
	}
	return bytes.FieldsSeq(line)
}

func (s *rowSplitter) quotedFields(line []byte, separator byte) []string {
	if s.csv == nil {
		s.csv = csv.NewReader(&s.line)
		s.csv.FieldsPerRecord = -1
		s.csv.LazyQuotes = true
		s.csv.ReuseRecord = true
	}
	s.line.Reset(line)
	s.csv.Comma = rune(separator)
	record, _ := s.csv.Read() // With these options no line is an error.
	return record
}

func (s *rowSplitter) asBytes(record []string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		s.text = s.text[:0]
		for _, field := range record {
			s.text = append(s.text, field...)
			if !yield(s.text[len(s.text)-len(field):]) {
				return
			}
		}
	}
}

// split returns the values in a row, without quotes and spaces. They are valid until
// the next call. It stops as soon as there are more than maxColumns.
func (s *rowSplitter) split(line []byte) [][]byte {
	s.fields = s.appendFields(s.fields[:0], line)
	return s.fields
}

func (s *rowSplitter) appendFields(fields [][]byte, line []byte) [][]byte {
	const padding = blanks + `"'`
	var filled int  // how many fields are not empty
	var last []byte // the last of those
	for field := range s.rawFields(line) {
		if len(field) != 1 || !isDigit(field[0]) {
			field = bytes.Trim(field, padding)
		}
		fields = append(fields, field)
		if len(field) > 0 {
			filled++
			last = field
		}
		if len(fields) > maxColumns {
			return fields
		}
	}
	_, isCell := parseCell(last)
	if filled != 1 || isCell || 2*binaryDigits(last) < len(last) {
		return fields
	}
	fields = fields[:0] // The one field is a row of adjacent digits, such as 0110.
	for i := range min(len(last), maxColumns+1) {
		fields = append(fields, last[i:i+1])
	}
	return fields
}
