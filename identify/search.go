package identify

// The package internal/analysis/fate does the search. This file gives it a clock
// and memory, and tries three shortcuts before it: the period that the user
// gave, the census's board, and a short period.

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"runtime"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/fate"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// maxSeparatedCells bounds the population that is separated into objects under
	// any memory cap. It is a round number, chosen to limit the time of one attempt.
	maxSeparatedCells = 1 << 22
	// progressInterval is the least time between two calls of the user's Progress.
	progressInterval = 100 * time.Millisecond
)

// search is one call of [Pattern]. Wherever a *Result is returned, nil means no answer yet.
type search struct {
	ctx      context.Context // ends at the timeout
	given    Options
	start    pattern.Pattern // unmarked, at generation 0, and on the plane at the origin
	bounded  bool
	limit    int64 // the last generation
	options  engine.Options
	analyzer *object.Analyzer // nil unless the rule is plain
	fate     *fate.Search
}

// newSearch returns a search that must be closed.
func newSearch(ctx context.Context, p pattern.Pattern, o Options) (_ *search, err error) {
	memory := budget.New(cmp.Or(o.Run.Memory, life.DefaultMemory))
	s := &search{
		ctx:     ctx,
		given:   o,
		start:   fromZero(object.Unmarked(p)),
		bounded: p.Rule().Grid().Bounded(),
		limit:   cmp.Or(o.MaxGenerations, MaxGenerations),
		options: engine.Options{
			Kind:        engine.Kind(o.Run.Engine),
			Threads:     min(cmp.Or(o.Run.Threads, math.MaxInt), runtime.GOMAXPROCS(0)),
			Budget:      memory,
			FreeGarbage: o.Run.FreeGarbage,
		},
	}
	if s.plain() {
		s.analyzer, err = object.NewAnalyzer(ctx, s.start.Rule().OnPlane(), memory)
		if err != nil {
			return nil, err
		}
	}
	if !s.bounded {
		s.start = s.start.AtOrigin()
	}
	limits := fate.Limits{
		Generations: s.limit,
		Cells:       min(maxSeparatedCells, budget.Separation.Of(memory.Limit())/object.SeparatedCellBytes),
	}
	s.fate = fate.NewSearch(ctx, s.analyzer, s.start, fate.Options{Limits: limits, Engine: s.options, Progress: o.progress()})
	return s, nil
}

func (s *search) plain() bool { return s.start.Rule().Plain() }

func (s *search) close() {
	if s.analyzer != nil {
		s.analyzer.Close()
	}
}

// progress returns a function that passes the furthest generation on to the
// user now and then, or nil if the user has not asked for that.
func (o Options) progress() func(generation int64) {
	if o.Run.Progress == nil {
		return nil
	}
	began := time.Now()
	last := began
	return func(generation int64) {
		if time.Since(last) < progressInterval {
			return
		}
		last = time.Now()
		spent := float64(last.Sub(began)) / float64(o.Timeout)
		o.Run.Progress(life.Progress{Generation: big.NewInt(generation), Done: min(max(spent, 0), 1)})
	}
}

// answer finds the result. A period that is not 0 is tried first.
func (s *search) answer(period int64) (Result, error) {
	if s.start.Empty() {
		return Result{Fate: Dies, Proved: true}, nil
	}
	var r *Result
	var err error
	var refuted int64
	if period > 0 && period <= s.limit {
		r, err = s.tryPeriod(period)
		if r == nil && err == nil {
			refuted = period
		}
	}
	if r == nil && err == nil {
		r, err = s.settleSmall()
	}
	if r == nil && (err == nil || fate.TooLarge(err)) {
		r, err = s.firstLook()
	}
	if r == nil && (err == nil || fate.TooLarge(err)) {
		r, err = s.findFate()
	}
	if r == nil {
		if s.ctx.Err() == nil {
			return Result{}, err
		}
		r = &Result{Fate: Unknown, Limit: TimeLimit}
	}
	if !r.Proved {
		r.Generations = cmp.Or(r.Generations, s.fate.Reached())
	}
	// A ship that leaves its walls behind has a period, although the whole pattern never returns.
	if r.Fate != Spaceship || refuted%r.Period != 0 {
		r.RefutedPeriod = refuted
	}
	if s.plain() {
		r.Name = s.name(r)
	}
	return *r, nil
}

func (s *search) findFate() (*Result, error) {
	found, err := s.fate.Run(time.Now)
	if err != nil {
		return nil, err
	}
	return s.describe(found), nil
}

// limitReached returns the limit that ended a search with no answer.
func (s *search) limitReached() Limit {
	switch {
	case s.ctx.Err() != nil:
		return TimeLimit
	case s.fate.Reached() == s.limit:
		return GenerationLimit
	default:
		return MemoryLimit
	}
}
