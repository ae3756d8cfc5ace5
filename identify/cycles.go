package identify

import (
	"math/big"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/pattern"
)

// cycleSearch looks for a cycle of the whole pattern by baby steps and giant
// steps. A round keeps the fingerprints of stride generations in a row, and then
// makes as many jumps of that length. If the round starts in a cycle whose
// period is up to stride², one jump lands on a phase that was kept.
type cycleSearch struct {
	*search
	runner *engine.Runner
	stride int64
	steps  int64            // made in this round
	kept   map[uint64]int64 // generations by fingerprint
}

// maxStride bounds the memory that the fingerprints take.
const maxStride = 1 << 18

func (c *cycleSearch) close() {
	if c.runner != nil {
		c.runner.Close()
	}
}

func (c *cycleSearch) promise() float64 {
	if c.rise() > growing {
		return 0.1
	}
	return 0.5
}

func (c *cycleSearch) step() (_ *Result, err error) {
	if c.runner == nil {
		parts := int64(4)
		if c.bounded {
			parts = 2
		}
		if c.runner, err = engine.New(c.start, c.share(parts)); err != nil {
			return nil, err
		}
	}
	p := c.runner.Pattern()
	now := generationOf(p)
	if c.reach(now); p.Empty() {
		return c.died(now)
	}
	key := fingerprint(p, !c.bounded)
	if then, ok := c.kept[key]; ok {
		if r, err := c.inCycle(p, now-then); r != nil || err != nil {
			return r, err
		}
	}
	if now == c.limit {
		return nil, errExhausted
	}
	if c.steps == 2*c.stride {
		c.stride, c.steps, c.kept = min(max(2*c.stride, 8), maxStride), 0, map[uint64]int64{}
	}
	jump := c.stride
	if c.steps++; c.steps <= c.stride {
		c.kept[key], jump = now, 1
	}
	return nil, c.runner.Advance(c.ctx, big.NewInt(min(jump, c.limit-now)))
}

// inCycle gives the result if a generation returns after n more.
func (s *search) inCycle(p pattern.Pattern, n int64) (*Result, error) {
	period, move, err := s.leastPeriod(p, n)
	if period == 0 || err != nil {
		return nil, err
	}
	entry, err := s.firstWhere(0, generationOf(p), func(p pattern.Pattern) (bool, error) {
		_, ok, err := s.returns(p, period)
		return ok, err
	})
	if err != nil {
		return nil, err
	}
	if generationOf(entry) == 0 {
		return s.periodic(period, move, nil), nil
	}
	r := &Result{Fate: Settles, Proved: true, Lifespan: generationOf(entry), FinalPopulation: entry.Population(), Period: period}
	if !s.bounded && s.listable(entry) {
		if objects, err := s.analyzer.Separate(object.ShapeOf(entry), period); err == nil {
			r.Period, r.Objects = 0, s.tally(objects, false)
		}
	}
	return r, nil
}
