package main

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

const countHelp = `Counts are exact and of any size: 1000000, 1,000,000, 1e6, 2.5e6, 10^6, 2^20.`

// journey is a universe on its way to a generation, with a progress bar.
type journey struct {
	*life.Universe
	bar      *progressBar
	from, to *big.Int
	leg      *big.Int // the generations of the advance under way
	after    *big.Int // those that will be left after it
	started  time.Time
	verbose  bool
}

// advance returns p, n generations later. The memory cap has no room for p once
// the engines have begun, so callers let go of it.
func (c *common) advance(ctx context.Context, p pattern.Pattern, n *big.Int) (pattern.Pattern, error) {
	if n == nil || n.Sign() == 0 {
		return p, nil
	}
	j, err := c.startJourney(ctx, p, new(big.Int).Add(p.Generation(), n))
	if err != nil {
		return pattern.Pattern{}, err
	}
	defer j.end()
	if err := j.proceed(ctx); err != nil {
		return pattern.Pattern{}, err
	}
	// To copy a gigabyte of cells takes seconds.
	return interruptible(ctx, func() (pattern.Pattern, error) { return pattern.Pattern(j.Pattern()), nil })
}

// startJourney readies p to go to a generation. Call end before printing anything.
func (c *common) startJourney(ctx context.Context, p pattern.Pattern, to *big.Int) (*journey, error) {
	j := &journey{from: p.Generation(), to: to, started: time.Now(), verbose: c.verbose}
	options := c.options()
	if j.bar = startProgress("starting"); j.bar.enabled {
		options.Progress = j.show
	}
	releaseGarbage(options.Memory)
	var err error
	j.Universe, err = interruptible(ctx, func() (*life.Universe, error) { return life.NewUniverse(life.Pattern(p), options) })
	if err != nil {
		j.bar.stop()
		return nil, err
	}
	return j, nil
}

// proceed goes the rest of the way. After an error it can be called again.
func (j *journey) proceed(ctx context.Context) error { return j.proceedTo(ctx, j.to) }

// proceedTo goes to a generation on the way.
func (j *journey) proceedTo(ctx context.Context, generation *big.Int) error {
	j.leg, j.after = new(big.Int).Sub(generation, j.Generation()), new(big.Int).Sub(j.to, generation)
	if j.bar.enabled && j.leg.Sign() > 0 {
		j.show(life.Progress{Generation: j.Generation()})
	}
	return j.AdvanceBig(ctx, j.leg)
}

func (j *journey) show(at life.Progress) {
	share := func(n *big.Int) float64 {
		share, _ := new(big.Rat).SetFrac(n, new(big.Int).Sub(j.to, j.from)).Float64()
		return share
	}
	j.bar.set(1-share(j.after)-share(j.leg)*(1-at.Done), "generation "+count.Short(at.Generation)+" of "+count.Short(j.to))
}

// end leaves the memory to whatever is done with the result.
func (j *journey) end() {
	defer j.Close()
	j.bar.stop()
	if j.verbose {
		name, _ := kernel.Name()
		made := new(big.Int).Sub(j.Generation(), j.from)
		notef("%v engine, %s kernel: %s generations in %v",
			j.Engine(), name, count.Short(made), time.Since(j.started).Round(time.Microsecond))
	}
}
