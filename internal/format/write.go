package format

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"math/big"
	"strings"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// WriteOptions holds what two of the formats need beyond the pattern.
type WriteOptions struct {
	// Checkpoint, if not "", makes a macrocell file a checkpoint: it is written
	// on a comment line of its own, and comes back as [Document.Checkpoint].
	Checkpoint string
	// Apgcode finds a pattern's canonical code, which takes an engine. The
	// format Apgcode cannot be written without it.
	Apgcode func(pattern.Pattern) (string, error)
	// Memory, if not 0, is about the most bytes to spend on finding the repeated
	// parts of a macrocell file. Too few make the file longer.
	Memory int64
}

// Write writes p in the format f. If [Check] refuses, nothing is written.
func Write(w io.Writer, p pattern.Pattern, f Format) error { return WriteOptions{}.Write(w, p, f) }

// Write is [Write] with options.
func (o WriteOptions) Write(w io.Writer, p pattern.Pattern, f Format) error {
	if _, err := Check(p, f); err != nil {
		return err
	}
	size := firstBuffer
	if p.Mass() > firstBuffer {
		size = fullBuffer
	}
	out := bufio.NewWriterSize(w, size)
	if err := f.codec().write(out, p, o); err != nil {
		return err
	}
	return out.Flush()
}

// Check tells what writing p in the format f would lose, or why it is refused.
// It takes no longer than a walk or two over the shared tree.
func Check(p pattern.Pattern, f Format) (warnings []string, err error) {
	c := f.codec()
	if c.write == nil {
		return nil, fmt.Errorf("the format %s cannot be written: choose from %s", excerpt(string(f)), strings.Join(Names(), ", "))
	}
	if err := c.check(p); err != nil {
		return nil, newTooLargeError(p, f, err)
	}
	if err := p.CheckGrid(); err != nil {
		return nil, err
	}
	if !c.holdsRule && p.Rule() != (rule.Rule{}) {
		warnings = append(warnings, fmt.Sprintf("the format %s cannot hold the rule %v; rle and mc can", f, p.Rule()))
	}
	if f == Life105 {
		warnings = life105Warnings(p)
	}
	return warnings, nil
}

func checkPopulation(p pattern.Pattern, most float64) error {
	if p.Mass() > most {
		return fmt.Errorf("%s live cells are over the limit of %.0f", rounded(p.Population()), most)
	}
	return nil
}

// checkListing refuses a pattern whose cells cannot be listed one by one, or not
// be read again. The reader's leaves start at the cell (x, y), or a multiple of
// their size from it.
func checkListing(p pattern.Pattern, mostCells float64, x, y *big.Int) error {
	if err := checkPopulation(p, mostCells); err != nil {
		return err
	}
	box, inLeaf := p.Bounds(), big.NewInt(pattern.LeafSize)
	left, top := new(big.Int).Sub(box.X, x), new(big.Int).Sub(box.Y, y)
	left.Sub(box.X, left.Mod(left, inLeaf))
	top.Sub(box.Y, top.Mod(top, inLeaf))
	level := max(pattern.LeafLevel+1, new(big.Int).Sub(box.Right(), left).BitLen(), new(big.Int).Sub(box.Bottom(), top).BitLen())
	// A sheet reckons on at most a branch a level for each leaf.
	most := float64(min(maxLeaves, maxBranches/(level-pattern.LeafLevel)))
	// Each leaf of the tree overlaps at most four of the reader's, and the other way round.
	if leaves := p.Leaves(); leaves > 4*most || 4*leaves > most && countLeaves(p, left, top, level) > most {
		return fmt.Errorf("the live cells touch over %.0f squares of 32×32", most)
	}
	return nil
}

// countLeaves returns how many leaves [pattern.Pattern.Square] would have.
func countLeaves(p pattern.Pattern, x, y *big.Int, level int) float64 {
	return pattern.Fold(p, x, y, level,
		func(*pattern.Leaf) float64 { return 1 },
		func(_ int, below [4]float64) float64 { return below[0] + below[1] + below[2] + below[3] })
}

// countable reports whether each number has few enough digits to be read as a count.
func countable(numbers ...*big.Int) bool {
	for _, n := range numbers {
		if n.CmpAbs(big.NewInt(maxCount)) > 0 {
			return false
		}
	}
	return true
}

// Brief returns p as RLE if that is short, and otherwise one line that describes it.
func Brief(p pattern.Pattern) string {
	const mostCells, mostBytes = 10_000, 64 << 10
	var text strings.Builder
	if p.Mass() <= mostCells && Write(&text, p, RLE) == nil && text.Len() <= mostBytes {
		return text.String()
	}
	box := p.Bounds()
	return fmt.Sprintf("%s live cells in %s×%s at (%s, %s), generation %s, rule %v", rounded(p.Population()),
		rounded(box.Width), rounded(box.Height), rounded(box.X), rounded(box.Y), rounded(p.Generation()), p.Rule())
}

// rounded keeps a huge number short enough for a message.
func rounded(n *big.Int) string {
	if n.IsInt64() {
		return n.String()
	}
	return new(big.Float).SetPrec(53).SetInt(n).Text('e', 2)
}

// within returns p with coordinates that count from the corner of r.
func within(p pattern.Pattern, r geom.Rect) pattern.Pattern {
	return p.Move(new(big.Int).Neg(r.X), new(big.Int).Neg(r.Y))
}

// cleanName returns the name as a file can hold it.
func cleanName(p pattern.Pattern) string {
	name, _ := breakLine(strings.TrimSpace(Clean(p.Name())), maxRemark)
	return name
}

// cleanComments yields the comments as a file can hold them.
func cleanComments(p pattern.Pattern) iter.Seq[string] { return commentLines(p, maxRemark) }

// commentLines yields the comments as lines of at most width bytes.
func commentLines(p pattern.Pattern, width int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, comment := range p.Comments() {
			for line := range strings.SplitSeq(comment, "\n") {
				for rest, more := Clean(line), true; more; more = rest != "" {
					if line, rest = breakLine(rest, width); !yield(line) {
						return
					}
				}
			}
		}
	}
}

// breakLine cuts text after at most width bytes, at a space if there is one.
func breakLine(text string, width int) (line, rest string) {
	if len(text) <= width {
		return text, ""
	}
	end := strings.LastIndexByte(text[:width+1], ' ')
	if end <= 0 {
		end = len(strings.ToValidUTF8(text[:width], ""))
	}
	return strings.TrimRight(text[:end], " "), strings.TrimLeft(text[end:], " ")
}

// writeTagged writes a line such as "#C text".
func writeTagged(w *bufio.Writer, tag, text string) {
	if text != "" {
		tag += " "
	}
	fmt.Fprintf(w, "%s%s\n", tag, text)
}

// checkDigits refuses a generation or a position that could not be read again.
func checkDigits(numbers ...*big.Int) error {
	for _, n := range numbers {
		if float64(n.BitLen())*math.Log10(2) > maxDigits-2 {
			return fmt.Errorf("the generation or the position has over %d digits", maxDigits-2)
		}
	}
	return nil
}

// TooLargeError is [pattern.ErrTooLarge] for a pattern that a format cannot hold.
type TooLargeError struct {
	Format       Format
	Reason       string
	Alternatives []Format // those of RLE and Macrocell that would hold the pattern
	WholeGrid    bool     // the format spells out all of a bounded grid, however few cells live
}

func newTooLargeError(p pattern.Pattern, f Format, reason error) *TooLargeError {
	e := &TooLargeError{Format: f, Reason: reason.Error(), WholeGrid: errors.Is(reason, errWholeBoard)}
	for _, other := range []Format{RLE, Macrocell} {
		if other != f && other.codec().check(p) == nil {
			e.Alternatives = append(e.Alternatives, other)
		}
	}
	return e
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("%v for %s: %s", pattern.ErrTooLarge, e.Format, e.Reason)
}

// Unwrap returns [pattern.ErrTooLarge].
func (e *TooLargeError) Unwrap() error { return pattern.ErrTooLarge }

// Encoding says how a pattern is written.
type Encoding struct {
	Format     Format
	Checkpoint string
	Apgcode    string
	Budget     *budget.Budget
}

// Write writes p.
func (e Encoding) Write(ctx context.Context, w io.Writer, p pattern.Pattern) error {
	apgcode := func(pattern.Pattern) (string, error) { return e.Apgcode, nil }
	return WriteOptions{e.Checkpoint, apgcode, e.Budget.Free()}.Write(contextWriter{ctx, w}, p, e.Format)
}

// contextWriter fails once its context has ended.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(b []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(b)
}
