package identify

import (
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/object"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	firstWindow = 256
	maxWindow   = 1 << 22
	// minSpan is the least time for which things must be undisturbed to count as emitted.
	minSpan = 32
	// maxMisses is how often regular growth is searched for a core, before it is taken to have none.
	maxMisses = 4
	// horizon is the age at which a trend is believed, though there is time to look further.
	horizon = 1 << 40
)

// study follows snapshots cell by cell, each twice as old as the last and for
// twice as long. The populations suggest a period, and the cells then prove it.
type study struct {
	*search
	scout  *scout
	next   int   // the first snapshot that it has not passed
	window int64 // how many generations it followed last
	// collision is a generation in which something is known to be disturbed.
	collision int64
	misses    int
	// likely is an emitter whose output comes near something, and seems none the worse.
	likely *Result
	peaks  []sample
	done   bool
}

func (s *study) step() (r *Result, err error) {
	defer func() { s.done = err != nil && !errors.Is(err, errWaiting) }()
	if s.likely != nil || s.window >= maxWindow {
		return nil, errExhausted
	}
	for ; s.next < len(s.snapshots); s.next++ {
		shot := s.snapshots[s.next]
		isLast := shot.generation == s.limit
		if shot.generation < s.collision || !isLast && (shot.age < firstWindow || shot.age&(shot.age-1) != 0) {
			continue
		}
		if s.next++; shot.cells == nil || !s.listable(*shot.cells) {
			return nil, errTooWide
		}
		s.window = min(max(2*s.window, firstWindow), shot.age)
		return s.follow(*shot.cells)
	}
	if s.scout.err != nil {
		return nil, errExhausted
	}
	return nil, errWaiting
}

func (s *study) follow(p pattern.Pattern) (*Result, error) {
	w, err := s.newWalker(p)
	if err != nil {
		return nil, err
	}
	populations := make([]int64, s.window)
	for i := range populations {
		populations[i] = w.Population
		if err := w.step(); err != nil {
			return nil, err
		}
	}
	s.peaks = append(s.peaks, sample{float64(generationOf(p)), float64(slices.Max(populations))})
	lag, regular := object.Lag(populations, 2)
	if regular && populations[lag] > populations[0] {
		return s.findEmitter(p, int64(lag))
	}
	// Objects of many periods need show no regularity, but they do not keep adding cells.
	if half := len(populations) / 2; slices.Min(populations[half:]) > slices.Max(populations[:half]) {
		return nil, nil
	}
	r, meeting, err := s.settled(p, s.window)
	if s.collision = max(s.collision, meeting); tooLarge(err) {
		return nil, nil
	}
	return r, err
}

// findEmitter looks for the core of a pattern whose growth repeats after a lag.
// The core's period can be a multiple of that.
func (s *study) findEmitter(p pattern.Pattern, lag int64) (*Result, error) {
	span := (minSpan + lag - 1) / lag * lag << s.misses
	e, err := s.lab.FindEmitter(object.ShapeOf(p), span)
	if errors.Is(err, object.ErrNotPeriodic) || tooLarge(err) {
		s.misses++
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	outlook, err := s.lab.Outlook(e)
	if err != nil {
		return nil, err
	}
	if outlook.Collides {
		if outlook.When <= 2*span {
			s.misses++ // what it adds is not loose objects
		}
		s.collision = generationOf(p) + e.Start + outlook.When
		return nil, nil
	}
	r := &Result{
		Fate: Gun, Proved: outlook.Proved, Period: e.Core.Period, DX: e.Core.Move.X, DY: e.Core.Move.Y,
		Emits: s.tally(e.Emits, true), Apgcode: s.lab.EmitterCode(e),
	}
	if e.Core.Moves() {
		r.Fate = Rake
		if slices.ContainsFunc(e.Emits, func(o *object.Object) bool { return !o.Moves() }) {
			r.Fate = Puffer
		}
	}
	if !r.Proved {
		s.likely = r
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
	case growth == Linear && s.likely != nil:
		s.likely.Generations = last.generation
		return s.likely
	case growth == Linear && !ended && !s.done && s.misses < maxMisses:
		return nil
	}
	return &Result{Fate: Grows, Growth: growth, Generations: last.generation}
}
