package main

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/count"
)

func identifyCommand(c *common) *cobra.Command {
	generations := intFlag{min: 1, max: identify.MaxGenerations}
	period := generations
	var timeout time.Duration
	var asJSON, each bool
	cmd := &cobra.Command{
		Use:   "identify PATTERN... [--each] [--json]",
		Short: "Tell what a pattern is, or what becomes of it",
		Long: `Tell what a pattern is, or what becomes of it: it dies, is a still life, an
oscillator or a spaceship, settles into such objects, is a gun, a puffer or a
rake, or grows in another way. The answer says whether it is proved or only
observed. When the time or the generations run out, the fate is unknown.

Several patterns, a folder, or with --each a stream of patterns, are identified
on all threads. Each gets one line, in order, and the limits apply to each.

` + patternHelp + "\n\n" + countHelp,
		Example: `  life identify r-pentomino
  life identify 'bo$2bo$3o!' --json
  life identify huge.mc --timeout 5m
  life identify gemini.mc --period 33699586 --timeout 0
  life identify patterns/
  life identify --each soups.rle --json`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			if timeout < 0 {
				return usagef("--timeout cannot be negative; 0 means no limit")
			}
			if generations.n > 0 && period.n > generations.n {
				return usagef("--period is beyond --max-generations")
			}
			ctx := cmd.Context()
			options := identify.Options{
				MaxGenerations: generations.n,
				Timeout:        cmp.Or(timeout, -1), // For the library, no limit is negative and 0 is the default.
				Period:         period.n,
				Run:            c.options(),
			}
			if each || len(args) > 1 || len(args) == 1 && isFolder(ctx, args[0]) {
				return identifyMany(ctx, &inputReader{options: c.readOptions(), board: c.board, each: each}, args, options, asJSON)
			}
			doc, err := c.load(ctx, args)
			if err != nil {
				return err
			}
			bar := startProgress("looking")
			began := time.Now()
			if bar.enabled {
				options.Run.Progress = func(at life.Progress) { bar.set(at.Done, "generation "+count.Short(at.Generation)) }
			}
			releaseGarbage(options.Run.Memory)
			result, err := interruptible(ctx, func() (identify.Result, error) { return identify.Pattern(ctx, doc.Pattern, options) })
			bar.stop()
			if err != nil {
				return err
			}
			if c.verbose {
				notef("%s engine: looked for %v", c.engine.word, time.Since(began).Round(time.Microsecond))
			}
			return writeFile(ctx, "-", func(w io.Writer) error {
				if asJSON {
					return writeJSON(w, result)
				}
				_, err := fmt.Fprintf(w, "%v\n%s", result, lookFurther(result, cmp.Or(generations.n, identify.MaxGenerations)))
				return err
			})
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&asJSON, "json", false, "print one line of JSON for each pattern")
	flags.BoolVar(&each, "each", false, "read many patterns from each file: RLEs in a row, or one apgcode or matrix a line")
	flags.DurationVar(&timeout, "timeout", identify.DefaultTimeout, "give up after this `TIME`, as in 30s or 5m; 0 for never")
	flags.Var(&generations, "max-generations", "give up after N generations (default 2^53)")
	flags.Var(&period, "period", "first prove or refute this period, by one jump and its divisors")
	offer(cmd, "timeout", "1m", "10m", "0")
	offer(cmd, "max-generations")
	offer(cmd, "period")
	return cmd
}

// lookFurther returns a line that names the flag whose limit ended the search, or
// "" if no limit did or raising it would not help. last is the last generation allowed.
func lookFurther(r identify.Result, last int64) string {
	flag := map[identify.Limit]string{
		identify.TimeLimit: "--timeout", identify.GenerationLimit: "--max-generations", identify.MemoryLimit: "--memory",
	}[r.Limit]
	if flag == "" || r.Generations == identify.MaxGenerations || r.Limit == identify.TimeLimit && r.Generations == last {
		return ""
	}
	return "Raise " + flag + " to look further.\n"
}
