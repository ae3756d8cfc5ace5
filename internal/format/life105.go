package format

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"strings"

	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// The Life 1.05 format allows lines of 80 characters, and 22 lines of #D comments.
const (
	life105Columns      = 80
	life105Descriptions = 22
)

func readLife105(r *reader) error {
	r.allowAnyOrder()
	var left int64
	for line := range r.lines() {
		var err error
		line = bytes.TrimSpace(line)
		switch {
		case len(line) == 0:
		case line[0] != '#':
			r.x = left
			err = r.readPlaintextRow(line, '*')
			r.y++
		case isBlockStart(line):
			r.keepPosition()
			left, r.y = 0, 0
			if len(line) > len("#P") {
				left, r.y, err = parsePair(line[len("#P"):])
			}
			if max(left, r.y) > maxCount || min(left, r.y) < -maxCount {
				err = tooLarge("a coordinate has over %d digits", maxCountDigits)
			}
		default:
			err = r.readLifeComment(line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isBlockStart(line []byte) bool {
	tag, _ := cutTag(line)
	return tag == 'P' || tag == 'p'
}

// readLifeComment reads a # line of Life 1.05 or 1.06.
func (r *reader) readLifeComment(line []byte) error {
	tag, text := cutTag(line)
	switch {
	case signature(line) != "" && r.leaves > 0:
		r.warn("the input holds a second pattern, and its cells are added to those of the first")
	case startsFold(line, "#Life"):
	case tag == 'R' || tag == 'r':
		return r.setRule(string(bytes.TrimSpace(text)), r.line)
	case (tag == 'N' || tag == 'n') && len(text) == 0: // A bare #N means the normal rule, B3/S23.
	case tag == 'I' && isInclusion(text):
		return errors.New("#I includes another pattern, which only Xlife can do: save it from there as one picture")
	case startsFold(text, " "+namePrefix):
		r.nameOrComment(text[1:])
	default:
		r.comment(text)
	}
	return nil
}

// isInclusion reports whether the text after #I is like "glider 10 -4", and so is no comment.
func isInclusion(text []byte) bool {
	words := bytes.Fields(text)
	return len(words) >= 3 && only(words[1], decimal+"-") && only(words[2], decimal+"-")
}

func checkLife105(p pattern.Pattern) error {
	if box := p.Bounds(); !countable(box.X, box.Y, box.Right(), box.Bottom()) {
		return errors.New("a coordinate has over 18 digits")
	}
	return checkListing(p, maxListed, new(big.Int), new(big.Int))
}

func life105Warnings(p pattern.Pattern) (warnings []string) {
	if _, ok := survivalBirth(p.Rule()); !ok {
		warnings = append(warnings, fmt.Sprintf("the format %s cannot hold the rule %v in a way that every program reads; rle and mc can", Life105, p.Rule()))
	}
	if len(descriptions(p)) > life105Descriptions {
		warnings = append(warnings, fmt.Sprintf("the format %s holds %d lines of comments: the rest are dropped", Life105, life105Descriptions))
	}
	return warnings
}

// survivalBirth returns the format's own spelling of a rule, such as 23/36. If the
// rule has none, ok is false and the spelling is the canonical one.
func survivalBirth(r rule.Rule) (spelling string, ok bool) {
	if _, _, ok := r.Totalistic(); !ok || r.Grid().Bounded() || r.Family() != rule.TwoStates {
		return r.String(), false
	}
	birth, survival, _ := strings.Cut(strings.TrimPrefix(r.String(), "B"), "/S")
	return survival + "/" + birth, true
}

// descriptions returns the name and the comments, broken to fit the lines. It
// stops soon after there are too many.
func descriptions(p pattern.Pattern) (lines []string) {
	const width = life105Columns - len("#D  ")
	if name := cleanName(p); name != "" {
		name, _ = breakLine(name, width-len(namePrefix))
		lines = append(lines, namePrefix+" "+name)
	}
	for line := range commentLines(p, width) {
		if startsFold([]byte(line), namePrefix) {
			line = " " + line // Otherwise the comment would be read as the name.
		}
		lines = append(lines, line)
		if len(lines) > life105Descriptions {
			break
		}
	}
	return lines
}

func writeLife105(w *writer, p pattern.Pattern) error {
	w.WriteString("#Life 1.05\n")
	lines := descriptions(p)
	for _, line := range lines[:min(len(lines), life105Descriptions)] {
		writeTagged(w, "#D", line)
	}
	if p.Rule() == (rule.Rule{}) {
		writeTagged(w, "#N", "")
	} else {
		spelling, _ := survivalBirth(p.Rule())
		writeTagged(w, "#R", spelling)
	}
	box := p.Bounds()
	if p.Empty() {
		return nil
	}
	if box.Width.Int64() <= life105Columns && box.Height.Int64() <= life105Columns {
		fmt.Fprintf(w, "#P %v %v\n", box.X, box.Y)
		defer w.WriteByte('\n')
		return rowStyle{'.', '*', "", "\n"}.write(w, p, box)
	}
	for y, band := range p.Bands() {
		for _, leaf := range band {
			if err := writeBlock(w, leaf.X, y, leaf.Leaf[:]); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeBlock writes the live part of a leaf whose top-left cell is (x, y).
func writeBlock(w *writer, x, y int64, rows []uint32) error {
	for rows[0] == 0 {
		rows, y = rows[1:], y+1
	}
	for rows[len(rows)-1] == 0 {
		rows = rows[:len(rows)-1]
	}
	margin := pattern.LeafSize
	for _, row := range rows {
		margin = min(margin, bits.TrailingZeros32(row))
	}
	block := fmt.Appendf(w.AvailableBuffer(), "#P %d %d\n", x+int64(margin), y)
	for _, row := range rows {
		for column := range max(1, bits.Len32(row>>margin)) {
			block = append(block, ".*"[row>>margin>>column&1])
		}
		block = append(block, '\n')
	}
	_, err := w.Write(block)
	return err
}
