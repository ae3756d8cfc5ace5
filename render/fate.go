package render

import (
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/pattern"
)

// The fate of more cells than this is found soon, because they repeat, or not at all.
const vastPopulation = 1e9

// A search without a clock covers a number of generations within these bounds,
// whose product with the population is at most mostWork.
const (
	nearestHorizon  = 1 << 9
	furthestHorizon = 1 << 17
	mostWork        = 1 << 29
)

// fate identifies p. If the time runs out, it looks again as far as a fixed amount
// of work allows, so that a slow machine finds every ordinary fate that a fast one does.
func (o Options) fate(ctx context.Context, p pattern.Pattern, timeout time.Duration) (identify.Result, error) {
	if p.Mass() > vastPopulation {
		timeout /= 10
	}
	began := time.Now()
	fate, err := identify.Pattern(ctx, life.Pattern(p), identify.Options{Timeout: timeout, Run: o.withoutProgress()})
	if err != nil || fate.Proved || time.Since(began) < timeout {
		return fate, err
	}
	horizon, err := o.horizon(ctx, p)
	if err != nil || horizon == 0 {
		return fate, err
	}
	again, err := identify.Pattern(ctx, life.Pattern(p), identify.Options{MaxGenerations: horizon, Timeout: -1, Run: o.withoutProgress()})
	if again.Fate == identify.Unknown {
		return fate, err
	}
	return again, err
}

// horizon returns for how many generations p is cheap to follow, or 0 if it is
// too large or swells too fast to come to rest.
func (o Options) horizon(ctx context.Context, p pattern.Pattern) (reached int64, err error) {
	const swelling = 3 // a doubling of the age doubles a stream, and makes an area four times as large
	for next := int64(nearestHorizon); next <= furthestHorizon && p.Mass()*float64(next) <= mostWork; next *= 2 {
		before := p.Mass()
		if p, err = o.advance(ctx, p, big.NewInt(next-reached)); errors.Is(err, life.ErrOutOfMemory) {
			return 0, nil
		} else if err != nil {
			return 0, err
		}
		if reached = next; p.Mass() > swelling*before && p.Mass()*float64(next) > mostWork/8 {
			return 0, nil
		}
	}
	return reached, nil
}
