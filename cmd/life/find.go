package main

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
)

// findFlags are the flags of life find.
type findFlags struct {
	options           life.FindOptions
	margin            intFlag
	asJSON, onlyCount bool
	replacement       string
	at                pointFlag
	out               *output
}

func findCommand(c *common) *cobra.Command {
	f := findFlags{margin: intFlag{n: 1, min: 1, max: 31}, out: newOutput(c)}
	cmd := &cobra.Command{
		Use:   "find NEEDLE PATTERN [--json | --replace R]",
		Short: "Find or replace the copies of one pattern in another",
		Long: `Find the copies of NEEDLE in PATTERN that no other cell touches, in every
orientation and phase. Each is NEEDLE advanced by its phase, turned clockwise, and
then perhaps flipped left to right.

With --replace, write PATTERN with each copy replaced by R, turned and flipped
alike. The top-left corner of R goes where that of NEEDLE was. '[[]]' deletes.

NEEDLE and R are given as PATTERN is.
` + patternHelp,
		Example: `  life run gosper-gun -n 300 | life find glider
  life find glider gemini.mc --count
  life find glider ash.rle --replace '[[]]' -o still.rle`,
		Args:              atMost(2),
		ValidArgsFunction: completeEachPattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd, args); err != nil {
				return err
			}
			return f.run(cmd.Context(), c, args)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.options.SameOrientation, "same-orientation", false, "find no copy that is turned or flipped")
	flags.BoolVar(&f.options.SamePhase, "same-phase", false, "find no copy in another phase")
	flags.Var(&f.margin, "margin", "allow no other cell within N cells of a copy")
	flags.BoolVar(&f.asJSON, "json", false, "print one line of JSON")
	flags.BoolVar(&f.onlyCount, "count", false, "print only how many there are")
	flags.StringVar(&f.replacement, "replace", "", "write the pattern with each copy replaced by `R`")
	flags.Var(&f.at, "at", "put R's top-left corner so far right of and below NEEDLE's")
	f.out.addPathFlag(cmd)
	f.out.addFlags(cmd)
	offer(cmd, "margin")
	offer(cmd, "at")
	_ = cmd.RegisterFlagCompletionFunc("replace", completeEachPattern)
	return cmd
}

// check finds mistakes in the command line before anything is read.
func (f *findFlags) check(cmd *cobra.Command, args []string) error {
	given := cmd.Flags().Changed
	if len(args) == 0 || len(args) == 1 && !stdinPiped() {
		return usagef("give the pattern to find and the pattern to find it in, as in 'life find glider ash.rle'")
	}
	if f.asJSON && f.onlyCount || given("replace") && (f.asJSON || f.onlyCount) {
		return usagef("give only one of --json, --count and --replace; with --replace, -f json writes a matrix")
	}
	if given("replace") && f.replacement == "" {
		return usagef("--replace is empty; '[[]]' deletes the copies")
	}
	for _, name := range []string{"at", "output", "format", "window", "no-crop"} {
		if given(name) && !given("replace") {
			return usagef("--%s needs --replace", name)
		}
	}
	if err := checkOneIsPiped(args[0], append(args, "-")[1], f.replacement); err != nil {
		return err
	}
	return f.out.check()
}

func (f *findFlags) run(ctx context.Context, c *common, args []string) error {
	needle, err := c.loadPiece(ctx, args[0])
	if err != nil {
		return err
	}
	var replacement life.Pattern
	if f.replacement != "" {
		replacement, err = c.loadPiece(ctx, f.replacement)
		if err != nil {
			return err
		}
	}
	doc, err := c.load(ctx, args[1:])
	if err != nil {
		return err
	}
	warnOfEdges(doc.Pattern)
	f.options.Margin = f.margin.n
	f.options.Memory = int64(c.memory)
	matches, err := slowly(ctx, "searching", func() (life.Matches, error) { return doc.Pattern.Find(ctx, needle, f.options) })
	if err != nil {
		return err
	}
	if f.replacement == "" {
		return f.report(ctx, matches)
	}

	if matches.Count().Sign() == 0 {
		warnf("no copy was found, so nothing is replaced")
	} else if c.verbose {
		notef("copies replaced: %s", count.Short(matches.Count()))
	}
	from, to := replacement.Bounds(), needle.Bounds()
	placed := replacement.MoveBig(new(big.Int).Sub(to.X, from.X), new(big.Int).Sub(to.Y, from.Y)).MoveBig(f.at.x, f.at.y)
	replaced, err := slowly(ctx, "replacing", func() (life.Pattern, error) { return matches.Replace(ctx, placed) })
	if err != nil {
		return err
	}
	return f.out.writeOrDraw(ctx, replaced, doc.Format)
}

// report prints the matches, or their number.
func (f *findFlags) report(ctx context.Context, matches life.Matches) error {
	if f.onlyCount {
		return writeFile(ctx, "-", func(w io.Writer) error {
			_, err := fmt.Fprintln(w, matches.Count())
			return err
		})
	}
	list, err := slowly(ctx, "listing", func() ([]life.Match, error) { return matches.List(ctx) })
	if err != nil {
		return fmt.Errorf("%w; --count needs no list", err)
	}
	return writeFile(ctx, "-", func(w io.Writer) error {
		if f.asJSON {
			return writeJSONList(w, "matches", list)
		}
		t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(t, "X\tY\tSize\tPhase\tTurn\tFlip")
		for _, m := range list {
			flip := "-"
			if m.Flip {
				flip = "x"
			}
			fmt.Fprintf(t, "%s\t%d\t%d\t%s\n", boxColumns(m.Bounds), m.Phase, m.Turn, flip)
		}
		return t.Flush()
	})
}
