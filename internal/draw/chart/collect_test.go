package chart

import (
	"math/big"
	"slices"
	"testing"
)

func TestCollectKeepsEndsAndPeaks(t *testing.T) {
	const start, n = 7, 50_000
	special := map[int64]int64{start: 5, start + 1: 6, 30_000: 900, 30_001: 0, start + n: 4}
	for _, log := range []bool{false, true} {
		c := Chart{Log: log}
		err := c.Collect("", func(yield func(Sample, error) bool) {
			for generation := int64(start); generation <= start+n; generation++ {
				population, ok := special[generation]
				if !ok {
					population = 3 + generation%5
				}
				yield(Sample{big.NewInt(generation), big.NewInt(population)}, nil)
			}
		}, big.NewInt(n))
		if err != nil || len(c.Curves[0].Samples) > n/5 || !slices.IsSortedFunc(c.Curves[0].Samples, func(a, b Sample) int { return a.Generation.Cmp(b.Generation) }) {
			t.Errorf("log %v: %d samples, %v", log, len(c.Curves[0].Samples), err)
		}
		for generation, population := range special {
			if !slices.ContainsFunc(c.Curves[0].Samples, func(s Sample) bool { return s.Generation.Int64() == generation && s.Population.Int64() == population }) {
				t.Errorf("log %v: generation %d is lost", log, generation)
			}
		}
	}
}
