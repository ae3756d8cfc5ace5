package identify

import (
	"errors"

	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/geom"
)

// addVolatility divides an oscillator's cells into the rotor, which changes, and
// the stator, which is always alive. phase is the cells of any one phase, and is used up.
func (s *search) addVolatility(stats *Stats, phase tile.Mask, period int64) error {
	rotor, err := s.cellsThatDiffer(1, period)
	if err != nil {
		return err
	}
	population := phase.Count()
	phase.Intersect(rotor)
	stats.Rotor = rotor.Count()
	stats.Stator = population - phase.Count()

	// Strict volatility counts only the cells that have the full period. A cell has
	// it unless the cell repeats after the period divided by some prime.
	fullPeriod := rotor
	for _, prime := range geom.PrimeFactors(period) {
		if prime == period || fullPeriod.Count() == 0 {
			break // the rotor is already the answer for a lag of 1, or no cell is left
		}
		differing, err := s.cellsThatDiffer(period/prime, period)
		if err != nil {
			return err
		}
		fullPeriod.Intersect(differing)
	}
	area := float64(stats.Rotor + stats.Stator)
	stats.Volatility = float64(stats.Rotor) / area
	stats.StrictVolatility = float64(fullPeriod.Count()) / area
	return nil
}

// cellsThatDiffer returns the cells of an oscillator whose state at some time
// differs from their state lag generations later. The lag divides the period.
func (s *search) cellsThatDiffer(lag, period int64) (tile.Mask, error) {
	later, err := s.fate.Advance(s.start, lag)
	if err != nil {
		return nil, err
	}
	behind, err := s.analyzer.Observe(s.start)
	if err != nil {
		return nil, err
	}
	defer behind.Close()
	ahead, err := s.analyzer.Observe(later)
	if err != nil {
		return nil, err
	}
	defer ahead.Close()

	mask := tile.Mask{}
	// The last lag generations need no comparison. A cell that has not differed by
	// then is in its first state, and that is also its state after the period.
	for range period - lag {
		mask.AddDifference(behind, ahead)
		if err := errors.Join(behind.Step(), ahead.Step()); err != nil {
			return nil, err
		}
	}
	return mask, nil
}
