package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/yield"
)

// trial is a run of a candidate engine on a copy of the cells, to measure its pace.
type trial struct {
	candidate Kind
	length    time.Duration // not counting the copying and loading; 0 for no trial
}

// stepsPerTrial gives a trial several steps to take the best pace from.
const stepsPerTrial = 4

// runTrial makes the candidate the current engine if it proves faster. A trial
// that fails in any way only leaves the current engine in place.
func (r *Runner) runTrial(ctx context.Context, t trial, left *big.Int, progress stepProgress) {
	start := r.now()
	p, err := r.cells(ctx)
	if err != nil {
		// The trial is charged in full, or calls that are too short for a copy would do nothing but begin one.
		r.policy.tried(t.candidate, max(t.length, r.now.since(start)))
		return
	}
	copyBytes := r.copyBytes(p)
	r.policy.copied(p, r.now.since(start))

	charged := t.length
	candidate, memory := r.openCandidate(ctx, t, p, copyBytes)
	if candidate != nil {
		handOver := r.now.since(start)
		made, pace := r.measure(ctx, candidate, left, t.length, progress)
		if r.policy.isFaster(pace) {
			r.current.Close()
			r.current, r.kind = candidate, t.candidate
			memory.SetLimit(r.memory.Limit())
			r.policy = newPolicy(p, handOver)
			r.policy.pace = pace
			r.count(made)
			charged = 0
		} else {
			candidate.Close()
		}
	}
	r.dropCopy()
	r.policy.tried(t.candidate, max(charged, r.now.since(start)))
	r.freeGarbage(copyBytes)
}

// openCandidate loads p into the candidate, with the memory that the current
// engine and p leave. It returns nil if the candidate does not fit or cannot win.
func (r *Runner) openCandidate(ctx context.Context, t trial, p pattern.Pattern, copyBytes int64) (engine, *budget.Budget) {
	crowding := r.memory.Used() > budget.CrowdingEngine.Of(r.memory.Limit())
	if e, ok := r.current.(interface{ DropResults() }); ok && crowding && r.policy.tooSlow() {
		e.DropResults()
	}
	room := r.memory.Free() - copyBytes
	// The fresh copy has corrected the policy's estimate of the pace of tiles.
	if room <= 0 || !t.candidate.memoizes() && r.policy.outrunsTiles() {
		return nil, nil
	}
	// The trial's length was set from the last copy, and the pattern may have grown much since.
	ctx, cancel := yield.WithTimeout(ctx, max(t.length, 2*r.policy.handOver))
	defer cancel()
	memory := r.memory.UpTo(room)
	candidate, err := engines[t.candidate].open(ctx, p, r.options.Threads, memory)
	if err != nil {
		return nil, nil
	}
	return candidate, memory
}

// measure steps an engine for so long, or for n generations. It returns the pace of
// the best step, since every engine starts slowly: all tiles are awake at first, and
// HashLife has no results yet. An engine that runs out of memory gets a pace of 0.
func (r *Runner) measure(ctx context.Context, e engine, n *big.Int, length time.Duration, progress stepProgress) (made *big.Int, pace float64) {
	made = new(big.Int)
	deadline := r.now().Add(length)
	ctx, cancel := yield.WithTimeout(ctx, length)
	defer cancel()
	uncounted := func(*big.Int, float64) { progress(nil, 0) }
	for start := r.now(); made.Cmp(n) < 0 && start.Before(deadline); start = r.now() {
		step, err := e.step(ctx, new(big.Int).Sub(n, made), length/stepsPerTrial, uncounted)
		made.Add(made, step)
		pace = max(pace, paceOf(geom.Float(step), r.now.since(start)))
		if doesNotFit(err) {
			return made, 0
		}
		if err != nil {
			break
		}
	}
	return made, pace
}
