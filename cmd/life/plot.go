package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/draw/chart"
	"github.com/boundless-life/life/internal/quote"
)

// These are choices, made so that a plot without --every is quick and its file is small.
const (
	// A run up to this long is sampled at every generation: for a chart, and for CSV.
	maxUnsampledChart, maxUnsampledCSV = 10_000, 100_000
	// A longer run is cut into at most so many intervals, about one for each pixel of a chart.
	sampledIntervals = 1000
)

// maxSamples limits --every, to catch a mistake that would fill the disk or never end.
const maxSamples = 1_000_000_000

// plotFlags are the flags of life plot.
type plotFlags struct {
	out                pictureOutput
	generations, every countFlag
	log                bool
	title              string
}

func plotCommand(c *common) *cobra.Command {
	f := plotFlags{generations: countFlag{big.NewInt(1000)}}
	cmd := &cobra.Command{
		Use:   "plot PATTERN... -n N [--every K] [-o FILE]",
		Short: "Chart the population over time, or list it as CSV",
		Long: `Chart the population over time, as PNG or SVG, or list it as CSV.
Without --output and --format, a terminal gets a chart and a pipe gets CSV.
Several patterns get a curve each, with a legend, or a column each.

` + patternHelp + "\n\n" + countHelp,
		Example: `  life plot r-pentomino -n 1200
  life plot r-pentomino b-heptomino diehard -n 300 -o three.svg
  life plot acorn -n 6000 --every 10 -o acorn.csv
  life plot gosper-gun -n 1e18 --log -o gun.png`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: completeEachPattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			format, err := f.format()
			if err != nil {
				return err
			}
			spacing, err := f.spacing(format)
			if err != nil {
				return err
			}
			if err := checkOneIsPiped(args...); err != nil {
				return err
			}
			if len(args) > chart.MaxCurves && format != "csv" {
				return usagef("a chart can tell %d curves apart, and these are %d; CSV takes any number", chart.MaxCurves, len(args))
			}
			// The patterns are held, and for CSV run, at the same time. So each has its part of the cap.
			part := *c
			part.memory /= bytesFlag(max(len(args), 1))
			patterns, names, err := part.loadCurves(ctx, args)
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("title") && len(patterns) == 1 {
				f.title = cmp.Or(patterns[0].Name(), regularFileName(args))
			}
			sameStart := !slices.ContainsFunc(patterns, func(p life.Pattern) bool { return p.Generation().Cmp(patterns[0].Generation()) != 0 })
			if !sameStart {
				notef("the patterns are at different generations, so each is counted from 0")
			}
			runs := make([]chart.Samples, len(patterns))
			for i, p := range patterns {
				// CSV runs the patterns in step, so the first one's bar stands for all.
				runs[i] = part.sample(ctx, p, f.generations.n, spacing, format == "csv" && (i > 0 || f.out.onTerminal()))
				if !sameStart {
					runs[i] = countedFrom(p.Generation(), runs[i])
				}
			}
			return writeFile(ctx, f.out.path, func(w io.Writer) error { return f.write(w, format, names, runs) })
		},
	}
	flags := cmd.Flags()
	flags.VarP(&f.generations, "generations", "n", "run for N generations")
	flags.Var(&f.every, "every", "take a sample every `K` generations (default 1, or more for a long run)")
	flags.BoolVar(&f.log, "log", false, "make both axes logarithmic, and space the samples to match")
	flags.StringVar(&f.title, "title", "", "the `TEXT` above the chart (default the pattern's name)")
	f.out.addFlags(cmd, "png", "svg", "csv", "txt")
	return cmd
}

func (f *plotFlags) format() (string, error) {
	if f.out.onTerminal() {
		return f.out.choose("txt")
	}
	return f.out.choose("csv")
}

// spacing returns which generations to sample for the given format.
func (f *plotFlags) spacing(format string) (life.SampleOptions, error) {
	n := f.generations.n
	maxUnsampled := big.NewInt(maxUnsampledChart)
	if format == "csv" {
		maxUnsampled = big.NewInt(maxUnsampledCSV)
	}
	every := f.every.n
	switch {
	case every == nil && f.log:
		return life.SampleOptions{Logarithmic: true}, nil
	case every == nil && n.Cmp(maxUnsampled) <= 0:
		every = big.NewInt(1)
	case every == nil:
		every = chart.RoundStep(n, sampledIntervals)
	case every.Sign() == 0:
		return life.SampleOptions{}, usagef("--every must be at least 1")
	}
	samples := new(big.Int).Quo(n, every)
	if samples.Cmp(big.NewInt(maxSamples)) > 0 {
		return life.SampleOptions{}, fmt.Errorf("%w for a plot: %s samples, where the limit is %s; take a larger --every, or leave it out",
			life.ErrTooLarge, count.Short(samples), count.FormatInt(maxSamples))
	}
	return life.SampleOptions{Every: every}, nil
}

// loadCurves reads each PATTERN, or else piped input, and returns a name for each curve.
func (c *common) loadCurves(ctx context.Context, args []string) (patterns []life.Pattern, names []string, err error) {
	if len(args) <= 1 {
		doc, err := c.load(ctx, args)
		return []life.Pattern{doc.Pattern}, []string{"population"}, err
	}
	uses := map[string]int{}
	for i, arg := range args {
		doc, err := c.load(ctx, args[i:i+1])
		if err != nil {
			return nil, nil, err
		}
		patterns = append(patterns, doc.Pattern)
		names = append(names, cmp.Or(doc.Pattern.Name(), regularFileName(args[i:]), arg))
		uses[names[i]]++
	}
	for i, arg := range args {
		if uses[names[i]] > 1 {
			names[i] = arg // Variants of one pattern often keep its name, and differ in their files'.
		}
		names[i] = quote.Controls(names[i])
	}
	return patterns, names, nil
}

// countedFrom numbers the samples so that the generation start is 0. The pattern itself
// keeps its generation, since a B0 rule depends on that.
func countedFrom(start *big.Int, samples chart.Samples) chart.Samples {
	return func(yield func(chart.Sample, error) bool) {
		for sample, err := range samples {
			if err == nil {
				sample.Generation = new(big.Int).Sub(sample.Generation, start)
			}
			if !yield(sample, err) {
				return
			}
		}
	}
}

// sample runs p for n generations while the loop lasts, and yields its populations.
// With noBar there is no progress bar, which would be drawn among printed samples.
func (c *common) sample(ctx context.Context, p life.Pattern, n *big.Int, spacing life.SampleOptions, noBar bool) chart.Samples {
	return func(yield func(chart.Sample, error) bool) {
		r, err := c.startRun(ctx, p, new(big.Int).Add(p.Generation(), n))
		if err != nil {
			yield(chart.Sample{}, err)
			return
		}
		defer r.end()
		p = life.Pattern{} // The memory cap leaves no room for p beside the engines.
		if noBar {
			r.bar.stop()
		}
		for sample, err := range r.Populations(ctx, n, spacing) {
			if !yield(chart.Sample(sample), err) {
				return
			}
		}
	}
}

func (f *plotFlags) write(w io.Writer, format string, names []string, runs []chart.Samples) error {
	if format == "csv" {
		return chart.CSV(w, names, runs)
	}
	c := chart.Chart{Title: quote.Controls(f.title), Log: f.log}
	for i, samples := range runs {
		if err := c.Collect(names[i], samples, f.generations.n); err != nil {
			return err
		}
	}
	theme := map[string]chart.Theme{"light": chart.Light, "dark": chart.Dark, "print": chart.Print}[f.out.theme.word]
	switch format {
	case "png":
		return c.PNG(w, theme)
	case "svg":
		return c.SVG(w, theme)
	}
	columns, rows := defaultColumns, defaultRows
	if f.out.onTerminal() {
		columns, rows = terminalSize(os.Stdout)
	}
	const (
		otherRows           = 2       // the command that was typed, and the next prompt
		maxColumns, maxRows = 120, 30 // a choice: a larger chart is no easier to read
	)
	_, err := io.WriteString(w, c.Text(min(columns, maxColumns), min(rows-otherRows, maxRows)))
	return err
}
