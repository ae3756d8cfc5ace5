package main

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
)

const countHelp = `Counts are exact, and may be huge: 1000000, 1,000,000, 1e6, 2.5e6, 10^6, 2^20.`

// run is a universe that is being advanced, with a progress bar and the report of --verbose.
type run struct {
	*life.Universe
	bar     *progressBar
	from    *big.Int // the generation at the start
	started time.Time
	verbose bool
}

// advance returns p, n generations later. The memory cap leaves no room for p
// beside the engines, so the caller must not hold on to p during the call.
func (c *common) advance(ctx context.Context, p life.Pattern, n *big.Int) (life.Pattern, error) {
	if n == nil || n.Sign() == 0 {
		return p, nil
	}
	r, err := c.startRun(ctx, p, new(big.Int).Add(p.Generation(), n))
	if err != nil {
		return life.Pattern{}, err
	}
	defer r.end()
	if err := r.AdvanceBig(ctx, n); err != nil {
		return life.Pattern{}, err
	}
	return r.Snapshot(ctx)
}

// startRun makes a universe of p, which the caller will advance to the generation
// numbered to. Call end before printing anything, since that removes the bar.
func (c *common) startRun(ctx context.Context, p life.Pattern, to *big.Int) (*run, error) {
	r := &run{bar: startProgress("starting"), from: p.Generation(), started: time.Now(), verbose: c.verbose}
	options := c.options()
	if r.bar.enabled {
		options.Progress = func(at life.Progress) {
			r.bar.set(at.Done, "generation "+count.Short(at.Generation)+" of "+count.Short(to))
		}
	}
	releaseGarbage(options.Memory)
	var err error
	r.Universe, err = interruptible(ctx, func() (*life.Universe, error) { return life.NewUniverse(p, options) })
	if err != nil {
		r.bar.stop()
		return nil, err
	}
	if r.bar.enabled {
		options.Progress(life.Progress{Generation: r.from})
	}
	return r, nil
}

// end removes the bar and closes the universe, which frees its memory for writing the result.
func (r *run) end() {
	defer r.Close()
	r.bar.stop()
	if r.verbose {
		kernel, _ := life.Kernel() // Its error was reported before the command began.
		advanced := new(big.Int).Sub(r.Generation(), r.from)
		generations := count.Short(advanced) + " generations"
		if advanced.Cmp(big.NewInt(1)) == 0 {
			generations = "1 generation"
		}
		notef("%v engine, %s kernel: %s in %v", r.Engine(), kernel, generations, time.Since(r.started).Round(time.Microsecond))
	}
}
