package engine

import (
	"math/big"
	"time"
)

const reportEvery = 100 * time.Millisecond

// reporter tells Options.Progress about one call of Advance.
type reporter struct {
	runner   *Runner
	start, n *big.Int
	last     time.Time
	done     float64 // never goes back, though a jump may be given up
}

func newReporter(r *Runner, n *big.Int) *reporter {
	return &reporter{runner: r, start: r.generation, n: n, last: time.Now()}
}

// underWay reports, if it is time to, counting a share of a step of so many generations.
func (p *reporter) underWay(step *big.Int, share float64) {
	r := p.runner
	if r.options.Progress == nil || time.Since(p.last) < reportEvery {
		return
	}
	done := p.partOfAll(new(big.Int).Sub(r.generation, p.start))
	if step != nil {
		done += share * p.partOfAll(step)
	}
	p.done = min(max(p.done, done), 1)
	r.options.Progress(r.generation, p.done)
	p.last = time.Now()
}

func (p *reporter) partOfAll(generations *big.Int) float64 {
	part, _ := new(big.Float).Quo(new(big.Float).SetInt(generations), new(big.Float).SetInt(p.n)).Float64()
	return part
}
