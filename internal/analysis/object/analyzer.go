// Package object knows what periodic things are: it finds them among cells,
// names them, and tells whether they will ever meet. Everything here happens
// on the plane, by exact comparison of cells, and never depends on the clock.
//
// A [Shape] is a sorted list of cells. An [Object] is a shape that returns,
// perhaps moved, with all its phases, so it can say where it is at any time,
// past or future. A [Analyzer] does the work for one rule:
//
//	analyzer, err := object.NewAnalyzer(ctx, rule)
//	objects, err := analyzer.Separate(object.Sorted(cells), maxPeriod) // or ErrNotPeriodic
//	when, ok := object.NextEncounter(objects)  // !ok proves that they have settled
//	code := analyzer.Code(objects[0])               // "xs4_33"
//
//	o, err := analyzer.Track(shape, maxPeriod)      // the whole shape as one object
//	emitter, err := analyzer.FindEmitter(shape, window) // a gun, a puffer or a rake
//
// [Apgcode] gives the code of a whole pattern. [LinearCode] and
// [GrowthCode] name what grows, from its population alone.
//
// The engines hide the generations between their steps. An [Observer] is the
// stepper for when each one matters: it makes one at a time, and reports what
// changed. A [Recorder] is for when only their measures matter.
//
// Two cells can affect each other only if they are at most [reach] apart, for
// then they have a neighbor in common. Every proof here rests on that.
package object

import (
	"context"
	"errors"
	"fmt"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

const (
	// reach is the greatest distance, along either axis, at which cells interact.
	reach = 2
	// MaxCoordinate bounds the cells given to this package, in every direction.
	MaxCoordinate = 1 << 60
	// DefaultMemory is the budget of an analyzer whose user sets no cap. It allows
	// 2^24 cells in the phases of one object, and a census's results depend on that.
	DefaultMemory = 512 << 20
	// cellBytes is the size of a geom.Cell.
	cellBytes = 16
)

// ErrNotPeriodic means that what was sought is not there, at least within the
// period allowed. Later generations may yet have it.
var ErrNotPeriodic = errors.New("not periodic")

// Analyzer examines shapes in one rule. It keeps scratch memory and the codes that
// it has worked out, so each goroutine needs its own.
type Analyzer struct {
	memory     *budget.Budget
	maxCells   int64 // in all the phases of one object
	ctx        context.Context
	rule       rule.Rule
	symmetries []pattern.Symmetry
	stepper    *kernel.Stepper
	scratch    *Observer // no method leaves it in use while it calls another
	codes      map[string]string
}

// NewAnalyzer returns an Analyzer for the table of r. Once ctx is done, its methods fail
// with ctx's error.
func NewAnalyzer(ctx context.Context, r rule.Rule, memory *budget.Budget) (*Analyzer, error) {
	stepper, err := kernel.New(r)
	if err != nil {
		return nil, err
	}
	an := &Analyzer{memory: memory, maxCells: budget.Phases.Of(memory.Limit()) / cellBytes, ctx: ctx, rule: r, symmetries: symmetriesOf(r), stepper: stepper, codes: map[string]string{}}
	an.scratch = an.NewObserver()
	return an, nil
}

// Close gives back the analyzer's memory. The objects that it found stay valid.
func (an *Analyzer) Close() { an.scratch.Close() }

// MaxBytes returns the most memory that one [Observer] may hold.
func (an *Analyzer) MaxBytes() int64 { return budget.Observer.Of(an.memory.Limit()) }

func (an *Analyzer) errTooManyCells() error {
	return fmt.Errorf("%w: the phases of one object have over %d cells", pattern.ErrTooLarge, an.maxCells)
}

// Symmetries returns the ways to turn and flip the plane that the rule
// respects. The first changes nothing.
func (an *Analyzer) Symmetries() []pattern.Symmetry { return an.symmetries }

func symmetriesOf(r rule.Rule) (symmetries []pattern.Symmetry) {
	_, _, totalistic := r.Totalistic()
	for s := range pattern.Symmetries {
		if totalistic || respects(r, s) {
			symmetries = append(symmetries, s)
		}
	}
	return symmetries
}

func respects(r rule.Rule, s pattern.Symmetry) bool {
	for neighborhood := range rule.Neighborhoods {
		image := 0
		for i := range int64(9) {
			if x, y := i%3-1, i/3-1; neighborhood&neighborBit(x, y) != 0 {
				image |= neighborBit(s.Apply(x, y))
			}
		}
		if r.Next(image) != r.Next(neighborhood) {
			return false
		}
	}
	return true
}

// neighborBit returns the bit of a neighborhood for the cell at (dx, dy) from its center.
func neighborBit(dx, dy int64) int { return rule.NW >> (3*(dy+1) + dx + 1) }

// Advance returns a shape so many generations later.
func (an *Analyzer) Advance(s Shape, generations int64) (Shape, error) {
	an.scratch.Load(s)
	if err := an.scratch.Advance(generations); err != nil {
		return nil, err
	}
	return an.scratch.Shape(), nil
}
