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

// SampleOptions say which generations [Universe.Populations] samples. The zero
// value samples every generation.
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
	n = geom.Clone(n)
	o.Every = geom.Clone(o.Every)
	return func(yield func(Sample, error) bool) {
		switch {
		case n.Sign() < 0:
			yield(Sample{}, negativeGenerations(n))
			return
		case o.Every.Sign() < 0:
			yield(Sample{}, fmt.Errorf("negative number of generations between samples: %v", o.Every))
			return
		}
		run := newSegmentedRun(u, geom.Add(u.Generation(), n))
		for elapsed := new(big.Int); ; elapsed = geom.Min(geom.Add(elapsed, o.gap(elapsed, n)), n) {
			generation := geom.Add(run.from, elapsed)
			if err := run.advanceTo(ctx, generation); err != nil {
				yield(Sample{}, err)
				return
			}
			if !yield(Sample{generation, u.Population()}, nil) || elapsed.Cmp(n) == 0 {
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
