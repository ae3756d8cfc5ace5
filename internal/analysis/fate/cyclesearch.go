package fate

import (
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// firstStride is one round of the tile engine.
	firstStride = 8
	// maxStride keeps the fingerprints to some 10 MB, and covers periods up to 2^36.
	maxStride = 1 << 18
)

// cycleSearch looks for a cycle of the whole pattern by baby steps and giant
// steps. A round keeps the fingerprints of stride generations in a row, and then
// makes as many jumps of that length. If the round starts in a cycle whose period
// is at most stride², one jump lands on a phase that was kept. Each round doubles the stride.
type cycleSearch struct {
	*Search
	from   pattern.Pattern // where the runner starts
	runner *engine.Runner
	stride int64
	steps  int64            // made in this round
	seen   map[uint64]int64 // generations by fingerprint
}

func (c *cycleSearch) close() {
	if c.runner != nil {
		c.runner.Close()
	}
}

// restartAt makes the search go on from p, unless it is already further.
func (c *cycleSearch) restartAt(p pattern.Pattern) {
	if c.runner == nil || c.runner.Generation().Cmp(p.Generation()) < 0 {
		c.close()
		*c = cycleSearch{Search: c.Search, from: p}
	}
}

func (c *cycleSearch) timeShare() float64 {
	if c.snapshots.growthRatio() > growingRatio {
		return cycleShareGrowing
	}
	return cycleShare
}

func (c *cycleSearch) step() (*Result, error) {
	p, err := c.present()
	if err != nil {
		return nil, err
	}
	now := generationOf(p)
	c.Reach(now)
	if isDead(p) {
		return c.died(now)
	}
	// On the plane a cycle may move, so the fingerprint leaves out the position.
	fingerprint := object.Fingerprint(p, !c.bounded())
	if p.Rule().Strobes() {
		fingerprint ^= uint64(now % 2) // The same cells on the other background are another phase.
	}
	if then, ok := c.seen[fingerprint]; ok {
		r, err := c.tryCycle(p, now-then)
		if r != nil || err != nil {
			return r, err
		}
	}
	limit := c.options.Limits.Generations
	if now == limit {
		return nil, errExhausted
	}
	if c.steps == 2*c.stride {
		c.stride = min(max(2*c.stride, firstStride), maxStride)
		c.steps = 0
		c.seen = map[uint64]int64{}
	}
	c.steps++
	jump := c.stride
	if c.steps <= c.stride {
		c.seen[fingerprint] = now
		jump = 1
	}
	return nil, c.runner.Advance(c.ctx, big.NewInt(min(jump, limit-now)))
}

// present returns the generation that the cycle search has reached.
func (c *cycleSearch) present() (_ pattern.Pattern, err error) {
	if c.runner == nil {
		share := budget.CycleSearch
		if c.bounded() || !c.plain() {
			share = budget.SettleSearch // which does not run then
		}
		c.runner, err = engine.New(c.from, c.EngineOptions(share))
		if err != nil {
			return pattern.Pattern{}, err
		}
	}
	return c.snapshot(c.runner)
}

// cycleTest returns a test of whether a generation is in the cycle that p is in.
func (c *cycleSearch) cycleTest(p pattern.Pattern, period int64) func(pattern.Pattern) (bool, error) {
	// Nothing moves in a short cycle on a bounded grid, so its few phases can be compared with directly.
	phases := []pattern.Pattern{p}
	return func(q pattern.Pattern) (bool, error) {
		if !c.bounded() || period > 2 {
			_, returns, err := object.Returns(q, period, c.Advance)
			return returns, err
		}
		phase := int((generationOf(p) - generationOf(q)) % period)
		if phase == len(phases) {
			next, err := c.Advance(p, 1)
			if err != nil {
				return false, err
			}
			phases = append(phases, next)
		}
		return q.Equal(phases[phase]), nil
	}
}

// tryCycle gives the result if p returns after n more generations.
func (c *cycleSearch) tryCycle(p pattern.Pattern, n int64) (*Result, error) {
	period, move, err := object.LeastPeriod(p, n, c.Advance)
	if period == 0 || err != nil {
		return nil, err
	}
	inCycle := c.cycleTest(p, period)
	// The bisection starts from the latest generation at hand that is not yet in the cycle.
	early, late := c.start, generationOf(p)
	for _, kept := range slices.Backward(c.recent) {
		if generationOf(kept) >= late {
			continue
		}
		in, err := inCycle(kept)
		if err != nil {
			return nil, err
		}
		if !in {
			early = kept
			break
		}
		late = generationOf(kept)
	}
	entry, err := bisect(c.Advance, early, late, inCycle)
	if err != nil {
		return nil, err
	}
	if generationOf(entry) == 0 {
		return &Result{Kind: Periodic, Proved: true, Period: period, Move: move}, nil
	}
	r := &Result{Kind: Settles, Proved: true, Final: entry}
	if !c.bounded() && c.Separable(entry) {
		// The cycle is proved, so an error here only leaves out the list of objects.
		r.Ash, _ = FindAsh(c.analyzer, entry, period)
	}
	if r.Ash == nil {
		r.Period, r.Move = period, move
	}
	return r, nil
}
