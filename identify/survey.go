package identify

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// firstLookSpan is how many generations are surveyed before anything else is tried.
	firstLookSpan = 320
	// trialSpan is how many generations show what the rest of a period will cost.
	trialSpan = 32
	// maxSurveyWork is the most tiles stepped for the statistics of a longer period, and
	// maxBoundedSurvey the longest period followed through an engine.
	maxSurveyWork    = 1 << 23
	maxBoundedSurvey = 1 << 15
)

var errTooWide = fmt.Errorf("%w to follow cell by cell", pattern.ErrTooLarge)

// walker is a field that steps on any grid. It must be closed.
type walker struct {
	*object.Observer
	search *search
	runner *engine.Runner // only on a bounded grid
}

func (s *search) newWalker(p pattern.Pattern) (*walker, error) {
	if !s.walkable(p) {
		return nil, errTooWide
	}
	w := &walker{Observer: s.analyzer.NewObserver(), search: s}
	err := w.LoadPattern(p)
	if err == nil && s.bounded {
		w.runner, err = engine.New(p, s.share(4))
	}
	return w, err
}

// walkable reports whether p is likely to fit in a field.
func (s *search) walkable(p pattern.Pattern) bool {
	const bytesPerLeaf = 400
	return withinReach(p) && p.Leaves()*bytesPerLeaf <= float64(s.analyzer.MaxBytes())
}

func (s *search) newRecorder(p pattern.Pattern) (*object.Recorder, error) {
	if !s.walkable(p) {
		return nil, errTooWide
	}
	return s.analyzer.NewRecorder(p, min(cmp.Or(s.options.Threads, math.MaxInt), runtime.GOMAXPROCS(0)))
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
	return w.Replace(w.runner.Pattern())
}

func (w *walker) close() {
	if w.runner != nil {
		w.runner.Close()
	}
}

// survey follows the pattern from its start, and gathers what a period's statistics need.
type survey struct {
	*walker
	gauge              *object.Recorder // only on the plane, where it steps the walker's field
	leap               int64            // how many generations to try next
	first, least, most int64            // populations
	// box holds the generations before the current one.
	box geom.Box
}

func (s *search) newSurvey() (_ *survey, err error) {
	v := &survey{leap: 1}
	if s.bounded {
		v.walker, err = s.newWalker(s.start)
	} else if v.gauge, err = s.newRecorder(s.start); err == nil {
		v.walker = &walker{Observer: v.gauge.Observer, search: s}
	}
	if err != nil {
		return nil, err
	}
	bounds := s.start.Bounds()
	corner := geom.Cell{X: bounds.X.Int64(), Y: bounds.Y.Int64()}
	v.first, v.least, v.most, v.box = v.Population, v.Population, v.Population, geom.Box{Min: corner, Max: corner}
	return v, nil
}

// stepToward makes a few generations. It passes neither the one given, nor any
// that is empty or has the first population.
func (v *survey) stepToward(generation int64) error {
	if v.gauge == nil {
		v.box = v.Extend(v.box)
		err := v.step()
		v.least, v.most = min(v.least, v.Population), max(v.most, v.Population)
		return err
	}
	v.search.report()
	populations, err := v.gauge.Round(int(min(v.leap, generation-v.Generation)), 0, v.first)
	if err != nil {
		return err
	}
	// A leap that stops early is made twice, so they are short where stops are frequent.
	if v.leap = int64(len(populations)); v.Population != v.first {
		v.leap = min(2*v.leap, object.MaxStride)
	}
	v.least, v.most, v.box = min(v.least, slices.Min(populations)), max(v.most, slices.Max(populations)), v.gauge.Box
	return nil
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
	for end := min(firstLookSpan, s.limit); v.Generation < end; {
		if err := v.stepToward(end); err != nil {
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
		if s.bounded && r.Period > maxBoundedSurvey || r.Period > firstLookSpan && v.Generation >= trialSpan && v.Work/v.Generation > maxSurveyWork/r.Period {
			return nil, errLongSurvey
		}
		if err := v.stepToward(r.Period); err != nil {
			return nil, err
		}
	}
	stats := &Stats{MinPopulation: v.least, MaxPopulation: v.most, Heat: float64(v.Flips) / float64(r.Period)}
	stats.Width, stats.Height = v.box.Size()
	if r.Fate == Oscillator {
		err = s.addVolatility(stats, v.Observer, r.Period)
	}
	if err != nil {
		return nil, err
	}
	return stats, nil
}

// addVolatility divides an oscillator's cells into rotor and stator, given any one phase.
func (s *search) addVolatility(stats *Stats, phase *object.Observer, period int64) error {
	rotor, err := s.differing(1, period)
	if err != nil {
		return err
	}
	liveRotor := object.Mask{}
	liveRotor.AddDifference(phase, s.analyzer.NewObserver(), true)
	liveRotor.Intersect(rotor)
	stats.Rotor, stats.Stator = rotor.Count(), phase.Population-liveRotor.Count()
	// A cell has the full period unless it repeats after the period divided by some prime.
	for _, prime := range geom.PrimeFactors(period) {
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
		mask.AddDifference(pair[0].Observer, pair[1].Observer, t == 0)
		if err := errors.Join(pair[0].step(), pair[1].step()); err != nil {
			return nil, err
		}
	}
	return mask, nil
}
