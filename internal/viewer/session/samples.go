package session

import (
	"math/big"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// maxSamples is about twice the points that a small chart can show, because
// thinning drops half of them.
const maxSamples = 512

// Sample is the population at one generation.
type Sample struct {
	Generation, Population *big.Int
	// Since is the generation from which the pattern was played to this one. After
	// a jump it is the generation just before.
	Since *big.Int
}

// Continues reports whether no jump lies between an earlier sample and s, so that
// a chart may join the two.
func (s Sample) Continues(earlier Sample) bool { return s.Since.Cmp(earlier.Generation) <= 0 }

// samples are in order of generation.
type samples []Sample

func (s samples) search(generation *big.Int) (int, bool) {
	return slices.BinarySearchFunc(s, generation, func(a Sample, g *big.Int) int { return a.Generation.Cmp(g) })
}

// with adds the sample of p, which was played from the generation since, or
// reached by a jump if since is nil.
func (s samples) with(p life.Pattern, since *big.Int) samples {
	generation := p.Generation()
	if since == nil {
		since = geom.Sub(generation, big.NewInt(1))
	}
	i, found := s.search(generation)
	if i < len(s) {
		since = earliest(since, s[i].Since) // p may lie in a stretch that was played before
	}
	if !found {
		s = slices.Insert(s, i, Sample{Generation: generation, Population: patterns.Population(p)})
	}
	for ; i >= 0 && s[i].Generation.Cmp(since) > 0; i-- {
		s[i].Since = earliest(since, s[i].Since)
	}
	if len(s) > maxSamples {
		return s.thinned()
	}
	return s
}

// earliest returns the earlier of two generations. b may be nil.
func earliest(a, b *big.Int) *big.Int {
	if b != nil && b.Cmp(a) < 0 {
		return b
	}
	return a
}

// before returns the samples earlier than a generation.
func (s samples) before(generation *big.Int) samples {
	i, _ := s.search(generation)
	return s[:i]
}

// thinned keeps both ends, and the highest sample of each of up to maxSamples/2 equal
// stretches between them. So the highest population ever seen is never dropped.
func (s samples) thinned() samples {
	for i := 1; i < len(s); i++ {
		if s[i].Continues(s[i-1]) {
			s[i].Since = earliest(s[i].Since, s[i-1].Since) // in case s[i-1] is dropped
		}
	}
	first, last := s[0], s[len(s)-1]
	// A stretch is a power of two long, so that later stretches are made of whole earlier ones.
	span := geom.Sub(last.Generation, first.Generation)
	shift := uint(span.Quo(span, big.NewInt(maxSamples/2)).BitLen())
	kept := s[:1]
	lastStretch := int64(-1)
	for _, sample := range s[1 : len(s)-1] {
		stretch := new(big.Int).Rsh(geom.Sub(sample.Generation, first.Generation), shift).Int64()
		if stretch != lastStretch {
			kept = append(kept, sample)
			lastStretch = stretch
		} else if highest := &kept[len(kept)-1]; sample.Population.Cmp(highest.Population) > 0 {
			*highest = sample
		}
	}
	return append(kept, last)
}
