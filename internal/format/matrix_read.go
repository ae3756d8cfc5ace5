package format

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// matrixReader reads a matrix as JSON, as source code, or as a program prints it. It
// reads a stream, which encoding/json does too slowly and without the row and column of a fault.
type matrixReader struct {
	*reader
	matrixLayout
	tokens   lexer
	lists    int64 // rows or pairs so far
	farPairs bool  // a coordinate is neither 0 nor 1
}

func readMatrix(r *reader) error {
	m := matrixReader{reader: r, matrixLayout: r.sample.matrix, tokens: lexer{text: r.text}}
	if err := m.readPrefix(); err != nil {
		return err
	}
	if m.pairs {
		r.doc.Format = Life106
		r.allowAnyOrder()
		r.keepPosition()
	}
	err := m.readBody()
	m.tokens.sync(0) // This moves the text to the end of the matrix, or to the line of the fault.
	if err != nil {
		return err
	}
	if err := m.readSuffix(); err != nil {
		return err
	}
	if m.pairs {
		if m.mayBeRows() && m.lists > 1 {
			r.warn("the pairs are read as the coordinates of live cells; for a matrix of two columns, write each row in square brackets")
		}
		return nil
	}
	r.frame.height = r.y
	return r.checkSize(false, false)
}

// mayBeRows reports whether the pairs so far could as well be the rows of a matrix of two columns.
func (m *matrixReader) mayBeRows() bool { return !m.named && !m.farPairs }

// readPrefix consumes the text before the matrix, and keeps its comments.
func (m *matrixReader) readPrefix() error {
	prefix := m.unread()[:m.start]
	above := prefix[:bytes.LastIndexByte(prefix, '\n')+1]
	if isPattern(above, m.legend.chosen) && !bytes.HasPrefix(bytes.TrimSpace(above), []byte("!")) {
		m.warn(anotherPattern)
	}
	for line := range bytes.Lines(prefix) {
		trimmed := bytes.TrimSpace(line)
		if m.shape == bareLists && m.isDamagedList(trimmed) {
			return fmt.Errorf("expected a row like those below, but found %s", excerpt(trimmed))
		}
		if isComment(trimmed) {
			m.readWords(trimmed)
		} else {
			m.noteRule(trimmed, false)
		}
		m.skip(len(line))
	}
	return nil
}

// isDamagedList reports whether a line above some bare lists was meant as one of them.
func (m *matrixReader) isDamagedList(line []byte) bool {
	return !isComment(line) && bytes.ContainsAny(line, decimal) && parseSizeLine(line) == nil && (line[0] == m.bracket || !isCaption(line))
}

func (m *matrixReader) readBody() error {
	if m.shape == bareLists {
		return m.readBareLists()
	}
	first := m.tokens.next()
	if first.kind != opener { // A text that only starts with [ is taken for a faulty matrix.
		return errors.New("expected a matrix such as [[0,1],[1,1]], but the first bracket opens no list")
	}
	open := first.text[0]
	switch m.shape { //nolint:exhaustive // The search has ruled out the others.
	case oneList:
		return m.readOneList(open)
	case stringList:
		return m.readStrings(open)
	}
	if err := m.readLists(open); err != nil {
		return err
	}
	if m.pairs && open == '(' && m.mayBeRows() {
		return errors.New("the pairs could be rows or coordinates: write a matrix as [[0,1],[1,1]], or coordinates as [(0,1),(1,1)]")
	}
	return nil
}

func (m *matrixReader) unexpected(t token, expected string) error {
	switch {
	case t.kind == endOfText:
		return errors.New("the matrix is cut short: a closing bracket is missing")
	case isEllipsis(t.text):
		return badCell(m.y, m.x, t.text)
	}
	return fmt.Errorf("unexpected %s in row %d: expected %s", excerpt(t.text), m.lists, expected)
}

// close checks that the token is the closer for a bracket.
func (m *matrixReader) close(t token, open byte) error {
	want := ")]}"[bytes.IndexByte([]byte("([{"), open)]
	if t.kind != closer || t.text[0] != want {
		return m.unexpected(t, "a cell or "+string(want))
	}
	return nil
}

// readLists reads lists up to the closer of the bracket around them.
func (m *matrixReader) readLists(open byte) error {
	var name []byte // since the last list
	for {
		var err error
		switch t := m.tokens.next(); {
		case t.kind == opener:
			name = name[:0]
			err = m.readList(t.text[0])
		case t.isName():
			name = append(name[:0], t.text...)
		case t.kind == key:
			err = checkKey(t, m.lists)
		case t.kind == lineEnd:
		case len(name) > 0:
			err = m.unexpected(token{word, name}, "a row in brackets")
		case t.kind == closer:
			return m.close(t, open)
		case !t.isSeparator():
			err = m.unexpected(t, "a row in brackets")
		}
		if err != nil {
			return err
		}
	}
}

// readBareLists reads lists for as long as they follow each other. A blank line ends a matrix, but not a list of pairs.
func (m *matrixReader) readBareLists() error {
	for lineEnds := 0; ; {
		m.tokens.sync(peekSize)
		ahead := lexer{chunk: m.tokens.chunk}
		t := ahead.next()
		for m.pairs && t.isName() && !isLastName(ahead) {
			t = ahead.next()
		}
		isBlank := t.kind == lineEnd && only(ahead.chunk[:ahead.used-1], blanks)
		switch {
		case isBlank && lineEnds > 0 && !m.pairs && m.lists > 1:
			return nil
		case t.kind == lineEnd:
			lineEnds++
		case t.kind != opener && !t.isSeparator(), t.kind == opener && t.text[0] != m.bracket:
			return nil
		}
		m.tokens.used = ahead.used
		if t.kind == opener {
			lineEnds = 0
			if err := m.readList(m.bracket); err != nil {
				return err
			}
		}
	}
}

// isLastName reports whether neither a name nor a bracket comes next, so that the names so far are only words.
func isLastName(l lexer) bool {
	t := l.next()
	return t.kind != opener && !t.isName()
}

// checkKey refuses a list whose keys skip some places.
func checkKey(t token, place int64) error {
	if n := strconv.FormatInt(place, 10); string(t.text) != n {
		return fmt.Errorf("expected the key %s, but found %s: each cell must be given, as 0 or 1", n, excerpt(t.text))
	}
	return nil
}

func (m *matrixReader) readList(open byte) error {
	read := m.readRow
	switch {
	case m.named:
		read = m.readNamedPair
	case m.pairs:
		read = m.readPair
	}
	if err := read(open); err != nil {
		return err
	}
	m.lists++
	return nil
}

func (m *matrixReader) readRow(open byte) error {
	m.tokens.inRow = true
	var semicolons int64 // OCaml and F# have one after each cell.
	for wantsCell := true; ; {
		var err error
		if wantsCell {
			if err := m.readPlainCells(); err != nil {
				return err
			}
		}
		switch t := m.tokens.next(); {
		case t.isValue():
			err = m.readCell(t)
			wantsCell = false
		case t.kind == comma && wantsCell:
			err = m.unexpected(t, "0 or 1")
		case t.kind == comma:
			wantsCell = true
		case t.kind == semicolon:
			semicolons++
		case t.kind == key:
			err = checkKey(t, m.x)
		case t.kind == lineEnd:
		case semicolons > 0 && semicolons < m.x-1:
			return errors.New("the rows are marked both by brackets and by semicolons: use one of the two")
		default:
			if err := m.close(t, open); err != nil {
				return err
			}
			return m.endRow()
		}
		if err != nil {
			return err
		}
	}
}

// readPlainCells is the fast path, for cells that are 0 or 1 with the same separator after each.
func (m *matrixReader) readPlainCells() error {
	rest := m.tokens.unread()
	if len(rest) > 0 && rest[0] == ' ' {
		m.tokens.used++
		rest = rest[1:]
	}
	if len(rest) < len("0, 0") || !m.numbers || m.legend.chosen != "" {
		return nil
	}
	style := rowStyle{dead: '0', live: '1', betweenCells: ","}
	switch {
	case rest[1] == ' ' && isDigit(rest[2]):
		style.betweenCells = " "
	case rest[1] != ',':
		return nil
	case rest[2] == ' ':
		style.betweenCells = ", "
	}
	used, err := m.readSpelled(rest, style)
	m.tokens.used += used
	return err
}

func (m *matrixReader) readCell(t token) error {
	if t.kind == quoted && len(t.text) == 0 {
		t.text = []byte(" ")
	}
	notBinary := m.readValue(t.text, m.numbers)
	if !errors.Is(notBinary, errNotBinary) {
		return notBinary
	}
	// A rule that stands above the matrix is needed now, since it says whether the value can be a state.
	if err := m.applyStatedRule(); err != nil {
		return err
	}
	if m.hasStates() {
		return m.readState(t.text)
	}
	if only(t.text, decimal+"-") && m.x < 2 && (m.y == 0 || m.frame.width == 2) {
		return fmt.Errorf("%w; if these are coordinates, write each pair as (x, y)", notBinary)
	}
	return notBinary
}

// readState reads a value such as 2 or 2.0.
func (m *matrixReader) readState(value []byte) error {
	number, err := strconv.ParseFloat(string(value), 64)
	if err != nil || number < 0 || number > math.MaxInt32 || number != math.Trunc(number) {
		return fmt.Errorf("row %d, column %d holds the value %s, which is no state", m.y, m.x, excerpt(value))
	}
	return m.runState(1, int(number))
}

func (m *matrixReader) endRow() error {
	if m.y > 0 && m.x != m.frame.width {
		return ragged(m.y, m.x, m.frame.width)
	}
	m.frame.width = m.x
	return m.down(1)
}

// readOneList reads rows that end at semicolons and line ends, or at the width that the code gives.
func (m *matrixReader) readOneList(open byte) error {
	for last := opener; ; {
		t := m.tokens.next()
		endsRow := t.kind == closer || m.width == 0 && (t.kind == semicolon || t.kind == lineEnd)
		var err error
		switch {
		case last == semicolon && string(t.text) == "...": // MATLAB's mark for a continued line
		case t.isValue():
			err = m.readCell(t)
			endsRow = m.x == m.width
		case t.kind == comma && last == comma:
			err = m.unexpected(t, "0 or 1")
		case !t.isSeparator():
			err = m.close(t, open)
		}
		if err == nil && endsRow && m.x > 0 {
			err = m.endRow()
			m.lists++
		}
		if err != nil || t.kind == closer {
			return err
		}
		last = t.kind
	}
}

func (m *matrixReader) readStrings(open byte) error {
	for {
		t := m.tokens.next()
		if t.isSeparator() {
			continue
		}
		if t.kind != quoted {
			return m.close(t, open)
		}
		for _, symbol := range string(t.text) {
			if err := m.readSymbol(symbol); err != nil {
				return err
			}
		}
		if m.x != m.frame.width && !bytes.ContainsAny(t.text, "01") { // As in a picture, a row may leave off its last dead cells.
			m.x = max(m.x, m.frame.width)
			m.frame.width = m.x
		}
		if err := m.endRow(); err != nil {
			return err
		}
		m.lists++
	}
}

// readSuffix consumes the text after the matrix. That may be anything but more of the matrix.
func (m *matrixReader) readSuffix() error {
	suffix := m.peek(largeBuffer)
	if len(bytes.TrimSpace(suffix)) > 0 {
		if err := m.checkSuffix(suffix); err != nil {
			return err
		}
	}
	for len(suffix) > 0 {
		for line := range bytes.Lines(suffix) {
			m.noteRule(line, false)
			m.skip(len(line))
		}
		suffix = m.peek(1)
	}
	return nil
}

func (m *matrixReader) checkSuffix(suffix []byte) error {
	_, below, _ := bytes.Cut(suffix, []byte("\n"))
	if rest := bytes.TrimLeft(suffix, ")"); bytes.HasPrefix(rest, []byte(".T")) || m.shape == oneList && bytes.HasPrefix(suffix, []byte("'")) {
		m.warn("the matrix is read as it is written, although the code transposes it")
	}
	another := findMatrix(suffix)
	l := lexer{chunk: suffix}
	t := l.next()
	for t.isSeparator() {
		t = l.next()
	}
	// A row that follows at once was left outside by a misplaced bracket.
	list := scanList(l)
	isRow := t.kind == opener && list.numbers > 0 && list.numbers == list.values && int64(list.values) == m.frame.width
	isEnded := m.shape != bareLists || t.kind == endOfText || isCaption(bytes.TrimSpace(firstLineFrom(suffix, l.used-len(t.text))))
	switch {
	case another.shape != noMatrix && m.depth > 0:
		return errors.New("there are several matrices inside one bracket: a file holds one pattern")
	case another.shape == bareLists && m.shape == bareLists && suffix[0] == '\n', another.shape != noMatrix && another.shape != bareLists:
		m.warn(anotherPattern)
	case isRow, !isEnded, m.pairs && another.pairs, t.kind == word && t.text[0] == '*':
		m.skip(l.used - 1)
		return m.unexpected(t, "another row like those above, or the end of the matrix")
	case another.shape != noMatrix, isPattern(below, m.legend.chosen):
		m.warn(anotherPattern)
	}
	return nil
}

func firstLineFrom(text []byte, start int) []byte {
	line, _, _ := bytes.Cut(text[start:], []byte("\n"))
	return line
}
