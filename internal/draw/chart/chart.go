// Package chart shows population against generation, as PNG, SVG, text or CSV.
//
// Generations and populations can be far beyond float64, so the axes are worked out in
// big integers, and the drawing code sees only positions from 0 to 1.
package chart

import (
	"cmp"
	"iter"
	"math/big"
	"slices"
	"sort"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
)

// Sample is the population at one generation.
type Sample struct{ Generation, Population *big.Int }

// Chart is lines through samples.
type Chart struct {
	Title  string  // one line, without control characters, as a curve's name is
	Curves []Curve // from one to MaxCurves, which start and end at the same generations
	Log    bool    // makes both axes logarithmic
}

// Curve is the populations of one pattern.
type Curve struct {
	Name    string   // for the legend, which a chart of one curve lacks
	Samples []Sample // at least one, in order of generation
}

// Samples come one by one, in order of generation. An error is the last thing yielded.
type Samples = iter.Seq2[Sample, error]

// Collect adds a curve of those samples of a run of n generations that can be seen,
// so the memory does not grow with their number. c.Log must have been set.
func (c *Chart) Collect(name string, samples Samples, n *big.Int) error {
	const columns = 2048 // more than any picture has pixels across
	x := linearAxis(n, RoundStep(n, 1))
	if c.Log {
		x = logAxis(n, 1, false)
	}
	var kept []Sample
	column, first := -1, 1 // the last column, and the index of its first sample
	for s, err := range samples {
		if err != nil {
			return err
		}
		kept = append(kept, s)
		if len(kept) == 1 {
			continue // The start is in no column, since a logarithmic axis leaves it out.
		}
		if at := int(x.place(geom.Sub(s.Generation, kept[0].Generation)) * columns); at != column {
			column, first = at, len(kept)-1
		}
		kept = appendExtremes(kept[:first], kept[first:], byPopulation)
	}
	c.Curves = append(c.Curves, Curve{name, kept})
	return nil
}

func byPopulation(a, b Sample) int { return a.Population.Cmp(b.Population) }

// point is a place in the plotting area, from 0 to 1 rightward and upward.
type point struct{ x, y float64 }

// figure is a chart laid out.
type figure struct {
	x, y  axis
	lines [][]point // one for each curve
}

// layOut places the samples, with at most so many intervals between ticks along each axis.
func (c Chart) layOut(xIntervals, yIntervals int) figure {
	first := c.Curves[0].Samples
	start := first[0].Generation
	elapsed := func(s Sample) *big.Int { return new(big.Int).Sub(s.Generation, start) }
	longest := elapsed(first[len(first)-1])
	skipped := 0
	if c.Log && len(first) > 1 {
		skipped = 1 // The first sample is at 0 generations, and 0 has no logarithm.
	}
	most, diesOut := new(big.Int), false
	for _, curve := range c.Curves {
		most = geom.Max(most, slices.MaxFunc(curve.Samples, byPopulation).Population)
		diesOut = diesOut || slices.MinFunc(curve.Samples[skipped:], byPopulation).Population.Sign() == 0
	}

	var f figure
	if c.Log {
		f.x = logAxis(longest, xIntervals, false)
		f.y = logAxis(roundUpToPowerOfTen(most), yIntervals, diesOut)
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
	for _, curve := range c.Curves {
		var line []point
		for _, s := range curve.Samples[skipped:] {
			line = append(line, point{f.x.place(elapsed(s)), f.y.place(s.Population)})
		}
		f.lines = append(f.lines, line)
	}
	return f
}

// markers returns so many points at even intervals along a curve, on which its shape or
// letter is drawn. Those of different curves are staggered, so that none hides another.
func (f figure) markers(curve, count int) (points []point) {
	line := f.lines[curve]
	for i := range count {
		x := (float64(i) + (float64(curve)+0.5)/float64(len(f.lines))) / float64(count)
		after := sort.Search(len(line), func(i int) bool { return line[i].x >= x })
		if after > 0 && after < len(line) {
			from, to := line[after-1], line[after]
			points = append(points, point{x, from.y + (to.y-from.y)*(x-from.x)/(to.x-from.x)})
		}
	}
	return points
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
