package identify

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/object"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// firstLookSpan is how many generations are surveyed before anything else is tried.
	firstLookSpan = 320
	// maxSurveyWork is the most tiles stepped for the statistics of a longer period, and
	// maxBoundedSurvey the longest period followed through an engine.
	maxSurveyWork    = 1 << 22
	maxBoundedSurvey = 1 << 15
)

var errTooWide = fmt.Errorf("%w to follow cell by cell", pattern.ErrTooLarge)

// walker is a field that steps on any grid. It must be closed.
type walker struct {
	*object.Field
	search *search
	runner *engine.Runner // only on a bounded grid
}

func (s *search) newWalker(p pattern.Pattern) (*walker, error) {
	if !withinReach(p) || p.Leaves()*400 > float64(s.lab.MaxBytes) {
		return nil, errTooWide
	}
	w := &walker{Field: s.lab.NewField(), search: s}
	err := w.LoadPattern(p)
	if err == nil && s.bounded {
		w.runner, err = engine.New(p, s.share(4))
	}
	return w, err
}

// withinReach reports whether the package object can take p's coordinates.
func withinReach(p pattern.Pattern) bool {
	box, most := p.Bounds(), big.NewInt(object.MaxCoordinate/2)
	return box.X.CmpAbs(most) < 0 && box.Y.CmpAbs(most) < 0 && box.Width.Cmp(most) < 0 && box.Height.Cmp(most) < 0
}

func (w *walker) step() error {
	w.search.report()
	if w.runner == nil {
		return w.Step()
	}
	if err := w.runner.Advance(w.search.ctx, big.NewInt(1)); err != nil {
		return err
	}
	return w.Become(w.runner.Pattern())
}

func (w *walker) close() {
	if w.runner != nil {
		w.runner.Close()
	}
}

// survey follows the pattern from its start, and gathers what a period's statistics need.
type survey struct {
	*walker
	least, most int64
	// box holds the generations before the current one.
	box object.Box
}

func (s *search) newSurvey() (*survey, error) {
	w, err := s.newWalker(s.start)
	if err != nil {
		return nil, err
	}
	bounds := s.start.Bounds()
	corner := object.Cell{X: bounds.X.Int64(), Y: bounds.Y.Int64()}
	return &survey{walker: w, least: w.Population, most: w.Population, box: object.Box{Min: corner, Max: corner}}, nil
}

func (v *survey) step() error {
	v.box = v.Extend(v.box)
	err := v.walker.step()
	v.least, v.most = min(v.least, v.Population), max(v.most, v.Population)
	return err
}

// firstLook finds a short period or an early death. It keeps its survey, so a
// huge spaceship is followed only once.
func (s *search) firstLook() (*Result, error) {
	if s.bounded {
		return nil, nil
	}
	v, err := s.newSurvey()
	if err != nil {
		return nil, err
	}
	mark := v.Mark()
	for v.Generation < min(firstLookSpan, s.limit) {
		if err := v.step(); err != nil {
			return nil, err
		}
		s.reach(v.Generation)
		if v.Population == 0 {
			return &Result{Fate: Dies, Proved: true, Lifespan: v.Generation}, nil
		}
		if move, ok := v.Repeats(mark); ok {
			return s.periodic(v.Generation, move, v), nil
		}
	}
	return nil, nil
}

var errLongSurvey = errors.New("too long to follow cell by cell")

// stats follows one whole period, unless the survey given has done so.
func (s *search) stats(r *Result, v *survey) (_ *Stats, err error) {
	if v == nil {
		if v, err = s.newSurvey(); err != nil {
			return nil, err
		}
		defer v.close()
	}
	for v.Generation < r.Period {
		if s.bounded && r.Period > maxBoundedSurvey || v.Generation == firstLookSpan && v.Work/firstLookSpan > maxSurveyWork/r.Period {
			return nil, errLongSurvey
		}
		if err := v.step(); err != nil {
			return nil, err
		}
	}
	stats := &Stats{MinPopulation: v.least, MaxPopulation: v.most, Heat: float64(v.Flips) / float64(r.Period)}
	stats.Width, stats.Height = v.box.Size()
	if r.Fate == Oscillator {
		err = s.addVolatility(stats, v.Field, r.Period)
	}
	if err != nil {
		return nil, err
	}
	return stats, nil
}

// addVolatility divides an oscillator's cells into rotor and stator, given any one phase.
func (s *search) addVolatility(stats *Stats, phase *object.Field, period int64) error {
	rotor, err := s.differing(1, period)
	if err != nil {
		return err
	}
	liveRotor := object.Mask{}
	liveRotor.AddDifference(phase, s.lab.NewField(), true)
	liveRotor.Intersect(rotor)
	stats.Rotor, stats.Stator = rotor.Count(), phase.Population-liveRotor.Count()
	// A cell has the full period unless it repeats after the period divided by some prime.
	for _, prime := range primeFactors(period) {
		if prime == period {
			break
		}
		differing, err := s.differing(period/prime, period)
		if err != nil {
			return err
		}
		rotor.Intersect(differing)
	}
	area := float64(stats.Rotor + stats.Stator)
	stats.Volatility, stats.StrictVolatility = float64(stats.Rotor)/area, float64(rotor.Count())/area
	return nil
}

// differing returns the cells of an oscillator that ever differ from themselves a lag later.
func (s *search) differing(lag, period int64) (object.Mask, error) {
	later, err := s.advance(s.start, lag)
	if err != nil {
		return nil, err
	}
	var pair [2]*walker
	for i, p := range [2]pattern.Pattern{s.start, later} {
		if pair[i], err = s.newWalker(p); err != nil {
			return nil, err
		}
		defer pair[i].close()
	}
	mask := object.Mask{}
	// The last lag needs no look: if a cell has not differed by then, it is back where it began.
	for t := range period - lag {
		mask.AddDifference(pair[0].Field, pair[1].Field, t == 0)
		if err := errors.Join(pair[0].step(), pair[1].step()); err != nil {
			return nil, err
		}
	}
	return mask, nil
}
