package format

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A matrix in a program has any text before it, and that text has brackets too, as in
// "int a[3][3] =". So the search goes by the first row. That is the first list of cells
// that has another list beside it, or a bracket of its own kind around it, or several rows in it.

// A matrixShape is how a matrix groups its cells.
type matrixShape int

const (
	noMatrix    matrixShape = iota
	nestedLists             // [[0, 1], [1, 1]]
	bareLists               // [0, 1] and [1, 1], with no bracket around them
	oneList                 // [0 1; 1 1], or with line ends, or with a width that the code gives
	stringList              // [".O", "OO"]
)

// A matrixLayout says where a matrix starts, and how to read it.
type matrixLayout struct {
	shape   matrixShape
	start   int   // the offset of its first bracket
	depth   int   // how many brackets are open there
	bracket byte  // that of the rows
	width   int64 // of a oneList that the code reshapes
	numbers bool  // the cells are numbers or true and false, and not symbols
	pairs   bool  // the lists are the coordinates of live cells
	named   bool  // each pair names its axes, as in {x: 3, y: 4}
	whyNot  error // for noMatrix, if there is a list of cells that is none
}

// A bracket is an opener that has not been closed.
type bracket struct {
	start   int
	char    byte
	name    string // the word that touches it, as in array(
	isFirst bool   // only names stand between the bracket around it and itself
}

// A cellList describes a list without lists in it.
type cellList struct {
	values, cells, numbers, integers, rowStrings int

	firstLine int // how many values come before the first line end or semicolon that more follow
	commas    bool
	semicolon bool
	named     bool // it is a pair such as {x: 3, y: 4}
	after     lexer
}

func findMatrix(head []byte) (layout matrixLayout) {
	if !bytes.ContainsAny(head, "([{") {
		return layout
	}
	var open []bracket
	isFirst := false
	const mostOpen = 100 // No program nests its matrix so deeply.
	for l := (lexer{chunk: head}); len(open) < mostOpen; {
		t := l.next()
		switch t.kind { //nolint:exhaustive // Only brackets change the search.
		case endOfText:
			return layout
		case closer:
			open = open[:max(len(open)-1, 0)]
		case opener:
			b := bracket{l.used - 1, t.text[0], nameBefore(head[:l.used-1]), isFirst}
			if list := scanList(l); list.isRow(b, head) {
				found := list.layout(b, open, head)
				if found.shape != noMatrix {
					return found
				}
				layout.whyNot = found.whyNot
			}
			open = append(open, b)
		}
		isFirst = t.kind == opener || isFirst && (t.kind == lineEnd || t.kind == key || t.isName())
	}
	return layout
}

func nameBefore(text []byte) string {
	start := len(text)
	for start > 0 && (isLetter(text[start-1]) || isDigit(text[start-1]) || text[start-1] == '_') {
		start--
	}
	return string(text[start:])
}

// scanList describes the list that l is at the start of. One with a list in it has no values.
func scanList(l lexer) (list cellList) {
	ahead := l
	if _, _, end, ok := scanNamedPair(&ahead); ok && end.kind == closer {
		return cellList{values: 2, cells: 2, integers: 2, named: true, after: ahead}
	}
	broken := 0 // values before the first line end or semicolon
	for {
		t := l.next()
		switch {
		case t.kind == opener:
			return cellList{}
		case t.kind == closer, t.kind == endOfText:
			list.after = l
			return list
		case t.isValue():
			list.add(t)
			list.firstLine = broken
		case t.kind == comma:
			list.commas = true
		case t.kind != key && broken == 0:
			broken = list.values
			list.semicolon = t.kind == semicolon
		}
	}
}

func (list *cellList) add(t token) {
	list.values++
	_, isNumber := parseCell(t.text)
	isInteger := t.kind == word && only(bytes.TrimLeft(t.text, "+-"), decimal) && isDigit(t.text[len(t.text)-1])
	isFraction := len(t.text) > 1 && isDigit(t.text[0]) && only(t.text, decimal+".e+-")
	c, size := utf8.DecodeRune(t.text)
	isRow := t.kind == quoted && !bytes.ContainsFunc(t.text, func(c rune) bool { return !isUsualSymbol(c) })
	isOneSymbol := size == len(t.text) && (t.kind == quoted || isUsualSymbol(c) || c == 'T' || c == 'F')
	for _, counter := range [...]struct {
		count *int
		holds bool
	}{
		{&list.numbers, isNumber}, {&list.integers, isInteger}, {&list.rowStrings, isRow && !isNumber && !isOneSymbol},
		{&list.cells, isNumber || isInteger || isFraction || isRow || isOneSymbol || isEllipsis(t.text)},
	} {
		if counter.holds {
			*counter.count++
		}
	}
}

// isRow reports whether the list is mostly cells, and is neither a subscript nor a call such as f(1).
func (list *cellList) isRow(b bracket, head []byte) bool {
	follows := b.name != "" || b.start > 0 && head[b.start-1] == ']'
	return 2*list.cells > list.values && (list.values > 1 || b.char == '{' || !follows)
}

// layout returns the matrix that starts with the list, whose own bracket is b.
func (list *cellList) layout(b bracket, open []bracket, head []byte) matrixLayout {
	m := matrixLayout{start: b.start, depth: len(open), bracket: b.char, numbers: list.numbers > 0 || list.integers > 0}
	m.named = list.named
	m.pairs = list.named || b.char == '(' && list.values == 2 && list.integers == 2 && list.commas && isPointName(b.name)
	var outer bracket
	if len(open) > 0 {
		outer = open[len(open)-1]
	}
	hasSibling := list.hasSibling(b, len(open) > 0 || m.pairs)
	isAlone := b.isFirst && (outer.char == b.char && (b.char != '(' || outer.name == b.name) || m.pairs && outer.char != '(')
	switch {
	case outer.name == "cbind" || outer.name == "hcat":
		m.whyNot = errByColumns
	case len(open) > 0 && (hasSibling || isAlone):
		m.shape, m.start, m.depth = nestedLists, outer.start, len(open)-1
	case hasSibling, m.pairs && len(bytes.TrimSpace(head[:b.start]))+len(bytes.TrimSpace(list.after.unread())) == 0:
		m.shape = bareLists
	case list.rowStrings > 0 && (list.values > 1 || b.char != '('):
		m.shape, m.numbers = stringList, false
	case list.named: // One such pair among other text is more likely a position or a size.
	default:
		m.pairs = false
		m.width, m.whyNot = list.width(b, head)
		if m.whyNot == nil {
			m.shape = oneList
		}
	}
	return m
}

// isPointName reports whether a name can stand before a pair of coordinates, as in Point(1, 2).
func isPointName(name string) bool {
	name = strings.ToLower(name)
	for _, prefix := range [...]string{"point", "pos", "coord", "cell", "pair"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return name == ""
}

// hasSibling reports whether a list of the same kind comes next. Names may stand before it
// only if it is closely bound to this one. Otherwise it must be on another line or after a comma.
func (list *cellList) hasSibling(b bracket, bound bool) bool {
	separated := false
	for l := list.after; ; {
		t := l.next()
		switch {
		case t.kind == opener:
			return t.text[0] == b.char && (separated || bound && (list.values > 1 || l.used > list.after.used+1))
		case t.isSeparator():
			separated = true
		case t.kind != key && (!bound || !t.isName()):
			return false
		}
	}
}

var (
	errByColumns = errors.New("the code fills its matrix column by column: write it row by row, as with rbind or byrow = TRUE in R")
	errOneList   = errors.New("it is one list of cells, which does not say where its rows end: put each row in brackets, with no other text between the rows, as in [[0,1],[1,1]]")

	// widthInCode matches a stated width in R, NumPy and C, or else a stated height in R.
	widthInCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`ncol\s*=\s*(\d+)|\.reshape[(\[]+\s*-?\d+\s*,\s*(\d+)\s*[)\]]+\s*(?:$|[^,])|\[\d+\]\s*\[(\d+)\]\s*=|nrow\s*=\s*(\d+)|\),\s*(\d+)\s*,`)
	})
)

// width returns the width that the code around a single list gives it, or 0 if the list shows its own rows.
func (list *cellList) width(b bracket, head []byte) (int64, error) {
	after := list.after.unread()
	code := string(head[max(b.start-longestWord, 0):b.start]) + ")" + string(after[:min(len(after), longestWord)])
	isR := b.name == "c"
	switch {
	case list.numbers == 0 && list.integers > 0:
		return 0, errOneList
	case isR && !strings.Contains(strings.ReplaceAll(code, " ", ""), "byrow=T"), strings.Contains(code, "reshape(") && !strings.Contains(code, ".reshape("):
		return 0, errByColumns
	}
	if match := widthInCode().FindStringSubmatch(code); match != nil {
		width, _ := strconv.Atoi(match[1] + match[2] + match[3])
		height, _ := strconv.Atoi(match[4] + match[5])
		if isR && height > 0 && list.values%height == 0 {
			width = list.values / height
		}
		if width > 0 {
			return int64(width), nil
		}
	}
	if (list.firstLine > 1 || list.firstLine == 1 && list.semicolon) && !strings.Contains(code, "reshape") {
		return 0, nil
	}
	return 0, errOneList
}
