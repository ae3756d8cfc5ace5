package fate

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Options are the settings of a [Search].
type Options struct {
	Limits Limits
	// Engine is for the engines that the search starts. Each gets a share of its
	// Budget. Its Threads must be set.
	Engine engine.Options
	// Progress, if set, is called very often, with the furthest generation reached.
	Progress func(generation int64)
}

// Search is the search for one pattern's fate. It holds what its strategies have
// in common. Throughout, a nil *Result with a nil error means no answer yet.
type Search struct {
	ctx      context.Context
	analyzer *object.Analyzer
	start    pattern.Pattern
	options  Options

	snapshots snapshots
	reached   int64
	// collision is a generation in which two things are known to meet. Nothing
	// else happens before it, so there is no fate to be found earlier.
	collision int64
	// parts is set once the pattern is known to consist of these objects in every generation.
	parts *Ash
	// unproved is an emitter whose output has near misses without end, none of which was
	// seen to do harm. unlisted is one whose core has too many phases for a proof.
	unproved, unlisted *Emitter
	// recent has the latest generations of the grid search, in order.
	recent []pattern.Pattern
}

// NewSearch returns a search that starts from a pattern at generation 0. The
// analyzer must have the pattern's rule, and stays the caller's to close. If the rule
// is not plain there is no analyzer, and the pattern must be [object.Unmarked].
func NewSearch(ctx context.Context, analyzer *object.Analyzer, start pattern.Pattern, o Options) *Search {
	s := &Search{ctx: ctx, analyzer: analyzer, start: start, options: o}
	s.snapshots = snapshots{{population: start.Mass(), cells: &s.start}}
	return s
}

// strategy is one way to look for a fate.
type strategy interface {
	// step does a little work, or at most a few times as much as all its earlier steps.
	step() (*Result, error)
	// timeShare is the weight with which the strategy shares the time at present.
	timeShare() float64
}

// The weights with which the strategies share the time. Only their ratios matter,
// and they change only how soon an answer comes. They were chosen by judgment, to
// rank the strategies by how likely each is to answer, and were not measured.
const (
	// Most patterns that are still small and young settle soon, so the settle
	// search then gets most of the time.
	settleShareMethuselah = 16
	// The settle search usually leads, since the emitter search needs its snapshots.
	settleShare  = 3
	emitterShare = 2
	// Early growth that looks linear is most likely a puffer's, which only the emitter search can prove.
	settleShareLinear = 0.5
	// An emitter cannot grow faster than linearly, and one that is too large for the core
	// search to prove is too large for the emitter search.
	emitterShareUnlikely = 0.3
	// The cycle search is a last resort on the plane, and a pattern that grows is not in a cycle.
	cycleShare        = 0.5
	cycleShareGrowing = 0.1
	// The core search matters once a pattern is old or large, and grows no faster than linearly.
	coreShare         = 6
	coreShareUnlikely = 0.2
	// Most bounded grids end in ash of a common period.
	gridShare = 5
)

// errExhausted ends a strategy that has nothing left to try.
var errExhausted = errors.New("nothing left to try")

// turn is a strategy, and the time that it has taken divided by its share.
type turn struct {
	strategy
	charged float64
}

// Run gives the strategies their turns, timing them by the clock now, until one
// has a proof or a trend is beyond doubt. When the limits are reached, memory runs
// out or the context ends, it returns what was observed, or else [Unknown]. None of
// those is an error. Run may be called only once.
func (s *Search) Run(now func() time.Time) (*Result, error) {
	settle := &settleSearch{Search: s, kept: s.options.Engine.Budget.Part(budget.KeptGenerations)}
	defer settle.close()
	cycles := &cycleSearch{Search: s, from: s.start}
	defer cycles.close()
	cores := &coreSearch{Search: s, cycles: cycles}
	defer cores.close()
	emitters := &emitterSearch{Search: s, settle: settle, cores: cores}
	defer emitters.close()
	grid := &gridSearch{Search: s, cycles: cycles}
	defer grid.close()

	turns := []turn{{strategy: settle}, {strategy: emitters}, {strategy: cycles}, {strategy: cores}}
	if s.bounded() {
		turns = []turn{{strategy: grid}, {strategy: cycles}} // the package object knows only the plane
	} else if !s.plain() {
		turns = []turn{{strategy: cycles}} // and only plain rules
	}
	for len(turns) > 0 && s.ctx.Err() == nil {
		slices.SortStableFunc(turns, func(a, b turn) int { return cmp.Compare(a.charged, b.charged) })
		began := now()
		r, err := turns[0].step()
		turns[0].charged += now().Sub(began).Seconds() / turns[0].timeShare()
		switch {
		case r != nil:
			return r, nil
		case errors.Is(err, errExhausted) || TooLarge(err):
			turns = turns[1:]
		case err != nil && s.ctx.Err() == nil:
			return nil, err
		case s.collision > s.options.Limits.Generations:
			s.Reach(s.options.Limits.Generations)
			return &Result{Kind: Unknown}, nil
		}
		if r := emitters.earlyObservation(); r != nil {
			return r, nil
		}
	}
	return cmp.Or(emitters.observation(), &Result{Kind: Unknown}), nil
}

// Reach notes that the pattern has been run to a generation.
func (s *Search) Reach(generation int64) {
	s.reached = min(max(s.reached, generation), s.options.Limits.Generations)
	if s.options.Progress != nil {
		s.options.Progress(s.reached)
	}
}

// Reached returns the furthest generation that the pattern has been run to.
func (s *Search) Reached() int64 { return s.reached }

// Advance returns a generation of the pattern, n generations later.
func (s *Search) Advance(p pattern.Pattern, n int64) (later pattern.Pattern, err error) {
	generation := generationOf(p) + n
	if s.parts != nil {
		later = p.WithCells(s.parts.cellsAt(generation).Pattern()).WithGeneration(big.NewInt(generation))
	} else {
		later, err = engine.Advance(s.ctx, p, big.NewInt(n), s.EngineOptions(budget.Jump))
		later = object.Unmarked(later)
	}
	if err == nil {
		s.Reach(generation)
	}
	return later, err
}

// snapshot returns the generation that a runner has reached. Like [Search.Advance] it leaves
// out the marks of a History rule, which would hide a cycle.
func (s *Search) snapshot(runner *engine.Runner) (pattern.Pattern, error) {
	p, err := runner.Snapshot(s.ctx)
	return object.Unmarked(p), err
}

// Before returns the last snapshot before a generation. It makes a Search a [History].
func (s *Search) Before(generation int64) (pattern.Pattern, error) {
	for _, p := range slices.Backward(s.recent) {
		if generationOf(p) < generation {
			return p, nil
		}
	}
	for _, shot := range slices.Backward(s.snapshots) {
		if shot.cells != nil && shot.generation < generation {
			return *shot.cells, nil
		}
	}
	return s.start, nil
}

// EngineOptions returns the options for an engine that has a share of the memory.
func (s *Search) EngineOptions(share budget.Share) engine.Options {
	o := s.options.Engine
	o.Budget = o.Budget.Part(share)
	if s.options.Progress != nil {
		o.Progress = func(generation *big.Int, _ float64) { s.Reach(generation.Int64()) }
	}
	return o
}

// Separable reports whether p has a plain rule, and is small enough to be separated into objects.
func (s *Search) Separable(p pattern.Pattern) bool {
	return s.plain() && p.Mass() <= float64(s.options.Limits.Cells) && object.InRange(p)
}

func (s *Search) bounded() bool { return s.start.Rule().Grid().Bounded() }

func (s *Search) plain() bool { return s.start.Rule().Plain() }

// trySettled gives the result if p consists of objects that never meet. If it
// consists of objects of which two do meet, trySettled notes that collision.
func (s *Search) trySettled(p pattern.Pattern, maxPeriod int64) (*Result, error) {
	if !s.Separable(p) {
		return nil, nil
	}
	ash, err := FindAsh(s.analyzer, p, min(maxPeriod, s.options.Limits.Generations))
	if ash == nil {
		return nil, err
	}
	if ash.collides {
		s.collision = max(s.collision, ash.collision)
		return nil, nil
	}
	final, err := ash.FirstSettled(s.analyzer, s, ash.Generation)
	if err != nil {
		return nil, err
	}
	jointPeriod, together := object.JointPeriod(ash.Objects)
	if !together || generationOf(final) > 0 || jointPeriod > MaxGenerations {
		return &Result{Kind: Settles, Proved: true, Ash: ash, Final: final}, nil
	}
	// The objects were there from the start and move as one, so the whole is periodic.
	s.parts = ash
	period, move, err := object.LeastPeriod(s.start, jointPeriod, s.Advance)
	if period == 0 || err != nil {
		return nil, err
	}
	return &Result{Kind: Periodic, Proved: true, Period: period, Move: move, Ash: ash}, nil
}

// isDead reports whether p is empty but for walls.
func isDead(p pattern.Pattern) bool {
	return p.Empty() || p.Rule().Family() == rule.History && p.Mass() == 0
}

// died gives the result for a pattern that is dead in a generation.
func (s *Search) died(generation int64) (*Result, error) {
	early, err := s.Before(generation)
	for err == nil && generationOf(early) > 0 && isDead(early) {
		generation = generationOf(early)
		early, err = s.Before(generation)
	}
	if err != nil {
		return nil, err
	}
	final, err := bisect(s.Advance, early, generation, func(p pattern.Pattern) (bool, error) { return isDead(p), nil })
	if err != nil {
		return nil, err
	}
	return &Result{Kind: Dies, Proved: true, Final: final}, nil
}
