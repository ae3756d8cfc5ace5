package format

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/boundless-life/life/internal/rule"
)

// isRLEHeader reports whether a trimmed line starts like "x = 3". A row of
// cells can start with x too, but has no equals sign.
func isRLEHeader(line []byte) bool {
	if !startsFold(line, "x") && !startsFold(line, "y") {
		return false
	}
	rest, assigns := bytes.CutPrefix(bytes.TrimSpace(line[1:]), []byte("="))
	return assigns && bytes.ContainsAny(rest, "=,") && bytes.ContainsAny(rest, "xyXY")
}

// isBareRLE reports whether the lines start with the body of an RLE.
func isBareRLE(lines [][]byte) bool {
	var body []byte
	for _, line := range lines {
		items, _, ended := bytes.Cut(line, []byte("!"))
		if !only(items, decimal+blanks+"bo$.xyABCDEFGHIJKLMNOPQRSTUVWX") {
			// The line has a stray character. If the text is still clearly an RLE, the RLE reader gives the best error.
			return bytes.Contains(body, []byte("$")) || isDamagedRLE(items)
		}
		body = append(body, items...)
		if ended {
			return only(body, decimal+blanks+"bo.AO") || bytes.ContainsAny(body, decimal+"$")
		}
	}
	// Several lines with neither $ nor ! are more likely a picture than one wrapped row of RLE.
	return bytes.Contains(body, []byte("$")) ||
		len(lines) == 1 && only(body, decimal+"bo") && bytes.Contains(body, []byte("o")) && !only(body, "o")
}

// isDamagedRLE reports whether a line has "o$", and three quarters of its characters are those of RLE.
func isDamagedRLE(line []byte) bool {
	usual := 0
	for _, c := range line {
		if isDigit(c) || c == 'b' || c == 'o' || c == '$' {
			usual++
		}
	}
	return bytes.Contains(line, []byte("o$")) && 4*usual >= 3*len(line)
}

func readRLE(r *reader) error {
	if err := readRLEHead(r); err != nil {
		return err
	}
	body := rleBody{reader: r, pack: fastestPacker()}
	if err := body.read(); err != nil {
		return err
	}
	for line := range r.lines() {
		line = bytes.TrimSpace(line)
		if startsFold(line, "#C") {
			r.comment(line[len("#C"):])
		} else if len(line) > 0 {
			r.comment(line)
		}
		if isRLEHeader(line) || bytes.ContainsAny(line, "bo") && bytes.HasSuffix(line, []byte("!")) && isBareRLE([][]byte{line}) {
			r.warn(anotherPattern)
		}
	}
	if command := commandThatAddsCells(r.comments); command != "" {
		r.warn("the LifeViewer script is not run, so the cells that its " + command + " would add are missing")
	}
	return nil
}

// commandThatAddsCells looks for such a command in LifeViewer's script, which stands between [[ and ]] in the comments.
func commandThatAddsCells(comments []string) string {
	inScript := false
	for _, comment := range comments {
		for word := range strings.FieldsSeq(comment) {
			inScript = word == "[[" || inScript && word != "]]"
			if inScript && (word == "PASTE" || word == "RANDOMIZE") {
				return word
			}
		}
	}
	return ""
}

// rleHead is the part of an RLE above the cells.
type rleHead struct {
	*reader
	ruleText string
	ruleLine int
}

func readRLEHead(r *reader) error {
	h := rleHead{reader: r}
	// Prose may stand above a header, as in a post copied from a forum.
	s := newSample(r.unread())
	expectHeader := len(s.body) > 0 && isRLEHeader(s.body[0]) || !isBareRLE(s.body)
	for line, ok := r.peekLine(); ok; line, ok = r.peekLine() {
		var err error
		trimmed := bytes.TrimSpace(line)
		switch {
		case isRLEHeader(trimmed) && expectHeader:
			err = h.readHeader(line)
			expectHeader = false
		case len(trimmed) == 0 && len(line) == peekSize:
			r.skip(peekSize)
		case len(trimmed) == 0, trimmed[0] == '#', expectHeader:
			line, _ = r.nextLine()
			err = h.readComment(bytes.TrimSpace(line))
		default:
			return h.applyRule()
		}
		if err != nil {
			return err
		}
	}
	return h.applyRule()
}

func (h *rleHead) applyRule() error {
	if h.ruleText != "" {
		if err := h.setRule(h.ruleText, h.ruleLine); err != nil {
			return err
		}
	}
	return h.applyStatedRule() // The rule must be known before the cells, since it says which states they have.
}

func (h *rleHead) readComment(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	if line[0] != '#' {
		if !h.noteRule(bytes.TrimPrefix(line, []byte("!")), false) {
			h.comment(line)
		}
		return nil
	}
	if fields, ok := cutFold(line, "#CXRLE"); ok {
		return h.readExtension(string(fields))
	}
	tag, text := cutTag(line)
	_, _, notPosition := parsePair(text)
	switch {
	case tag == 'N' || tag == 'n':
		h.setName(text)
	case (tag == 'P' || tag == 'R' || tag == 'p' || tag == 'r') && notPosition == nil:
		// This is an old way to give a position. It is ignored, so that the cells land where Golly puts them.
	case tag == 'r' || tag == 'R' && isRule(text):
		if h.ruleText == "" {
			h.ruleText, h.ruleLine = string(bytes.TrimSpace(text)), h.line
		}
	default:
		if startsFold(bytes.TrimSpace(text), "rule") {
			h.noteRule(text, true)
		}
		h.comment(text)
	}
	return nil
}

// cutTag splits a line such as "#C text" into its letter and its text. A line
// with no such letter, as "# text" or "#Comment", is all text.
func cutTag(line []byte) (tag byte, text []byte) {
	line = line[len("#"):]
	if len(line) == 0 || !unicode.IsLetter(rune(line[0])) || line[0] > unicode.MaxASCII {
		return 0, line
	}
	if len(line) > 1 && 'a' <= line[1] && line[1] <= 'z' && (len(line) == 2 || !isDigit(line[2])) { // A word such as #Comment has no tag, but #Rb3/s23 has.
		return 0, line
	}
	return line[0], line[1:]
}

// isRule reports whether text spells a rule, even an unsupported one.
func isRule(text []byte) bool {
	_, err := rule.Parse(string(text))
	return err == nil || errors.Is(err, rule.ErrUnsupported) && bytes.Contains(text, []byte("/"))
}

// readExtension reads Golly's "Pos=-5,7 Gen=99".
func (h *rleHead) readExtension(fields string) (err error) {
	for _, field := range assignments(fields) {
		value := strings.Join(strings.Fields(field.value), "")
		switch field.key {
		case "gen":
			h.generation, err = parseGeneration(value)
		case "pos":
			x, y, _ := strings.Cut(value, ",")
			h.origin = new([2]*big.Int)
			h.origin[0], err = parseBig("position", x)
			if err == nil {
				h.origin[1], err = parseBig("position", y)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readHeader consumes "x = 3, y = 3, rule = B3/S23".
func (h *rleHead) readHeader(line []byte) error {
	line = withoutCells(line)
	header := string(line)
	h.skip(len(line))
	h.frame.declared = true
	for _, field := range assignments(header) {
		var err error
		switch field.key {
		case "x":
			h.frame.width, err = parseSize(field)
		case "y":
			h.frame.height, err = parseSize(field)
		case "rule", "rules", "r":
			if field.value != "" {
				h.ruleText, h.ruleLine = withoutTrailingWords(field.value), h.line
			}
		}
		if err != nil {
			return err
		}
	}
	if len(line) == 0 || len(line) == peekSize {
		return errors.New("the header must be like x = 3, y = 3, rule = B3/S23, on a line of its own")
	}
	return nil
}

// withoutCells drops the cells that follow a header where pasting has turned line ends into spaces.
func withoutCells(header []byte) []byte {
	lastWord := func(text []byte) int { return bytes.LastIndexAny(text, blanks) + 1 }
	if mark := bytes.IndexAny(header, "$!"); mark >= 0 {
		header = header[:lastWord(header[:mark])]
	}
	for {
		text := bytes.TrimRight(header, blanks)
		word := text[lastWord(text):]
		if !only(word, decimal+"bo") || !bytes.Contains(word, []byte("o")) {
			return header
		}
		header = text[:lastWord(text)]
	}
}

// parseSize reads a width or a height, clamped to maxCount. The size is only compared
// with that of a bounded grid, so a huge one is no error.
func parseSize(field assignment) (int64, error) {
	size, err := strconv.ParseInt(field.value, 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("the header has %s = %s, which is not a whole number", field.key, excerpt(field.value))
	}
	return min(size, maxCount), nil
}

// withoutTrailingWords drops words after a rule, as in "B3/S23 (Life)". The spaces of
// "Day & Night" and "B3 / S23" are part of the rule.
func withoutTrailingWords(text string) string {
	words := strings.Fields(text)
	if len(words) < 2 {
		return text
	}
	first, second := strings.TrimRight(words[0], ",;"), words[1]
	// "B3/S23 rake" must not be taken for B3/S23aekr.
	isWord := len(second) > 1 && !strings.ContainsAny(second, decimal+":/")
	if strings.ContainsAny(second[:1], "(#[") || isWord && strings.ContainsAny(first, decimal) && !only([]byte(first), decimal) {
		return first
	}
	return text
}

type assignment struct{ key, value string }

// assignments splits "key = value, key = value", with keys in lower case. It goes
// by the equals signs, because a value can hold commas and spaces.
func assignments(text string) (fields []assignment) {
	const mostFields = 100                                                        // Real headers have under ten, and a line full of = must not take much memory.
	pieces := strings.SplitN(strings.ReplaceAll(text, "==", ""), "=", mostFields) // A MAP rule may end in ==.
	for i, piece := range pieces {
		value, key := strings.TrimSpace(piece), ""
		if i < len(pieces)-1 {
			end := len(strings.TrimRightFunc(value, unicode.IsLetter))
			value, key = value[:end], value[end:]
		}
		if i > 0 {
			fields[i-1].value = strings.Trim(value, blanks+",;")
		}
		if i < len(pieces)-1 {
			fields = append(fields, assignment{key: strings.ToLower(key)})
		}
	}
	return fields
}
