package identify

// How the search works. It first follows a few hundred generations cell by cell
// (survey.go), which finds most periods. Then three inquiries share the time,
// until one of them has a proof:
//
//	scout.go    jumps ahead, keeps snapshots, and looks in each for settled objects
//	study.go    follows those snapshots cell by cell, for guns, puffers and long periods
//	cycles.go   looks for a cycle of the whole pattern, however large, on any grid
//
// The clock decides only whose turn it is. Every proved answer is unique, so it
// does not matter which inquiry gives it. Without a proof, the populations that
// they saw may still show growth (trend.go).

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/pattern"
)

// search is one call of [Pattern]. Wherever a *Result is returned, nil means no answer yet.
type search struct {
	ctx      context.Context
	start    pattern.Pattern // at generation 0, and on the plane at the origin
	bounded  bool
	limit    int64
	options  engine.Options
	analyzer *object.Analyzer

	snapshots []snapshot // in order, from generation 0
	reached   int64
	report    func()
	// collision is a generation until which all is known, and in which two things meet.
	collision int64
	// parts, once known, are the objects that a periodic pattern consists of, as found in generation partsAt.
	parts   []*object.Object
	partsAt int64
}

// snapshot is one generation. Its cells are dropped if they would take much memory.
type snapshot struct {
	generation int64
	// age is the time since the start, or since a collision that was long awaited.
	age        int64
	population float64
	cells      *pattern.Pattern
}

// onOctave reports whether the age is a power of two.
func (s snapshot) onOctave() bool { return s.age&(s.age-1) == 0 }

// inquiry is one way to look for the fate.
type inquiry interface {
	// step does a little work, or at most a few times all that it did before.
	step() (*Result, error)
	// promise is the share of the time that the inquiry deserves at present.
	promise() float64
}

// errExhausted ends an inquiry that has nothing left to try.
var errExhausted = errors.New("exhausted")

func newSearch(ctx context.Context, p pattern.Pattern, o Options) (*search, error) {
	s := &search{ctx: ctx, bounded: p.Rule().Grid().Bounded(), limit: cmp.Or(o.MaxGenerations, MaxGenerations), report: func() {}}
	if s.start = p.WithGeneration(nil); !s.bounded {
		s.start = s.start.AtOrigin()
	}
	s.snapshots = []snapshot{{population: p.Mass(), cells: &s.start}}
	s.options = engine.Options{Kind: engine.Kind(o.Run.Engine), Threads: o.Run.Threads, Memory: cmp.Or(o.Run.Memory, life.DefaultMemory)}
	if o.Run.Progress != nil {
		s.report = s.reporter(o)
		s.options.Progress = func(generation *big.Int, _ float64) {
			s.reach(generation.Int64())
		}
	}
	var err error
	if s.analyzer, err = object.NewAnalyzer(ctx, p.Rule().OnPlane(), budget.New(s.options.Memory)); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *search) reporter(o Options) func() {
	began, last := time.Now(), time.Now()
	return func() {
		if time.Since(last) >= 100*time.Millisecond {
			last = time.Now()
			spent := float64(last.Sub(began)) / float64(o.Timeout)
			o.Run.Progress(life.Progress{Generation: big.NewInt(s.reached), Done: min(max(spent, 0), 1)})
		}
	}
}

// reach notes that a generation has been seen.
func (s *search) reach(generation int64) {
	s.reached = min(max(s.reached, generation), s.limit)
	s.report()
}

func (s *search) answer(period int64) (Result, error) {
	var r *Result
	var err error
	var refuted int64
	if s.start.Empty() {
		return Result{Fate: Dies, Proved: true}, nil
	}
	if period > 0 && period <= s.limit {
		if r, err = s.tryPeriod(period); r == nil && err == nil {
			refuted = period
		}
	}
	if r == nil && err == nil {
		r, err = s.firstLook()
	}
	if r == nil && (err == nil || tooLarge(err)) {
		r, err = s.inquire()
	}
	if r == nil {
		if err != nil && s.ctx.Err() == nil {
			return Result{}, err
		}
		r = s.unknown()
	}
	if r.RefutedPeriod = refuted; !r.Proved {
		r.Generations = cmp.Or(r.Generations, s.reached)
	}
	r.Name = s.name(r)
	return *r, nil
}

// tooLarge reports whether an error only says that one way of working does not fit.
func tooLarge(err error) bool {
	return errors.Is(err, budget.ErrOutOfMemory) || errors.Is(err, pattern.ErrTooLarge)
}

func (s *search) unknown() *Result {
	r := &Result{Fate: Unknown, Limit: MemoryLimit}
	if s.ctx.Err() != nil {
		r.Limit = TimeLimit
	} else if s.reached == s.limit {
		r.Limit = GenerationLimit
	}
	return r
}

// turn is an inquiry and the time that it has been charged.
type turn struct {
	inquiry
	charged float64
}

// inquire gives the inquiries their turns.
func (s *search) inquire() (*Result, error) {
	cycles, scout := &cycleSearch{search: s}, &scout{search: s}
	defer cycles.close()
	defer scout.close()
	study := &study{search: s, scout: scout}
	turns := []turn{{inquiry: scout}, {inquiry: study}, {inquiry: cycles}}
	if s.bounded {
		turns = turns[2:]
	}
	for len(turns) > 0 && s.ctx.Err() == nil {
		slices.SortStableFunc(turns, func(a, b turn) int { return cmp.Compare(a.charged, b.charged) })
		began := time.Now()
		r, err := turns[0].step()
		turns[0].charged += time.Since(began).Seconds() / turns[0].promise()
		switch {
		case r != nil:
			return r, nil
		case errors.Is(err, errExhausted) || tooLarge(err):
			turns = turns[1:]
		case err != nil && s.ctx.Err() == nil:
			return nil, err
		case s.collision > s.limit:
			s.reach(s.limit)
			return nil, nil
		}
		if r := study.observation(false); r != nil {
			return r, nil
		}
	}
	return study.observation(true), nil
}

// rise returns the last snapshot's population, as a multiple of the greatest at up to half its age.
func (s *search) rise() float64 {
	last, most := s.snapshots[len(s.snapshots)-1], 0.0
	for _, shot := range s.snapshots {
		if shot.generation <= last.generation-last.age/2 {
			most = max(most, shot.population)
		}
	}
	return last.population / most
}

// These are the least rises that suggest growth, and growth faster than linear.
const (
	growing  = 1.5
	swelling = 2.5
)

// advance returns p, n generations later.
func (s *search) advance(p pattern.Pattern, n int64) (pattern.Pattern, error) {
	if s.parts != nil {
		then := generationOf(p) + n
		return p.WithCells(object.Compose(s.parts, then-s.partsAt).Pattern()).WithGeneration(big.NewInt(then)), nil
	}
	return engine.Advance(s.ctx, p, big.NewInt(n), s.share(2))
}

// share returns the options for an engine that gets one of so many parts of the memory.
func (s *search) share(parts int64) engine.Options {
	o := s.options
	o.Memory = max(o.Memory/parts, 1)
	return o
}

// firstWhere returns the earliest generation, from first to last, that passes a
// test. The last must pass, and so must all between it and any other that does.
func (s *search) firstWhere(first, last int64, passes func(pattern.Pattern) (bool, error)) (pattern.Pattern, error) {
	low := s.start
	for _, shot := range s.snapshots {
		if shot.cells != nil && shot.generation <= first {
			low = *shot.cells
		}
	}
	low, err := s.advance(low, first-generationOf(low))
	if err != nil {
		return low, err
	}
	if ok, err := passes(low); ok || err != nil {
		return low, err
	}
	// Powers of two suit HashLife.
	for jump := MaxGenerations; jump > 0; jump /= 2 {
		if generationOf(low)+jump >= last {
			continue
		}
		middle, err := s.advance(low, jump)
		if err != nil {
			return low, err
		}
		ok, err := passes(middle)
		if err != nil {
			return low, err
		}
		if ok {
			last = generationOf(middle)
		} else {
			low = middle
		}
	}
	return s.advance(low, 1)
}

func generationOf(p pattern.Pattern) int64 { return p.Generation().Int64() }

// died gives the result for a pattern that is empty by a generation.
func (s *search) died(by int64) (*Result, error) {
	var alive int64
	for _, shot := range s.snapshots {
		if shot.population > 0 {
			alive = shot.generation
		}
	}
	end, err := s.firstWhere(alive, by, func(p pattern.Pattern) (bool, error) { return p.Empty(), nil })
	if err != nil {
		return nil, err
	}
	return &Result{Fate: Dies, Proved: true, Lifespan: generationOf(end)}, nil
}
