package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life/census"
	"github.com/boundless-life/life/internal/census/cluster"
	"github.com/boundless-life/life/internal/count"
)

// censusFlags are the flags of life census.
type censusFlags struct {
	soups         intFlag
	options       census.Options
	cluster       cluster.Settings
	format        choiceFlag
	asJSON, asCSV bool
	output        string
}

func censusCommand(c *common) *cobra.Command {
	f := censusFlags{
		soups:  intFlag{max: census.MaxSoups},
		format: choiceFlag{words: []string{"table", "json", "csv"}},
	}
	cmd := &cobra.Command{
		Use:   "census --soups N [--seed ROOT] [--symmetry NAME] [--json]",
		Short: "Count what random soups leave",
		Long: `Run random soups until they settle, and count the objects that they leave.

The soups and the objects' codes are apgsearch's. The result depends only on the
rule, the symmetry, the seed and the number of soups. With --listen, other
machines can help: see 'life help worker'.

` + symmetryHelp + "\n\n" + countHelp,
		Example: `  life census --soups 10000
  life census --soups 10000 --symmetry D8_1
  life census --soups 1e6 --seed mine_ --checkpoint c.json -o census.csv
  life census --soups 1e9 --seed mine_ --checkpoint c.json --listen 192.168.1.5:4222 --invite invite.txt`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			result, err := f.run(cmd.Context(), c)
			if err != nil {
				return err
			}
			return writeFile(cmd.Context(), f.output, func(w io.Writer) error { return f.write(w, result) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&f.soups, "soups", "search the soups numbered from 0 to N-1")
	flags.StringVar(&f.options.Seed, "seed", "", "begin the soups' ids with `ROOT` (default the checkpoint's, or a random one)")
	addSymmetryFlag(cmd, &f.options.Symmetry)
	flags.BoolVar(&f.asJSON, "json", false, "print one line of JSON")
	flags.BoolVar(&f.asCSV, "csv", false, "print CSV")
	flags.VarP(&f.format, "format", "f", either(f.format.words)+" (default by the extension of -o, else table)")
	flags.StringVarP(&f.output, "output", "o", "-", "write to `FILE`")
	flags.StringVar(&f.options.Checkpoint, "checkpoint", "", "keep the totals in `FILE`, and go on from it if it exists")
	flags.DurationVar(&f.options.CheckpointEvery, "checkpoint-every", 0, "save the checkpoint each `TIME`, as in 10s (default about 1s)")
	flags.StringVar(&f.cluster.Listen, "listen", "", "let workers join at `HOST:PORT`")
	flags.StringVar(&f.cluster.Invite, "invite", "invite.txt", "write the workers' invite to `FILE`, and keep its key in FILE.key")
	flags.StringVar(&f.cluster.Advertise, "advertise", "", "put `HOST[:PORT]` in the invite, if workers cannot use that of --listen")
	flags.BoolVar(&f.cluster.CoordinateOnly, "coordinate-only", false, "leave all the searching to workers")
	_ = cmd.MarkFlagRequired("soups")
	cmd.MarkFlagsMutuallyExclusive("json", "csv", "format")
	offer(cmd, "format", f.format.words...)
	for _, name := range []string{"soups", "seed", "checkpoint-every", "listen", "advertise"} {
		offer(cmd, name)
	}
	return cmd
}

// check finds mistakes in the flags before any soup is run.
func (f *censusFlags) check(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	for _, name := range []string{"seed", "checkpoint", "output", "listen", "invite"} {
		if given(name) && cmd.Flag(name).Value.String() == "" {
			return usagef("--%s is empty", name)
		}
	}
	for name, needs := range map[string]string{
		"invite": "listen", "advertise": "listen", "coordinate-only": "listen", "checkpoint-every": "checkpoint",
	} {
		if given(name) && !given(needs) {
			return usagef("--%s needs --%s", name, needs)
		}
	}
	if given("checkpoint-every") && f.options.CheckpointEvery <= 0 {
		return usagef("--checkpoint-every must be more than 0")
	}
	files := []string{f.output}
	if given("checkpoint") {
		files = append(files, f.options.Checkpoint)
	}
	if given("listen") {
		if _, _, err := cluster.SplitAddress(f.cluster.Listen); err != nil {
			return usagef("--listen: %v", err)
		}
		files = append(files, f.cluster.Invite, f.cluster.KeyFile())
	}
	return checkDistinctFiles(files...)
}

// run takes the census, with a progress bar.
func (f *censusFlags) run(ctx context.Context, c *common) (census.Result, error) {
	var meter *soupMeter // nil until the census has started
	options := f.options
	options.Rule = c.rule.value()
	options.Threads = c.options().Threads
	options.Memory = c.options().Memory
	options.Started = func(seed string, counted int64) {
		if options.Seed == "" {
			notef("the seed is %s", seed)
		}
		if counted > 0 {
			notef("going on from %s, which has %s soups", options.Checkpoint, count.FormatInt(counted))
		}
		meter = startSoupMeter(counted, f.soups.n)
	}
	options.Progress = func(soups int64) { meter.set(soups) }

	result, err := f.search(ctx, options, func(format string, args ...any) { meter.notef(format, args...) })
	if meter == nil {
		return result, err
	}
	meter.stop()
	if c.verbose {
		notef("%s", meter.summary())
	}
	if errors.Is(err, context.Canceled) {
		err = f.interruption(meter.soups())
	}
	return result, err
}

// search runs the census on this machine alone, or with workers if --listen was given.
func (f *censusFlags) search(ctx context.Context, options census.Options, log cluster.Logf) (census.Result, error) {
	settings := f.cluster
	if settings.Listen == "" {
		return census.Run(ctx, f.soups.n, options)
	}
	settings.Log = log
	settings.Listening = func(address string) {
		log("listening at %s: copy %s to each other machine, and run 'life worker %s'",
			address, settings.Invite, filepath.Base(settings.Invite))
	}
	return cluster.Run(ctx, f.soups.n, options, settings)
}

func (f *censusFlags) interruption(counted int64) error {
	if f.options.Checkpoint == "" {
		return interruption(fmt.Sprintf("%s soups are lost; --checkpoint FILE would keep them", count.FormatInt(counted)))
	}
	return interruption(fmt.Sprintf("%s has %s soups; run the same command to go on", f.options.Checkpoint, count.FormatInt(counted)))
}

func (f *censusFlags) write(w io.Writer, result census.Result) error {
	format := f.format.word
	if format == "" && !f.asJSON && !f.asCSV {
		format = strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(f.output), ".gz")), ".")
	}
	switch {
	case f.asJSON || format == "json":
		return writeJSON(w, result)
	case f.asCSV || format == "csv":
		return writeCensusCSV(w, result)
	}
	return writeCensusTable(w, result)
}
