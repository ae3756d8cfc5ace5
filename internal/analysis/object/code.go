package object

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// maxCodeLength is the most characters that follow the _ of a code, as in apgsearch.
	maxCodeLength = 1280
	// MaxCodeCells is the most cells in a code. One character holds up to five.
	MaxCodeCells = 5 * maxCodeLength
	// maxCodeSide bounds the side of a code's box. Two characters skip at most 39 columns.
	maxCodeSide = 20 * maxCodeLength

	// maxCachedCodes is a round number that keeps the cache to some megabytes.
	maxCachedCodes = 1 << 16
	// uninterruptedCells is a round number of cells that are encoded in some milliseconds.
	uninterruptedCells = 1 << 16
)

// Code returns the canonical apgcode of an object: the shortest encoding over all
// its phases and the symmetries of the rule, and of those the first in ASCII order.
// An object that is too large for a code gets its [Object.OversizeCode].
//
// The only error is that of the context. A small object is named even after the context
// has ended, so that an answer that was found just in time is complete.
func (an *Analyzer) Code(o *Object) (string, error) {
	var key []byte // the first phase, wherever it is
	for _, c := range o.Phases[0] {
		c = c.Sub(o.Phases[0][0])
		key = binary.AppendVarint(binary.AppendVarint(key, c.X), c.Y)
	}
	code, ok := an.codes[string(key)]
	if ok {
		return code, nil
	}
	coder := an.NewCoder()
	cells := 0
	for _, phase := range o.Phases {
		if cells > uninterruptedCells && an.ctx.Err() != nil {
			return "", an.ctx.Err()
		}
		cells += len(phase)
		coder.Add(phase)
	}
	code, ok = coder.Code(o.Period, o.Move)
	if !ok {
		return o.OversizeCode(), nil
	}
	if len(an.codes) >= maxCachedCodes {
		clear(an.codes)
	}
	an.codes[string(key)] = code
	return code, nil
}

// OversizeCode returns apgsearch's name for an object that is too large for a
// code: ov_s and the population, or ov_p or ov_q and the period.
func (o *Object) OversizeCode() string { return "ov_" + kind(o.Period, o.Move, len(o.Phases[0])) }

// kind returns the part of a code between its x and its _.
func kind(period int64, move geom.Cell, population int) string {
	switch {
	case move != geom.Cell{}:
		return fmt.Sprint("q", period)
	case period > 1:
		return fmt.Sprint("p", period)
	default:
		return fmt.Sprint("s", population)
	}
}

// Coder finds a canonical apgcode from phases that are added one by one, so
// that the caller need not store them.
type Coder struct {
	symmetries  []pattern.Symmetry
	anyLength   bool
	population  int
	best, trial []byte
	image       []geom.Cell
	columns     []uint64 // scratch space of leastLength
}

// NewCoder returns a Coder that has seen no phase.
func (an *Analyzer) NewCoder() *Coder { return &Coder{symmetries: an.symmetries} }

// Add encodes one phase in each orientation, and keeps the best encoding so far.
func (c *Coder) Add(phase Shape) {
	c.population = len(phase)
	box := phase.Box()
	width, height := box.Size()
	if !c.anyLength && (len(phase) > MaxCodeCells || max(width, height) > maxCodeSide) {
		return
	}
	for _, s := range c.symmetries {
		c.image = c.image[:0]
		// A symmetry is linear, so the images of the two axes give that of every cell.
		var east, south geom.Cell
		east.X, east.Y = s.Apply(1, 0)
		south.X, south.Y = s.Apply(0, 1)
		turn := func(cell geom.Cell) geom.Cell { return east.Mul(cell.X).Add(south.Mul(cell.Y)) }
		for _, cell := range phase {
			c.image = append(c.image, turn(cell))
		}
		if c.best != nil && c.leastLength(turn(box.Min).Box().Union(turn(box.Max).Box())) > len(c.best) {
			continue
		}
		c.trial = format.AppendWechsler(c.trial[:0], c.image)
		if c.best == nil || len(c.trial) < len(c.best) || len(c.trial) == len(c.best) && bytes.Compare(c.trial, c.best) < 0 {
			c.best, c.trial = c.trial, c.best
		}
	}
}

// leastLength returns a lower bound on the length of the image's encoding, given its box.
// The bound is exact unless a gap is very wide, and it needs no sorting, so few of the phases
// of a long period are encoded.
func (c *Coder) leastLength(box geom.Box) (length int) {
	const stripHeight = 5
	width, height := box.Size()
	words, strips := width/64+1, (height+stripHeight-1)/stripHeight
	if float64(words)*float64(strips) > MaxCodeCells {
		return 0
	}
	c.columns = append(c.columns[:0], make([]uint64, words*strips)...)
	for _, cell := range c.image {
		x, y := uint64(cell.X-box.Min.X), uint64(cell.Y-box.Min.Y)
		c.columns[y/stripHeight*uint64(words)+x/64] |= 1 << (x % 64)
	}
	// A column with a cell takes a character, and so does the step to the next strip. A gap
	// before a column takes one if it is up to three columns wide, and otherwise at least two.
	for strip := range slices.Chunk(c.columns, int(words)) {
		before := ^uint64(0) // the start of a strip counts as a column with a cell
		for _, used := range strip {
			if used != 0 {
				afterGap := used &^ (used<<1 | before>>63)
				afterWideGap := afterGap &^ (used<<2 | used<<3 | used<<4 | before>>62 | before>>61 | before>>60)
				length += bits.OnesCount64(used) + bits.OnesCount64(afterGap) + bits.OnesCount64(afterWideGap)
			}
			before = used
		}
	}
	return length + int(strips) - 1
}

// Code returns the code, once every phase has been added. ok is false if it is too long.
func (c *Coder) Code(period int64, move geom.Cell) (code string, ok bool) {
	if c.best == nil || !c.anyLength && len(c.best) > maxCodeLength {
		return "", false
	}
	return fmt.Sprintf("x%s_%s", kind(period, move, c.population), c.best), true
}

// Apgcode returns the canonical apgcode of a whole pattern, however long that
// is. It lists every cell, so the caller must make sure that the pattern is small.
func Apgcode(ctx context.Context, p pattern.Pattern) (string, error) {
	// These round numbers bound the time spent on a pattern that has no period.
	const maxPeriod, maxWork = 1 << 16, 1 << 23
	if p.Rule().Grid().Bounded() {
		return "", errors.New("an apgcode is for a pattern on the plane, not on a bounded grid")
	}
	p, err := Plain(p)
	if err != nil {
		return "", err
	}
	if p.Empty() {
		return "xs0_0", nil
	}
	an, err := NewAnalyzer(ctx, p.Rule(), budget.New(DefaultMemory))
	if err != nil {
		return "", err
	}
	defer an.Close()
	o, err := an.track(ShapeOf(p.AtOrigin()), maxPeriod, maxWork)
	if errors.Is(err, ErrNotPeriodic) {
		return "", fmt.Errorf("only a still life, an oscillator or a spaceship has an apgcode, and this pattern is %w within %d generations",
			err, an.scratch.Generation)
	}
	if err != nil {
		return "", err
	}
	coder := Coder{symmetries: an.symmetries, anyLength: true}
	for _, phase := range o.Phases {
		coder.Add(phase)
	}
	code, _ := coder.Code(o.Period, o.Move)
	return code, ctx.Err()
}
