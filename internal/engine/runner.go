package engine

import (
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
	generation *big.Int
	// copy has the rule, name and comments, and if current, the cells too.
	copy    pattern.Pattern
	current bool
	leader  engine // nil until the first step, and if neither engine can hold the cells
	kind    Kind   // the leader's
	policy  policy
	// asked is the generations that earlier calls made. Who has come so far will likely go as far again.
	asked      float64
	first      *big.Int // the generation that it started from
	fellBackAt *big.Int // where in this call the leader last could not hold the cells
}

// New returns a Runner at p's generation.
func New(p pattern.Pattern, o Options) (*Runner, error) {
	if _, err := kernel.Name(); err != nil {
		return nil, err
	}
	if err := p.CheckGrid(); err != nil {
		return nil, err
	}
	if o.Threads == 0 {
		o.Threads = math.MaxInt
	}
	if o.Budget != nil {
		o.Memory, o.Budget = max(o.Budget.Limit(), 1), nil
	}
	if o.Memory == 0 {
		o.Memory = DefaultMemory
	}
	// The threads poll for work, so more of them than processors would only wait.
	o.Threads, o.Memory = min(o.Threads, runtime.GOMAXPROCS(0)), min(o.Memory, math.MaxInt/2)
	return &Runner{options: o, first: p.Generation(), generation: p.Generation(), copy: p, current: true, kind: o.Kind}, nil
}

// Advance makes n generations. After an error the Runner holds a whole
// generation on the way, and can go on.
func (r *Runner) Advance(ctx context.Context, n *big.Int) error {
	target := new(big.Int).Add(r.generation, n)
	report := newReporter(r, n)
	for r.generation.Cmp(target) < 0 {
		err := r.proceed(ctx, new(big.Int).Sub(target, r.generation), report.underWay)
		if errors.Is(err, budget.ErrOutOfMemory) {
			return &budget.Error{Limit: r.options.Memory, Generation: geom.Clone(r.generation)}
		}
		if err != nil {
			return err
		}
		report.underWay(nil, 0)
	}
	return nil
}

// proceed makes some of the generations that are left of a call, or else prepares to.
func (r *Runner) proceed(ctx context.Context, left *big.Int, underWay watcher) error {
	before, err := r.generation, ctx.Err()
	if err == nil {
		err = r.step(ctx, left, underWay)
	}
	if doesNotFit(err) && r.choosing() {
		if r.fellBackAt != nil && r.fellBackAt.Cmp(r.generation) == 0 {
			err = budget.ErrOutOfMemory // even if tiles found the cells too far apart: HashLife has no such limit
		} else {
			r.fellBackAt, err = r.generation, r.fallBack(ctx, err)
		}
	}
	if err != nil || new(big.Int).Sub(r.generation, before).Cmp(left) == 0 {
		r.asked, r.fellBackAt = geom.Float(new(big.Int).Sub(r.generation, r.first)), nil
	}
	return err
}

func doesNotFit(err error) bool {
	return errors.Is(err, budget.ErrOutOfMemory) || errors.Is(err, pattern.ErrTooLarge)
}

// choosing reports whether the choice of engine is the Runner's.
func (r *Runner) choosing() bool { return r.options.Kind == Auto && !r.copy.Rule().Grid().Bounded() }

// step makes a step of the leader or a trial of the other engine.
func (r *Runner) step(ctx context.Context, left *big.Int, underWay watcher) error {
	if r.leader == nil {
		if err := r.lead(ctx); err != nil {
			return err
		}
	}
	if r.choosing() {
		if length := r.policy.trial(r.kind, r.leader, max(geom.Float(left), r.asked)); length > 0 {
			r.try(ctx, left, length, underWay)
			return nil
		}
	}
	start := time.Now()
	made, err := r.leader.step(ctx, left, r.policy.slice(), underWay)
	r.policy.led(geom.Float(made), time.Since(start))
	r.passed(made)
	return err
}

// passed counts generations that the leader has made.
func (r *Runner) passed(n *big.Int) {
	if n.Sign() > 0 {
		r.generation = new(big.Int).Add(r.generation, n)
		r.dropCopy()
	}
}

// lead starts an engine on the copy.
func (r *Runner) lead(ctx context.Context) (err error) {
	if r.kind == Auto && r.choosing() {
		r.kind = firstLeader(r.copy)
	}
	start := time.Now()
	r.leader, err = open(ctx, r.kind, r.copy, r.options.Threads, r.options.Memory)
	r.policy.newLeader(r.copy, time.Since(start))
	return err
}

// Generation returns the generation reached.
func (r *Runner) Generation() *big.Int { return r.generation }

// Population returns the number of live cells.
func (r *Runner) Population() *big.Int {
	if r.current {
		return r.copy.Population()
	}
	return r.leader.population()
}

// Pattern returns the generation reached.
func (r *Runner) Pattern() pattern.Pattern {
	p, _ := r.Snapshot(context.Background())
	return p
}

// Snapshot is Pattern that fails if ctx ends: to copy a gigabyte of cells takes seconds.
func (r *Runner) Snapshot(ctx context.Context) (pattern.Pattern, error) {
	if !r.current {
		cells, err := r.leader.Copy(ctx)
		if err != nil {
			return pattern.Pattern{}, err
		}
		r.copy, r.current = r.copy.WithCells(cells).WithGeneration(r.generation), true
	}
	return r.copy, nil
}

func (r *Runner) dropCopy() { r.copy, r.current = r.copy.WithCells(pattern.Pattern{}), false }

// Kind returns the engine that ran last, or before any has, the one asked for.
func (r *Runner) Kind() Kind {
	if b, ok := r.leader.(*bounded); ok {
		return b.kind()
	}
	return r.kind
}

// Close gives the memory back and leaves the Runner empty.
func (r *Runner) Close() {
	if r.leader != nil {
		r.leader.Close()
	}
	r.leader, r.copy, r.current = nil, pattern.Pattern{}, true
}
