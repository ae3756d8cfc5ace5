package format

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Check returns warnings about what the format would lose of p, or the reason why
// p cannot be written in it. It walks the shared tree a few times, and lists no cells.
func (o WriteOptions) Check(p pattern.Pattern) (warnings []string, err error) {
	return o.check(o.clip(p))
}

// check is Check for a pattern that is clipped to the window.
func (o WriteOptions) check(p pattern.Pattern) (warnings []string, err error) {
	f := o.Format
	c := f.codec()
	if o.Window != nil && f.SpellsOut() {
		c.check = func(pattern.Pattern) error { return checkArea(*o.Window) }
	}
	if c.write == nil {
		return nil, fmt.Errorf("the format %s cannot be written: choose from %s", excerpt(string(f)), strings.Join(Names(), ", "))
	}
	if err := c.check(c.held(p)); err != nil {
		return nil, newTooLargeError(p, f, err)
	}
	if err := p.CheckGrid(); err != nil {
		return nil, err
	}
	if (f == RLE || f == Life105 || f == Life106) && passes32Bits(c.held(p)) {
		warnings = append(warnings, fmt.Sprintf("Golly will misplace the cells of this %s file, since their coordinates or distances pass 32 bits; it reads macrocell (mc) exactly", f))
	}
	if f == Life105 {
		warnings = append(warnings, life105Warnings(p)...)
	}
	return append(warnings, c.losses(p)...), nil
}

// held returns p without its marks, if the format cannot hold them.
func (c codec) held(p pattern.Pattern) pattern.Pattern {
	if c.holds&holdsStates != 0 {
		return p
	}
	return p.WithPlanes(p.Plane(0))
}

// losses returns a warning for each thing that the format drops, and that p's future or its picture depends on.
func (c codec) losses(p pattern.Pattern) (warnings []string) {
	warn := func(lost string) {
		warnings = append(warnings, fmt.Sprintf("the format %s cannot hold %s; rle and mc can", c.format, lost))
	}
	if c.holds&holdsRule == 0 && p.Rule() != (rule.Rule{}) {
		warn(fmt.Sprint("the rule ", p.Rule()))
	}
	if c.holds&holdsStates == 0 && p.Planes() > 1 {
		warn("states above 1, and has only the live cells")
	}
	if c.holds&holdsGeneration == 0 && p.Rule().Strobes() && p.Generation().Bit(0) == 1 {
		warn("that the generation is odd, which this B0 rule needs in order to go on")
	}
	return warnings
}

// passes32Bits reports whether a coordinate of a cell, or the distance between two, does
// not fit in an int32. Golly reads those numbers modulo 2^32, and reports no error.
func passes32Bits(p pattern.Pattern) bool {
	if treeBits(p) < 30 {
		return false // The whole tree fits, which is quicker to tell.
	}
	box := p.StateBounds()
	return slices.ContainsFunc([]*big.Int{box.X, box.Y, box.Right(), box.Bottom(), box.Width, box.Height},
		func(n *big.Int) bool { return n.BitLen() > 31 })
}

// treeBits returns the most bits that the side or the position of a plane's root takes.
func treeBits(p pattern.Pattern) (most int) {
	for i := range p.Planes() {
		if root, x, y := p.Plane(i).Tree(); root != nil {
			most = max(most, root.Level, x.BitLen(), y.BitLen())
		}
	}
	return most
}

// TooLargeError is [pattern.ErrTooLarge] for a pattern that a format cannot hold.
type TooLargeError struct {
	Format       Format
	Reason       string
	Alternatives []Format // those of RLE and Macrocell that would hold the pattern
	WholeGrid    bool     // the format spells out all of a bounded grid, however few cells live
}

func newTooLargeError(p pattern.Pattern, f Format, reason error) *TooLargeError {
	e := &TooLargeError{Format: f, Reason: reason.Error(), WholeGrid: errors.Is(reason, errWholeGrid)}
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

func checkPopulation(p pattern.Pattern, most int64) error {
	if p.Mass() > float64(most) {
		return fmt.Errorf("%s live cells are over the limit of %s", count.Short(p.Population()), count.FormatInt(most))
	}
	return nil
}

// checkListing is the check of a format that lists cells. It refuses a pattern that
// has too many, or whose file would pass the reader's limits on leaves and branches.
// How many leaves the reader makes depends on their alignment: one has its corner at (x, y).
func checkListing(p pattern.Pattern, mostCells int64, x, y *big.Int) error {
	if err := checkPopulation(p, mostCells); err != nil {
		return err
	}
	box := p.Bounds()
	left, top := leafEdge(box.X, x), leafEdge(box.Y, y)
	level := max(pattern.LeafLevel+1, geom.Sub(box.Right(), left).BitLen(), geom.Sub(box.Bottom(), top).BitLen())
	// The builder counts at most one branch on each level for each leaf.
	most := float64(min(maxLeaves, maxBranches/(level-pattern.LeafLevel)))
	// A leaf of p overlaps at most four of the reader's, and the other way round.
	// So the slow, exact count is needed only within a factor of four of the limit.
	leaves := p.Leaves()
	if leaves > 4*most || 4*leaves > most && countLeaves(p, left, top, level) > most {
		return fmt.Errorf("the live cells touch over %s squares of 32×32", count.FormatInt(int64(most)))
	}
	return nil
}

// leafEdge returns where the leaf that holds a coordinate starts, given where any one leaf starts.
func leafEdge(coordinate, anyEdge *big.Int) *big.Int {
	offset := geom.Sub(coordinate, anyEdge)
	return geom.Sub(coordinate, offset.Mod(offset, big.NewInt(pattern.LeafSize)))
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

// checkDigits refuses a generation or a position that could not be read again.
func checkDigits(numbers ...*big.Int) error {
	const most = maxDigits - 2 // leaves room for a sign, and for the error of the estimate below
	for _, n := range numbers {
		if float64(n.BitLen())*math.Log10(2) > most {
			return fmt.Errorf("the generation or the position has over %d digits", most)
		}
	}
	return nil
}
