package main

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math/big"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/draw/chart"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// Without --every, a longer run than these is cut into at most usualSteps.
	wholeChart, wholeList = 10_000, 100_000
	usualSteps            = 1000
	// The samples are held in memory until the run ends.
	maxSamples = 2_000_000
)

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
		Use:   "plot PATTERN -n N [--every K] [-o FILE]",
		Short: "Chart the population over time, or list it as CSV",
		Long: `Chart the population over time, as PNG or SVG, or list it as CSV.
Without --output and --format, a terminal gets a chart and a pipe gets CSV.

` + patternHelp + "\n\n" + countHelp,
		Example: `  life plot r-pentomino -n 1200
  life plot acorn -n 6000 --every 10 -o acorn.csv
  life plot gosper-gun -n 1e18 --log -o gun.png`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			format, err := f.format()
			if err != nil {
				return err
			}
			times, err := f.times(format)
			if err != nil {
				return err
			}
			doc, err := c.load(ctx, args)
			if err != nil {
				return err
			}
			samples, err := c.sample(ctx, doc.Pattern, f.generations.n, times)
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("title") {
				f.title = titleOf(doc.Pattern, args)
			}
			return writeFile(ctx, f.out.path, func(w io.Writer) error { return f.write(w, format, samples) })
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

// times returns how many generations from the start each sample is.
func (f *plotFlags) times(format string) (iter.Seq[*big.Int], error) {
	n, every, whole := f.generations.n, f.every.n, big.NewInt(wholeChart)
	if format == "csv" {
		whole.SetInt64(wholeList)
	}
	switch {
	case every == nil && f.log:
		return chart.LogSpaced(n), nil
	case every == nil && n.Cmp(whole) <= 0:
		every = big.NewInt(1)
	case every == nil:
		every = chart.RoundStep(n, usualSteps)
	case every.Sign() == 0:
		return nil, usagef("--every must be at least 1")
	}
	if samples := new(big.Int).Quo(n, every); samples.Cmp(big.NewInt(maxSamples)) > 0 {
		return nil, fmt.Errorf("%w for a plot: %s samples, where the limit is %s; take a larger --every, or leave it out",
			pattern.ErrTooLarge, count.Short(samples), count.FormatInt(maxSamples))
	}
	return chart.Evenly(n, every), nil
}

// sample runs p for n generations, and counts its cells at the given times.
func (c *common) sample(ctx context.Context, p pattern.Pattern, n *big.Int, times iter.Seq[*big.Int]) (samples []chart.Sample, _ error) {
	j, err := c.startJourney(ctx, p, new(big.Int).Add(p.Generation(), n))
	if err != nil {
		return nil, err
	}
	defer j.end()
	for elapsed := range times {
		generation := new(big.Int).Add(p.Generation(), elapsed)
		if err := j.proceedTo(ctx, generation); err != nil {
			return nil, err
		}
		samples = append(samples, chart.Sample{Generation: generation, Population: j.Population()})
	}
	return samples, nil
}

// titleOf returns a pattern's name, or else that of its file.
func titleOf(p pattern.Pattern, args []string) string {
	if p.Name() == "" && len(args) > 0 {
		// Cells given as the argument are no title, and nor is a pipe such as /dev/fd/63.
		if info, err := os.Stat(args[0]); err == nil && info.Mode().IsRegular() {
			return filepath.Base(args[0])
		}
	}
	return p.Name()
}

func (f *plotFlags) write(w io.Writer, format string, samples []chart.Sample) error {
	c, theme := chart.Chart{Title: printable(f.title), Samples: samples, Log: f.log}, chart.Light
	if f.out.dark() {
		theme = chart.Dark
	}
	switch format {
	case "png":
		return c.PNG(w, theme)
	case "svg":
		return c.SVG(w, theme)
	case "csv":
		return c.CSV(w)
	}
	columns, rows := 80, 24
	if f.out.onTerminal() {
		columns, rows = terminalSize(os.Stdout)
	}
	// Room is left for the command and the next prompt.
	_, err := io.WriteString(w, c.Text(min(columns, 120), min(rows-2, 30)))
	return err
}
