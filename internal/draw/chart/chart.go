// Package chart shows population against generation, as PNG, SVG, text or CSV.
//
// Generations and populations can be far beyond float64, so the axes are worked out in
// big integers, and the drawing code sees only positions from 0 to 1.
package chart

import (
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/count"
)

// Sample is the population at one generation.
type Sample struct{ Generation, Population *big.Int }

// Chart is a line through samples.
type Chart struct {
	Title   string   // one line, without control characters
	Samples []Sample // at least one, in order of generation
	Log     bool     // makes both axes logarithmic
}

// CSV writes the samples exactly, under a header.
func (c Chart) CSV(w io.Writer) error {
	rows := []byte("generation,population\n")
	for _, s := range c.Samples {
		rows = fmt.Appendf(rows, "%d,%d\n", s.Generation, s.Population)
	}
	_, err := w.Write(rows)
	return err
}

// point is a place in the plotting area, from 0 to 1 rightward and upward.
type point struct{ x, y float64 }

// figure is a chart laid out.
type figure struct {
	x, y axis
	line []point
}

// layOut places the samples, with at most so many intervals between ticks along each axis.
func (c Chart) layOut(xIntervals, yIntervals int) figure {
	samples := c.Samples
	start := samples[0].Generation
	elapsed := func(s Sample) *big.Int { return new(big.Int).Sub(s.Generation, start) }
	byPopulation := func(a, b Sample) int { return a.Population.Cmp(b.Population) }
	longest := elapsed(samples[len(samples)-1])
	most := slices.MaxFunc(samples, byPopulation).Population

	var f figure
	if c.Log {
		if len(samples) > 1 {
			samples = samples[1:] // the first is at 0 generations, and 0 has no logarithm
		}
		f.x = logAxis(longest, xIntervals, false)
		f.y = logAxis(roundUpToPowerOfTen(most), yIntervals, slices.MinFunc(samples, byPopulation).Population.Sign() == 0)
	} else {
		step := RoundStep(most, yIntervals)
		top := new(big.Int).Quo(most, step)
		f.x = linearAxis(longest, RoundStep(longest, xIntervals))
		f.y = linearAxis(top.Mul(top, step).Add(top, step), step)
	}
	f.x.label, f.y.label = "Generation", "Population"
	if start.Sign() != 0 {
		f.x.label = "Generations after " + count.Short(start)
	}
	for _, s := range samples {
		f.line = append(f.line, point{f.x.place(elapsed(s)), f.y.place(s.Population)})
	}
	return f
}

// thin drops the points that cannot be seen in so many columns. Each column
// keeps its first, lowest, highest and last, so that no peak is lost.
func thin(line []point, columns int) (kept []point) {
	column := func(p point) int { return int(p.x * float64(columns)) }
	for len(line) > 0 {
		low, high := 0, 0
		end := 1
		for ; end < len(line) && column(line[end]) == column(line[0]); end++ {
			if line[end].y < line[low].y {
				low = end
			}
			if line[end].y > line[high].y {
				high = end
			}
		}
		for _, i := range slices.Compact([]int{0, min(low, high), max(low, high), end - 1}) {
			kept = append(kept, line[i])
		}
		line = line[end:]
	}
	return kept
}
