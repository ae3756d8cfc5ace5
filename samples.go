package life

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
)

// Sample is the population at one generation.
type Sample struct{ Generation, Population *big.Int }

// SampleOptions say which generations [Universe.Populations] and
// [Universe.Generations] sample. The zero value samples every generation.
type SampleOptions struct {
	// Every is the number of generations from one sample to the next. Nil or 0
	// means 1, or the spacing of Logarithmic.
	Every *big.Int
	// Logarithmic spaces the samples for a logarithmic axis, unless Every is set:
	// equally many each time that the run doubles in length, and at least one.
	// A run of 10^100 generations then has a few hundred.
	Logarithmic bool
}

// logarithmicSamples is about the most samples that logarithmic spacing takes,
// unless the run has more doublings than that. It is enough for a smooth line
// across a chart.
const logarithmicSamples = 400

// Populations advances u by n generations, and yields its population on the way.
// The generation at the start and the one at the end are always sampled. Nothing
// is kept, so a run may have any number of samples.
//
// The universe advances only while the loop runs, and is at a sample's generation
// when the loop's body gets that sample. An error is the last thing yielded, and
// leaves the universe as an error of [Universe.Advance] does.
func (u *Universe) Populations(ctx context.Context, n *big.Int, o SampleOptions) iter.Seq2[Sample, error] {
	return samples(ctx, u, n, o, func() (Sample, error) { return Sample{u.Generation(), u.Population()}, nil })
}

// Generations is [Universe.Populations] that yields each sampled generation whole.
func (u *Universe) Generations(ctx context.Context, n *big.Int, o SampleOptions) iter.Seq2[Pattern, error] {
	return samples(ctx, u, n, o, func() (Pattern, error) { return u.Snapshot(ctx) })
}

// Generations yields p and then each of the next n generations, which it makes only as
// the loop asks for them. An error is the last thing yielded. [Universe.Generations]
// adds larger steps, options and cancellation.
func (p Pattern) Generations(n int64) iter.Seq2[Pattern, error] {
	return func(yield func(Pattern, error) bool) {
		u, err := NewUniverse(p, Options{})
		if err != nil {
			yield(Pattern{}, err)
			return
		}
		defer u.Close()
		u.Generations(context.Background(), big.NewInt(n), SampleOptions{})(yield)
	}
}

// samples advances u by n generations, and yields what take returns at each that o selects.
func samples[T any](ctx context.Context, u *Universe, n *big.Int, o SampleOptions, take func() (T, error)) iter.Seq2[T, error] {
	var none T
	n = geom.Clone(n)
	o.Every = geom.Clone(o.Every)
	return func(yield func(T, error) bool) {
		switch {
		case n.Sign() < 0:
			yield(none, negativeGenerations(n))
			return
		case o.Every.Sign() < 0:
			yield(none, fmt.Errorf("negative number of generations between samples: %v", o.Every))
			return
		}
		run := newSegmentedRun(u, geom.Add(u.Generation(), n))
		for elapsed := new(big.Int); ; elapsed = geom.Min(geom.Add(elapsed, o.gap(elapsed, n)), n) {
			if err := run.advanceTo(ctx, geom.Add(run.from, elapsed)); err != nil {
				yield(none, err)
				return
			}
			sample, err := take()
			if !yield(sample, err) || err != nil || elapsed.Cmp(n) == 0 {
				return
			}
		}
	}
}

// gap returns the distance to the next sample, when so many of n generations have elapsed.
func (o SampleOptions) gap(elapsed, n *big.Int) *big.Int {
	switch {
	case o.Every.Sign() > 0:
		return o.Every
	case !o.Logarithmic:
		return big.NewInt(1)
	}
	// The samples are at the numbers that have only a few significant bits. That
	// makes every gap a power of two, which HashLife advances by in a single step.
	perDoubling := logarithmicSamples / max(n.BitLen(), 1)
	significantBits := max(bits.Len(uint(perDoubling)), 1)
	return geom.Pow2(max(elapsed.BitLen()-significantBits, 0))
}
