package render

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/analysis/fate"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// A pattern with more cells than vastPopulation can be run only if it is very
	// regular. Its fate is then found soon or not at all, so it gets a tenth of the time.
	vastPopulation = 1e9
	// maxWork bounds the cells times the generations of a search that has no timeout.
	// It is enough for the longest-lived soups: 2^17 generations of some 4,000 cells.
	maxWork = 1 << 29
)

// fate identifies p. If the time runs out, it looks again as far as a fixed amount
// of work allows, so that a slow machine finds every ordinary fate that a fast one does.
func (o Options) fate(ctx context.Context, p pattern.Pattern, timeout time.Duration) (identify.Result, error) {
	p = object.Unmarked(p)
	// Where the rule is not plain only a cycle can be found, and most patterns have none.
	if p.Mass() > vastPopulation || !p.Rule().Plain() {
		timeout /= 10
	}
	began := time.Now()
	first, err := identify.Pattern(ctx, life.Pattern(p), identify.Options{Timeout: timeout, Run: o.withoutProgress()})
	if err != nil || first.Proved || time.Since(began) < timeout {
		return first, err
	}
	generations, err := fate.AffordableGenerations(p, maxWork, o.advancer(ctx))
	if err != nil || generations == 0 {
		return first, err
	}
	second, err := identify.Pattern(ctx, life.Pattern(p), identify.Options{MaxGenerations: generations, Timeout: -1, Run: o.withoutProgress()})
	if second.Fate == identify.Unknown {
		return first, err
	}
	return second, err
}

// advancer returns the function with which the package fate runs a pattern for a picture.
func (o Options) advancer(ctx context.Context) object.AdvanceFunc {
	return func(p pattern.Pattern, n int64) (pattern.Pattern, error) { return o.advance(ctx, p, big.NewInt(n)) }
}
