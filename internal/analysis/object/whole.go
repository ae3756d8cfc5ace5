package object

import (
	"context"
	"errors"
	"fmt"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// listedCellBytes allows for four copies of a cell, as its list grows and is moved.
const listedCellBytes = 4 * cellBytes

// Whole returns all of p as one object, in p's rule on the plane. It seeks a period as far as
// [Analyzer.Partition] does unasked, and only if seekPeriod is set. Without a period, the
// object has p as its one phase, as if p were a still life.
func Whole(ctx context.Context, p pattern.Pattern, memory *budget.Budget, seekPeriod bool) (*Object, error) {
	if !InRange(p) {
		return nil, fmt.Errorf("%w: its cells are over 2^59 apart, or that far from their place", pattern.ErrTooLarge)
	}
	if p.Mass()*listedCellBytes > float64(memory.Free()) {
		return nil, memory.Exceeded()
	}
	cells := ShapeOf(p)
	if seekPeriod {
		an, err := NewAnalyzer(ctx, p.Rule().OnPlane(), memory)
		if err != nil {
			return nil, err
		}
		defer an.Close()
		o, err := an.track(cells, automaticPeriod, automaticWork)
		if !errors.Is(err, ErrNotPeriodic) {
			return o, err
		}
	}
	return &Object{Period: 1, Phases: []Shape{cells}}, nil
}
