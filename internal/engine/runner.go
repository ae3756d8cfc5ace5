package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"runtime"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Runner is a running pattern. It must be closed.
type Runner struct {
	options    Options
	memory     *budget.Budget // the Runner's part of options.Budget
	now        clock
	first      *big.Int // the generation that the Runner started from
	opened     *big.Int // the generation at which open was last called
	generation *big.Int

	// copy always has the rule, name and comments. It has the cells too if hasCells is set.
	copy     pattern.Pattern
	hasCells bool
	// copyMemory is the part of memory that is reserved for the copy.
	copyMemory *budget.Budget

	current engine // nil until the first step, and while no engine can hold the cells
	kind    Kind   // of the current engine, or of the one to open next
	// currentMemory is the part of memory that the current engine was opened with.
	currentMemory *budget.Budget
	idle          idleEngine

	policy    policy
	unitTimes unitTimes
	// advanced is the generations that earlier calls of Advance made. A caller that
	// has already advanced n generations will probably ask for as many more, so the
	// choice of engine plans for at least n.
	advanced float64
	failures failures
}

// clock tells the time that the choice of engine goes by. Tests supply their own.
type clock func() time.Time

func (now clock) since(start time.Time) time.Duration { return now().Sub(start) }

// addressable is the most that a Runner takes under any cap. It matters only in a
// 32-bit process, which cannot count on mapping more than 1 GiB.
const addressable = math.MaxInt / 2

// New returns a Runner at p's generation.
func New(p pattern.Pattern, o Options) (*Runner, error) {
	if _, err := kernel.Name(); err != nil {
		return nil, err
	}
	if err := p.CheckGrid(); err != nil {
		return nil, err
	}
	return newRunner(p, o, time.Now), nil
}

func newRunner(p pattern.Pattern, o Options, now clock) *Runner {
	// The threads poll for work, so more of them than processors would only wait.
	o.Threads = min(cmp.Or(o.Threads, math.MaxInt), runtime.GOMAXPROCS(0))
	if o.Budget == nil {
		o.Budget = budget.New(DefaultMemory)
	}
	memory := o.Budget.UpTo(min(o.Budget.Free(), addressable))
	return &Runner{
		options:    o,
		memory:     memory,
		copyMemory: memory.Part(budget.All),
		now:        now,
		first:      p.Generation(),
		generation: p.Generation(),
		copy:       p,
		hasCells:   true,
		kind:       o.Kind,
		unitTimes:  unitTimes{},
	}
}

// Advance makes n generations. After an error the Runner holds a whole
// generation on the way, and can go on.
func (r *Runner) Advance(ctx context.Context, n *big.Int) error {
	target := new(big.Int).Add(r.generation, n)
	reporter := newReporter(r, n)
	if n.Sign() > 0 {
		r.copyMemory.Close()
	}
	for r.generation.Cmp(target) < 0 {
		err := r.proceed(ctx, new(big.Int).Sub(target, r.generation), reporter.report)
		if errors.Is(err, budget.ErrOutOfMemory) {
			return &budget.Error{Limit: min(r.memory.Exceeded().Limit, addressable), Generation: geom.Clone(r.generation)}
		}
		if err != nil {
			return err
		}
		reporter.report(nil, 0)
	}
	return nil
}

// proceed does the next piece of a call that has so many generations left: a
// step, a trial, or a fallback to another engine.
func (r *Runner) proceed(ctx context.Context, left *big.Int, progress stepProgress) error {
	target := new(big.Int).Add(r.generation, left)
	err := r.step(ctx, left, progress)
	if doesNotFit(err) && r.choosing() && !errors.Is(err, errTooFar) {
		err = r.fallBack(ctx, err)
	}
	if err != nil || r.generation.Cmp(target) == 0 { // the call ends
		r.advanced = geom.Float(new(big.Int).Sub(r.generation, r.first))
		r.failures = failures{}
	}
	return err
}

// choosing reports whether the choice of engine is the Runner's.
func (r *Runner) choosing() bool { return r.options.Kind == Auto && !r.copy.Rule().Grid().Bounded() }

// step makes a step of the current engine, or gives a candidate its trial.
func (r *Runner) step(ctx context.Context, left *big.Int, progress stepProgress) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if r.current == nil {
		if err := r.open(ctx); err != nil {
			return err
		}
	}
	if r.choosing() {
		if length := r.nextExtrapolation(left); length > 0 {
			r.extrapolate(ctx, left, length)
			return nil
		}
		trial := r.policy.nextTrial(r.kind, r.current, r.ahead(left))
		if trial.length > 0 {
			r.runTrial(ctx, trial, left, progress)
			return nil
		}
	}
	made, took, err := r.timeStep(ctx, r.kind, r.current, left, r.policy.slice(), progress)
	r.policy.stepped(r.kind, geom.Float(made), took)
	r.count(made)
	r.closeIdleIfCrowded()
	return err
}

// ahead returns the generations that the choice of engine plans for.
func (r *Runner) ahead(left *big.Int) float64 { return max(geom.Float(left), r.advanced) }

// count adds generations that the current engine has made.
func (r *Runner) count(n *big.Int) {
	if n.Sign() > 0 {
		r.generation = new(big.Int).Add(r.generation, n)
		r.dropCopy()
	}
}

// open starts the current engine on the Runner's copy.
func (r *Runner) open(ctx context.Context) (err error) {
	if r.kind == Auto && r.choosing() {
		r.kind = firstEngine(r.copy)
	}
	r.closeIdle()
	r.opened = r.generation
	start := r.now()
	r.currentMemory = r.memory.UpTo(r.memory.Limit())
	var copyBytes int64
	if r.copy.Rule().Grid().Bounded() {
		r.current, err = openBounded(r.copy, r.options, r.currentMemory, r.now)
	} else {
		copyBytes = r.copyBytes(r.copy)
		r.current, err = r.load(ctx, copyBytes, r.currentMemory)
	}
	r.policy = newPolicy(r.copy, r.now.since(start))
	if err == nil {
		r.freeCopy(copyBytes)
	}
	return err
}

// load makes an engine of the Runner's kind, which must fit beside the copy that it is made from.
func (r *Runner) load(ctx context.Context, copyBytes int64, memory *budget.Budget) (engine, error) {
	defer r.copyMemory.Close()
	if err := r.copyMemory.Reserve(copyBytes); err != nil {
		return nil, err
	}
	return engines[r.kind].open(ctx, r.copy, r.options.Threads, memory)
}

// Generation returns the generation reached.
func (r *Runner) Generation() *big.Int { return r.generation }

// Population returns the number of live cells. It makes no copy of them.
func (r *Runner) Population() *big.Int {
	if r.hasCells {
		return r.copy.Population()
	}
	return r.current.Population()
}

// Kind returns the engine that ran last, or before any has, the one asked for.
func (r *Runner) Kind() Kind {
	if b, ok := r.current.(*bounded); ok {
		return b.kind()
	}
	return r.kind
}

// Close gives the memory back and leaves the Runner empty.
func (r *Runner) Close() {
	if r.current != nil {
		r.current.Close()
	}
	r.current = nil
	r.closeIdle()
	r.copyMemory.Close()
	r.copy, r.hasCells = pattern.Pattern{}, true
}
