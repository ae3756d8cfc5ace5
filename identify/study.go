package identify

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	firstWindow = 256
	maxWindow   = 1 << 22
	// minSpan is the least time for which things must be undisturbed to count as emitted.
	minSpan = 32
	// maxMisses is how often regular growth is searched for a core, before it is taken to have none.
	maxMisses = 4
	// minMisses is how often it must have been, when there is no time for more.
	minMisses = 2
	// cheapSearch is the cells times the generations of a search for a core that takes a second or two.
	cheapSearch = 1 << 24
	// horizon is the age at which a trend is believed, though there is time to look further.
	horizon = 1 << 40
)

// study follows snapshots cell by cell, each twice as old as the last and for
// twice as long. The populations suggest a period, and the cells then prove it.
type study struct {
	*search
	scout  *scout
	next   int   // the first snapshot that it has not passed
	window int64 // for how many generations it follows one
	// from is the snapshot being followed, in the field, and populations are those so far.
	from        pattern.Pattern
	field       *object.Recorder
	populations []int64
	// regular says that the last populations followed rose by exactly the same in equal times.
	regular bool
	// misses counts the searches that found no core, but not those too large to make.
	misses int
	// likely is an emitter whose output comes near something, and seems none the worse.
	likely *Result
	// foretell returns the population that it would have in a generation.
	foretell func(generation int64) *big.Int
	octaves  []octave
	done     bool
}

func (s *study) promise() float64 {
	if s.rise() > swelling {
		return 0.3
	}
	return 2
}

func (s *study) step() (r *Result, err error) {
	if s.field == nil {
		r, err = s.takeSnapshot()
	} else {
		r, err = s.follow()
	}
	s.done = err != nil
	return r, err
}

// takeSnapshot starts on the next snapshot, or has the scout go on toward it.
func (s *study) takeSnapshot() (_ *Result, err error) {
	if s.likely != nil || s.window >= maxWindow {
		return nil, errExhausted
	}
	for ; s.next < len(s.snapshots); s.next++ {
		shot := s.snapshots[s.next]
		if shot.generation < s.collision || shot.generation < s.limit && (shot.age < firstWindow || !shot.onOctave()) {
			continue
		}
		if s.next++; shot.cells == nil || !s.listable(*shot.cells) {
			return nil, errTooWide
		}
		s.from, s.populations, s.window = *shot.cells, []int64{int64(shot.population)}, min(max(2*s.window, firstWindow), max(shot.age, 1))
		s.field, err = s.newRecorder(s.from)
		return nil, err
	}
	return s.scout.step()
}

// follow goes on for a few milliseconds, and draws conclusions once it has seen enough.
func (s *study) follow() (*Result, error) {
	const slice = 1 << 13
	for until := s.field.Work + slice; s.field.Work < until; {
		seen := int64(len(s.populations))
		if seen == s.window || seen >= firstWindow<<min(s.misses, 20) && seen&(seen-1) == 0 {
			if lag, ok := object.Lag(s.populations, 2); ok && s.populations[lag] > s.populations[0] {
				s.field, s.regular = nil, true
				return s.findEmitter(s.from, int64(lag))
			}
		}
		if seen == s.window {
			s.field, s.regular = nil, false
			return s.findAsh()
		}
		more, err := s.field.Round(int(min(object.MaxStride-seen%object.MaxStride, s.window-seen)))
		if err != nil {
			return nil, err
		}
		s.populations = append(s.populations, more...)
	}
	s.report()
	return nil, nil
}

// findAsh looks for objects of long periods, whose population need show no regularity.
func (s *study) findAsh() (*Result, error) {
	peak := float64(slices.Max(s.populations))
	s.octaves = append(s.octaves, octave{float64(s.populations[0]), peak})
	half := len(s.populations) / 2
	rises := slices.Min(s.populations[half:]) > slices.Max(s.populations[:half+1])
	if rises || s.snapshots[len(s.snapshots)-1].population > growing*peak {
		return nil, nil
	}
	return s.settled(s.from, s.window)
}

// findCore looks for the core of a pattern whose growth repeats after a lag. Its
// period can be a multiple of that. It can also be a fraction, if the ships have
// a long period of their own, and that is worth a try where the whole is dear.
func (s *study) findCore(p pattern.Pattern, lag int64) (e *object.Emitter, span int64, err error) {
	whole, cells := (minSpan+lag-1)/lag*lag<<min(s.misses, maxMisses), object.ShapeOf(p)
	for _, parts := range []int64{12, 6, 3, 2} {
		if span = whole / parts; whole%parts == 0 && span >= minSpan && s.misses == 0 && whole*int64(len(cells)) > cheapSearch {
			if e, err = s.analyzer.FindEmitter(cells, span); !errors.Is(err, object.ErrNotPeriodic) {
				return e, span, err
			}
		}
	}
	e, err = s.analyzer.FindEmitter(cells, whole)
	return e, whole, err
}

// findEmitter gives the result if the pattern has a core, and nothing will disturb it.
func (s *study) findEmitter(p pattern.Pattern, lag int64) (*Result, error) {
	e, span, err := s.findCore(p, lag)
	if errors.Is(err, object.ErrNotPeriodic) {
		s.misses++
		return nil, nil
	} else if err != nil {
		return nil, err // if it is too large, so are all later snapshots
	}
	outlook, err := s.analyzer.CheckCollisions(e)
	if err != nil {
		return nil, err
	}
	if outlook.Collides {
		if outlook.When <= 2*span {
			s.misses++ // what it adds is not loose objects
		} else {
			s.collision = max(s.collision, generationOf(p)+e.Start+outlook.When)
		}
		return nil, nil
	}
	r := &Result{
		Fate: Gun, Proved: outlook.Proved, Period: e.Core.Period, DX: e.Core.Move.X, DY: e.Core.Move.Y,
		Emits: s.tally(e.Emits, true), Apgcode: s.analyzer.EmitterCode(e),
	}
	if e.Core.Moves() {
		r.Fate = Rake
		if slices.ContainsFunc(e.Emits, func(o *object.Object) bool { return !o.Moves() }) {
			r.Fate = Puffer
		}
	}
	if !r.Proved {
		began := generationOf(p) + e.Start
		s.likely, s.foretell = r, func(generation int64) *big.Int { return e.Population(max(generation-began, 0)) }
		return nil, nil
	}
	return r, nil
}

// observation returns what was seen but not proved. Unless the search has
// ended, it does so only if going on is unlikely to tell more.
func (s *study) observation(ended bool) *Result {
	last := s.snapshots[len(s.snapshots)-1]
	if s.bounded || s.collision > last.generation || !ended && last.age < horizon && s.scout.err == nil {
		return nil
	}
	growth := s.trend()
	switch {
	case growth == "":
		return nil
	case growth == Linear && s.likely != nil && s.foretold(last):
		s.likely.Generations = last.generation
		return s.likely
	case growth == Linear && !ended && !s.done && s.misses < maxMisses:
		return nil
	case growth == Linear && s.misses < minMisses:
		// A gun, a puffer or a rake would look just the same.
		r := s.unknown()
		r.Growth, r.Generations = Linear, last.generation
		return r
	}
	return &Result{Fate: Grows, Growth: growth, Generations: last.generation}
}

// foretold reports whether a snapshot has the population that the likely emitter would give it.
func (s *study) foretold(shot snapshot) bool {
	want, _ := s.foretell(shot.generation).Float64()
	return math.Abs(want-shot.population) <= want/(1<<48) // the snapshot's is rounded when huge
}
