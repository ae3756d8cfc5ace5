package fate

import (
	"errors"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// firstWindow is the generations counted from the first snapshot. A period must fit
	// in a window three times, so this finds the common guns, of periods 30 to 60.
	firstWindow = 256
	// maxWindow keeps the populations of one window to 32 MB.
	maxWindow = 1 << 22
	// minSpan is the least time for which an object must be undisturbed to count as
	// emitted. It is a margin: a glider gets 8 cells away in that time.
	minSpan = 32
	// Linear growth is taken to have no core after maxFailures searches for one, or after
	// minFailures if no more can be made. One is never enough, since the core's period may
	// be a multiple of the population's. Each failure doubles the span of the next search.
	minFailures = 2
	maxFailures = 4
	// cheapSearch is the cells times the generations of a search for a core that takes a second or two.
	cheapSearch = 1 << 24
	// workPerStep is the tiles times the generations in one step, which is a few milliseconds.
	workPerStep = 1 << 13
)

// emitterSearch counts the population of every generation in a window that starts
// at a snapshot. Each snapshot is twice as old as the last, and its window twice as
// long. The populations suggest a period, and the cells then prove it.
type emitterSearch struct {
	*Search
	settle *settleSearch // makes the snapshots
	cores  *coreSearch
	next   int   // the index of the first snapshot that it has not passed
	window int64 // the length of the present or the last window

	// While a window is being counted, from is its snapshot, recorder steps it, and
	// populations has those so far.
	from        pattern.Pattern
	recorder    *tile.Recorder
	populations []int64

	// doublings and exactlyLinear are those of a growthRecord.
	doublings     []doubling
	exactlyLinear bool
	// failures counts the searches that found no core, but not those that were too large to make.
	failures int
	done     bool
}

func (s *emitterSearch) close() {
	if s.recorder != nil {
		s.recorder.Close()
		s.recorder = nil
	}
}

func (s *emitterSearch) timeShare() float64 {
	if s.snapshots.growthRatio() > superlinearRatio || s.unlisted != nil {
		return emitterShareUnlikely
	}
	return emitterShare
}

func (s *emitterSearch) step() (r *Result, err error) {
	if s.recorder == nil {
		r, err = s.openWindow()
	} else {
		r, err = s.count()
	}
	if err != nil {
		s.done = true
		s.close()
	}
	return r, err
}

// openWindow starts a window at the next suitable snapshot. If there is none yet,
// it gives its turn to the settle search, which makes them.
func (s *emitterSearch) openWindow() (*Result, error) {
	if s.unproved != nil || s.failures >= maxFailures || s.window >= maxWindow {
		return nil, errExhausted
	}
	skipped := slices.IndexFunc(s.snapshots[s.next:], s.suits)
	if skipped < 0 {
		s.next = len(s.snapshots)
		return s.settle.step()
	}
	shot := s.snapshots[s.next+skipped]
	s.next += skipped + 1
	if shot.cells == nil || !s.Separable(*shot.cells) {
		return nil, pattern.ErrTooLarge
	}
	recorder, err := s.analyzer.NewRecorder(*shot.cells, s.options.Engine.Threads)
	if err != nil {
		return nil, err
	}
	s.from = *shot.cells
	s.recorder = recorder
	s.populations = []int64{int64(shot.population)}
	s.window = min(max(2*s.window, firstWindow), max(shot.age, 1))
	return nil, nil
}

// suits reports whether a window should start at a snapshot.
func (s *emitterSearch) suits(shot snapshot) bool {
	if shot.generation < s.collision {
		return false
	}
	isLast := shot.generation >= s.options.Limits.Generations
	return isLast || shot.age >= firstWindow && isPowerOfTwo(shot.age)
}

// count makes some generations of the window. It tries a proof at the end of the
// window, or sooner if the populations are seen to be exactly linear.
func (s *emitterSearch) count() (*Result, error) {
	for until := s.recorder.Work + workPerStep; s.recorder.Work < until; {
		counted := int64(len(s.populations))
		// After a failure the same evidence is not enough, so twice as much is asked for.
		if counted == s.window || isPowerOfTwo(counted) && counted>>s.failures >= firstWindow {
			if lag, ok := growthLag(s.populations); ok {
				s.close()
				s.exactlyLinear = true
				return s.tryEmitter(int64(lag))
			}
		}
		if counted == s.window {
			s.close()
			s.exactlyLinear = false
			return s.tryLongPeriods()
		}
		// Rounds end at multiples of the stride, so no power of two is stepped over.
		more, err := s.recorder.Round(int(min(tile.MaxStride-counted%tile.MaxStride, s.window-counted)))
		if err != nil {
			return nil, err
		}
		s.populations = append(s.populations, more...)
	}
	s.Reach(generationOf(s.from))
	return nil, nil
}

// tryLongPeriods looks for settled ash with periods up to the window, unless the
// population is growing. The population of such ash need not repeat within the window.
func (s *emitterSearch) tryLongPeriods() (*Result, error) {
	peak := float64(slices.Max(s.populations))
	s.doublings = append(s.doublings, doubling{first: float64(s.populations[0]), peak: peak})
	half := len(s.populations) / 2
	growsInWindow := slices.Min(s.populations[half:]) > slices.Max(s.populations[:half+1])
	growsLater := s.snapshots.last().population > growingRatio*peak
	if growsInWindow || growsLater {
		return nil, nil
	}
	return s.trySettled(s.from, s.window)
}

// spans returns the spans with which to look for a core, if the growth repeats after
// a lag. The last is a multiple of the lag. The core's period can also be a fraction
// of the lag, if the ships have a long period of their own. So when the whole search is
// expensive, the first attempt tries the small fractions first, shortest first.
func (s *emitterSearch) spans(lag int64) (spans []int64) {
	whole := roundUp(minSpan, lag) << s.failures
	if s.failures == 0 && whole*s.populations[0] > cheapSearch {
		for _, parts := range []int64{12, 6, 3, 2} {
			if whole%parts == 0 && whole/parts >= minSpan {
				spans = append(spans, whole/parts)
			}
		}
	}
	return append(spans, whole)
}

// tryEmitter gives the result if the window's snapshot has a core that nothing will ever disturb.
func (s *emitterSearch) tryEmitter(lag int64) (*Result, error) {
	for _, span := range s.spans(lag) {
		e, err := findEmitter(s.analyzer, s.from, span)
		switch {
		case errors.Is(err, object.ErrNotPeriodic):
			continue
		case err != nil:
			return nil, err // if this snapshot is too large, so are all later ones
		case e.collisions.Proved:
			return s.emits(e)
		case !e.collisions.Collides:
			s.unproved = e
		case e.collisions.When > 2*span:
			s.collision = max(s.collision, e.Generation+e.collisions.When)
		default:
			s.failures++ // the output collides at once, so it is not loose objects but something like a wick
		}
		return nil, nil
	}
	s.failures++
	return nil, nil
}
