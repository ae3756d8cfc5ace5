package fate

import (
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
)

const (
	// A jump of the grid search is this fraction of the generation, which is as far as it can pass the lifespan.
	gridJumpDivisor = 12
	// Copying a grid takes as long as running it for hundreds of generations. So the copies
	// that a bisection starts from are at least minCopySpacing apart, and a third of their generation.
	minCopySpacing, copySpacingDivisor = 1024, 3
	// keptCopies is how many of the latest are kept.
	keptCopies = 2
)

// gridSearch takes the place of the settle search on a bounded grid. It runs at the engine's
// full speed until the population repeats, which the cycle search is too slow to do. If the
// cells do not repeat too, as when a ship circles a torus, the cycle search goes on from there.
type gridSearch struct {
	*Search
	cycles   *cycleSearch
	runner   *engine.Runner
	nextCopy int64 // the generation from which another copy is due
}

func (g *gridSearch) close() {
	if g.runner != nil {
		g.runner.Close()
		g.runner = nil
	}
}

func (g *gridSearch) timeShare() float64 { return gridShare }

func (g *gridSearch) step() (*Result, error) {
	r, err := g.jump()
	if err != nil {
		g.close()
	}
	return r, err
}

func (g *gridSearch) jump() (_ *Result, err error) {
	if g.runner == nil {
		g.runner, err = engine.New(g.start, g.EngineOptions(budget.SettleSearch))
		if err != nil {
			return nil, err
		}
	}
	now := g.runner.Generation().Int64()
	length := max(roundUp(now/gridJumpDivisor, sampleEvery), 2*commonPeriod)
	if now+length > g.options.Limits.Generations {
		return nil, errExhausted
	}
	// Ash has the same population a common period apart. Two equal pairs rule out most chance.
	var populations [3]*big.Int
	for i, n := range []int64{length - 2*commonPeriod, commonPeriod, commonPeriod} {
		if err := g.runner.Advance(g.ctx, big.NewInt(n)); err != nil {
			return nil, err
		}
		populations[i] = g.runner.Population()
	}
	now += length
	repeats := populations[0].Cmp(populations[1]) == 0 && populations[1].Cmp(populations[2]) == 0
	if !repeats && now < max(g.nextCopy, minCopySpacing) {
		return nil, nil
	}
	g.nextCopy = now + max(now/copySpacingDivisor, minCopySpacing)
	p, err := g.snapshot(g.runner)
	if err != nil {
		return nil, err
	}
	if !repeats && p.Leaves() <= maxKeptLeaves {
		g.recent = append(g.recent[max(len(g.recent)+1-keptCopies, 0):], p)
	}
	if isDead(p) {
		return g.died(generationOf(p))
	}
	if !repeats {
		return nil, nil
	}
	// Most ash has period 2, which takes fewer jumps to prove than the common period.
	for _, period := range []int64{2, commonPeriod} {
		r, err := g.cycles.tryCycle(p, period)
		if r != nil || err != nil {
			return r, err
		}
	}
	g.cycles.restartAt(p)
	return nil, errExhausted
}
