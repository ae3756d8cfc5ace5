package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// An apgcode spells its cells in the extended Wechsler encoding. That cuts the pattern
// into strips of five rows, and writes each column of a strip as a digit from 0 to v.
// w is two empty columns, x is three, y and a digit is four or more, and z ends a strip.
const (
	base36      = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
	shortestY   = 4 // the run that y0 stands for
	longestY    = shortestY + len(base36) - 1
)

// isApgcode reports whether a line has the form of an apgcode, even of one that holds no cells, such as ov_s100.
func isApgcode(line []byte) bool {
	line, _ = cutApgcode(line[:min(len(line), peekSize)])
	line = bytes.ToLower(line)
	prefix, _, found := bytes.Cut(line, []byte("_"))
	kind := string(bytes.TrimRight(prefix, decimal))
	switch {
	case !found:
		return string(line) == "pathological"
	case kind == "xs" || kind == "xp" || kind == "xq" || kind == "yl":
		return len(prefix) > len(kind)
	default:
		return string(prefix) == "ov" || string(prefix) == "zz"
	}
}

// cutApgcode splits "xq4_153/b3s23" into the code and the rule, also at the end of an address of Catagolue.
func cutApgcode(line []byte) (code, ruleText []byte) {
	site, path, found := bytes.Cut(line, []byte("/object/"))
	if found && !bytes.ContainsAny(site, blanks) && bytes.Contains(bytes.ToLower(site), []byte("catagolue")) {
		line = path
		if end := bytes.IndexAny(line, "?#"); end >= 0 {
			line = line[:end]
		}
	}
	code, ruleText, _ = bytes.Cut(line, []byte("/"))
	return code, bytes.TrimSuffix(ruleText, []byte("/"))
}

func readApgcode(r *reader) error {
	r.allowAnyOrder()
	var line []byte
	for line = range r.lines() {
		if !only(line, blanks) {
			break
		}
	}
	line, ruleText := cutApgcode(bytes.TrimSpace(line))
	if len(ruleText) > 0 {
		if err := r.setRule(string(ruleText), r.line); err != nil {
			return err
		}
	}
	prefix, cells, _ := bytes.Cut(bytes.ToLower(line), []byte("_"))
	switch {
	case !startsFold(prefix, "x"):
		return fmt.Errorf("the apgcode %s holds no cells: only xs, xp and xq codes do", excerpt(line))
	case len(cells) == 0:
		return fmt.Errorf("the apgcode %s has nothing after its _", excerpt(line))
	case bytes.Contains(cells, []byte("_")):
		return fmt.Errorf("%w: the apgcode %s has several layers, for a rule with more than two states, such as Generations", rule.ErrUnsupported, excerpt(line))
	}
	if err := r.readWechsler(cells); err != nil {
		return err
	}
	tree, err := r.build()
	if err != nil {
		return err
	}
	r.tree = tree
	stated, isStill := strings.CutPrefix(string(prefix), "xs")
	population := strconv.Itoa(int(tree.Mass()))
	if isStill && stated != population {
		return fmt.Errorf("the apgcode %s has %s live cells, which is not what it starts by saying", excerpt(line), population)
	}
	for line := range r.lines() {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && line[0] != '#' {
			return fmt.Errorf("unexpected %s after the apgcode: a file holds one pattern", excerpt(line))
		}
	}
	return nil
}

func (r *reader) readWechsler(code []byte) error {
	afterY := false
	for i, c := range code {
		digit := int64(strings.IndexByte(base36, c))
		switch {
		case digit < 0:
			return fmt.Errorf("unexpected character %s in an apgcode", character(code[i:]))
		case afterY:
			r.x += shortestY + digit
			afterY = false
		case c == 'w' || c == 'x':
			r.x += 2 + int64(c-'w')
		case c == 'y':
			afterY = true
		case c == 'z':
			r.x, r.y = 0, r.y+stripHeight
		default:
			for row := range int64(stripHeight) {
				if err := r.set(r.x, r.y+row, uint64(digit>>row&1)); err != nil {
					return err
				}
			}
			r.x++
		}
	}
	if afterY {
		return errors.New("the apgcode is cut short: it ends in y")
	}
	return nil
}

// AppendWechsler appends the extended Wechsler encoding of some cells, in any
// order and anywhere: the part of an apgcode after its _, for one phase in one
// orientation. No cells give "0". Its time and memory grow with the cells and
// the sides of their box, which the caller must keep small.
func AppendWechsler(code []byte, cells []geom.Cell) []byte {
	if len(cells) == 0 {
		return append(code, '0')
	}
	corner := cells[0]
	for _, cell := range cells {
		corner = geom.Cell{X: min(corner.X, cell.X), Y: min(corner.Y, cell.Y)}
	}
	// Each cell becomes a key that sorts by strip and then by column. The key's low
	// five bits are what the cell adds to the digit of its column.
	const stripShift, columnShift, columnMask = 36, stripHeight, 1<<31 - 1
	keys := make([]int64, 0, 128)
	for _, cell := range cells {
		x, y := cell.X-corner.X, cell.Y-corner.Y
		keys = append(keys, y/stripHeight<<stripShift|x<<columnShift|1<<(y%stripHeight))
	}
	slices.Sort(keys)
	var strip, next int64
	for i := 0; i < len(keys); {
		place := keys[i] >> columnShift
		var digit int64
		for ; strip < keys[i]>>stripShift; strip++ {
			code = append(code, 'z')
			next = 0
		}
		for ; i < len(keys) && keys[i]>>columnShift == place; i++ {
			digit |= keys[i] & (1<<stripHeight - 1)
		}
		code = append(appendZeros(code, int(place&columnMask-next)), base36[digit])
		next = place&columnMask + 1
	}
	return code
}

func appendZeros(code []byte, n int) []byte {
	for ; n > longestY; n -= longestY {
		code = append(code, "yz"...)
	}
	switch {
	case n >= shortestY:
		return append(code, 'y', base36[n-shortestY])
	case n > 0:
		return append(code, "0wx"[n-1])
	}
	return code
}

func checkApgcode(p pattern.Pattern) error {
	box := p.Bounds()
	if !countable(box.Width, box.Height) || max(box.Width.Int64(), box.Height.Int64()) > maxApgcodeSide {
		return fmt.Errorf("%s×%s has a side of over %s cells", count.Short(box.Width), count.Short(box.Height), count.FormatInt(maxApgcodeSide))
	}
	return checkPopulation(p, maxApgcodeCells)
}

func writeApgcode(w *writer, _ pattern.Pattern) error {
	if w.options.Apgcode == "" {
		return errors.New("no apgcode was given to write")
	}
	_, err := fmt.Fprintln(w, w.options.Apgcode)
	return err
}
