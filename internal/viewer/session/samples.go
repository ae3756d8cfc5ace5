package session

import (
	"math"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// maxSamples is about twice the points that a small chart can show, because
// thinning drops half of them.
const maxSamples = 512

// Sample is the population at one generation. A population past 2^53 is rounded.
type Sample struct {
	Generation *big.Int
	Population float64
}

// samples are in order of generation.
type samples []Sample

func (s samples) search(generation *big.Int) (int, bool) {
	return slices.BinarySearchFunc(s, generation, func(a Sample, g *big.Int) int { return a.Generation.Cmp(g) })
}

// with adds the sample of p, unless its generation has one.
func (s samples) with(p life.Pattern) samples {
	i, found := s.search(p.Generation())
	if !found {
		s = slices.Insert(s, i, Sample{p.Generation(), min(patterns.RoughPopulation(p), math.MaxFloat64)})
	}
	if len(s) > maxSamples {
		return s.thinned()
	}
	return s
}

// before returns the samples earlier than a generation.
func (s samples) before(generation *big.Int) samples {
	i, _ := s.search(generation)
	return s[:i]
}

// thinned keeps both ends and at most half of the rest, evenly spread.
func (s samples) thinned() samples {
	last := s[len(s)-1]
	gap := geom.Sub(last.Generation, s[0].Generation)
	gap.Quo(gap, big.NewInt(maxSamples/2))
	kept := s[:1]
	next := geom.Add(s[0].Generation, gap)
	for _, sample := range s[1 : len(s)-1] {
		if sample.Generation.Cmp(next) > 0 {
			kept = append(kept, sample)
			next.Add(sample.Generation, gap)
		}
	}
	return append(kept, last)
}
