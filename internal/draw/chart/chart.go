// Package chart shows population against generation, as PNG, SVG, text or CSV.
//
// Generations and populations can be far beyond float64, so the axes are worked out in
// big integers, and the drawing code sees only positions from 0 to 1.
package chart

import (
	"cmp"
	"io"
	"iter"
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
)

// Sample is the population at one generation.
type Sample struct{ Generation, Population *big.Int }

// Chart is a line through samples.
type Chart struct {
	Title   string   // one line, without control characters
	Samples []Sample // at least one, in order of generation
	Log     bool     // makes both axes logarithmic
}

// Samples come one by one, in order of generation. An error is the last thing yielded.
type Samples = iter.Seq2[Sample, error]

// CSV writes samples exactly, under a header, as they come.
func CSV(w io.Writer, samples Samples) error {
	row := []byte("generation,population\n")
	for s, err := range samples {
		if err != nil {
			return err
		}
		row = append(s.Generation.Append(row, 10), ',')
		row = append(s.Population.Append(row, 10), '\n')
		if _, err := w.Write(row); err != nil {
			return err
		}
		row = row[:0]
	}
	return nil
}

// Collect sets c.Samples to those samples of a run of n generations that can be seen,
// so the memory does not grow with their number. c.Log must have been set.
func (c *Chart) Collect(samples Samples, n *big.Int) error {
	const columns = 2048 // more than any picture has pixels across
	x := linearAxis(n, RoundStep(n, 1))
	if c.Log {
		x = logAxis(n, 1, false)
	}
	c.Samples = nil
	column, first := -1, 1 // the last column, and the index of its first sample
	for s, err := range samples {
		if err != nil {
			return err
		}
		c.Samples = append(c.Samples, s)
		if len(c.Samples) == 1 {
			continue // The start is in no column, since a logarithmic axis leaves it out.
		}
		if at := int(x.place(geom.Sub(s.Generation, c.Samples[0].Generation)) * columns); at != column {
			column, first = at, len(c.Samples)-1
		}
		c.Samples = appendExtremes(c.Samples[:first], c.Samples[first:], byPopulation)
	}
	return nil
}

func byPopulation(a, b Sample) int { return a.Population.Cmp(b.Population) }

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

// thin drops the points that cannot be seen in so many columns.
func thin(line []point, columns int) (kept []point) {
	column := func(p point) int { return int(p.x * float64(columns)) }
	for len(line) > 0 {
		end := 1
		for end < len(line) && column(line[end]) == column(line[0]) {
			end++
		}
		kept = appendExtremes(kept, line[:end], func(a, b point) int { return cmp.Compare(a.y, b.y) })
		line = line[end:]
	}
	return kept
}

// appendExtremes appends the first, lowest, highest and last of a column, in their
// order, so that no peak is lost. The column may lie right after kept, in its array.
func appendExtremes[T any](kept, column []T, compare func(a, b T) int) []T {
	low, high := 0, 0
	for i, each := range column {
		if compare(each, column[low]) < 0 {
			low = i
		}
		if compare(each, column[high]) > 0 {
			high = i
		}
	}
	for _, i := range slices.Compact([]int{0, min(low, high), max(low, high), len(column) - 1}) {
		kept = append(kept, column[i])
	}
	return kept
}
