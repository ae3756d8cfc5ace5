package engine

import (
	"math/big"
	"time"
)

// reportEvery is often enough for a progress bar to look alive.
const reportEvery = 100 * time.Millisecond

// reporter tells Options.Progress about one call of Advance.
type reporter struct {
	runner   *Runner
	start, n *big.Int
	last     time.Time
	done     float64 // the fraction last reported; it never falls, even if a jump is given up
}

func newReporter(r *Runner, n *big.Int) *reporter {
	return &reporter{runner: r, start: r.generation, n: n, last: time.Now()}
}

// report is a stepProgress. It calls Options.Progress if the last call was long enough ago.
func (p *reporter) report(step *big.Int, stepDone float64) {
	r := p.runner
	if r.options.Progress == nil || time.Since(p.last) < reportEvery {
		return
	}
	done := p.fractionOfCall(new(big.Int).Sub(r.generation, p.start))
	if step != nil {
		done += stepDone * p.fractionOfCall(step)
	}
	p.done = min(max(p.done, done), 1)
	r.options.Progress(r.generation, p.done)
	p.last = time.Now()
}

func (p *reporter) fractionOfCall(generations *big.Int) float64 {
	part, _ := new(big.Float).Quo(new(big.Float).SetInt(generations), new(big.Float).SetInt(p.n)).Float64()
	return part
}
