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

// trial is a run of a candidate engine on a copy of the cells, while the current engine waits.
type trial struct {
	candidate Kind
	length    time.Duration // the most, not counting the copying and loading; 0 for no trial
}

// stepsPerTrial gives a trial several steps to take the best pace from.
const stepsPerTrial = 4

// runTrial makes the candidate the current engine if it wins. A trial that
// fails in any way only leaves the current engine in place.
func (r *Runner) runTrial(ctx context.Context, t trial, left *big.Int, progress stepProgress) {
	start := r.now()
	p, err := r.cells(ctx)
	if err != nil {
		// The trial is charged in full, or calls that are too short for a copy would do nothing but begin one.
		r.policy.tried(t.candidate, 0, max(t.length, r.now.since(start)))
		return
	}
	copyBytes := r.copyBytes(p)
	defer r.freeGarbage(copyBytes)
	defer r.dropCopy()
	r.policy.copied(p, r.now.since(start))
	// The fresh copy may show that the pattern has grown too large for a trial of tiles.
	if !t.candidate.memoizes() && r.policy.trialOfTiles(r.ahead(left)) == 0 {
		r.policy.tried(t.candidate, 0, r.now.since(start))
		return
	}

	candidate, memory := r.openCandidate(ctx, t, p, copyBytes)
	if candidate != nil {
		r.policy.handOver = r.now.since(start)
		made, took, won := r.measure(ctx, t, candidate, left, progress)
		if won {
			r.setAside(idleEngine{r.current, r.kind, r.currentMemory})
			r.current, r.kind, r.currentMemory = candidate, t.candidate, memory
			memory.SetLimit(r.memory.Limit())
			r.policy.tried(t.candidate, geom.Float(made), r.policy.handOver+took)
			r.count(made)
			return
		}
		r.setAside(idleEngine{candidate, t.candidate, memory})
	}
	r.policy.tried(t.candidate, 0, max(t.length, r.now.since(start)))
}

// openCandidate loads p into the candidate, with the memory that the current
// engine and p leave. It returns nil if the candidate does not fit.
func (r *Runner) openCandidate(ctx context.Context, t trial, p pattern.Pattern, copyBytes int64) (engine, *budget.Budget) {
	crowding := r.memory.Used() > budget.CrowdingEngine.Of(r.memory.Limit())
	if e, ok := r.current.(interface{ DropResults() }); ok && crowding && r.policy.tooSlow() {
		e.DropResults()
	}
	room := r.memory.Free() - copyBytes
	if room <= 0 {
		return nil, nil
	}
	// The trial's length was set from the last copy, and the pattern may have grown much since.
	ctx, cancel := yield.WithTimeout(ctx, max(t.length, 2*r.policy.handOver))
	defer cancel()
	if r.idle.engine != nil && r.idle.kind == t.candidate {
		return r.resumeIdle(ctx, p, room)
	}
	memory := r.memory.UpTo(room)
	candidate, err := engines[t.candidate].open(ctx, p, r.options.Threads, memory)
	if err != nil {
		return nil, nil
	}
	return candidate, memory
}

// measure steps a candidate until it has won, or for the length of the trial, or for n
// generations. It judges by the best step, since every engine starts slowly: all tiles are awake
// at first, and HashLife has no results yet. A candidate that runs out of memory has lost.
func (r *Runner) measure(ctx context.Context, t trial, e engine, n *big.Int, progress stepProgress) (made *big.Int, took time.Duration, won bool) {
	made = new(big.Int)
	deadline := r.now().Add(t.length)
	ctx, cancel := yield.WithTimeout(ctx, t.length)
	defer cancel()
	uncounted := func(*big.Int, float64) { progress(nil, 0) }
	var pace float64
	for !won && made.Cmp(n) < 0 && r.now().Before(deadline) {
		step, cost, err := r.timeStep(ctx, t.candidate, e, new(big.Int).Sub(n, made), t.length/stepsPerTrial, uncounted)
		if doesNotFit(err) {
			return made, took, false
		}
		made.Add(made, step)
		took += cost
		pace = max(pace, paceOf(geom.Float(step), cost))
		won = r.policy.wins(r.kind, geom.Float(made), pace)
		if err != nil {
			break
		}
	}
	r.policy.measured(t.candidate, pace)
	if won {
		r.policy.changed(pace)
	}
	return made, took, won
}
