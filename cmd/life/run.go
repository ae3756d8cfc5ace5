package main

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
)

func runCommand(c *common) *cobra.Command {
	var (
		generations = countFlag{big.NewInt(1)}
		to, every   countFlag
		out         = newOutput(c)
		checkpoint  checkpointFlags
	)
	cmd := &cobra.Command{
		Use:   "run PATTERN [-n N | --to G] [--every K]",
		Short: "Advance a pattern and write the result",
		Long: "Advance a pattern by N generations, or to generation G, and write the result.\n" +
			"On a terminal, without --output and --format, draw it instead.\n\n" +
			patternHelp + "\n\n" + ruleHelp + "\n\n" + countHelp + "\n\n" + formatHelp + `

With --every K, the pattern as given and then every K-th generation are written:
as one line of JSON each, or under their generation numbers. --no-crop gives them
all one frame, which is the --window or else just large enough.

With --checkpoint, the run is saved now and then, when it is interrupted and when
memory runs out. The same command then goes on from there.`,
		Example: `  life run gosper-gun -n 1000
  life run '[[1,1,1]]' -f json
  life run glider -n 4 --every 1 --no-crop -f cells
  life run board.json --wrap -n 10
  life run acorn -n 1e9 --window -100,-100,200,200 -o middle.rle
  life run large.mc.gz --to 2^30 --checkpoint saved.mc -o result.mc.gz`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if err := checkRunFlags(cmd, out, &checkpoint, every.n); err != nil {
				return err
			}
			doc, err := c.load(ctx, args)
			if err != nil {
				return err
			}
			if err := out.checkFormat(doc.Format); err != nil && !out.draws() {
				return err
			}
			// Using doc after the run would keep the starting pattern in memory throughout.
			p, input := doc.Pattern, doc.Format
			n := generations.n
			if to.n != nil {
				n, err = generationsUntil(p, to.n)
				if err != nil {
					return err
				}
			}
			if every.n != nil {
				return c.newFrames(out, doc, n, every.n).write(ctx)
			}
			if err := out.checkWindow(p); err != nil {
				return err
			}
			if checkpoint.path == "" {
				p, err = c.advance(ctx, p, n)
			} else {
				p, err = checkpoint.advance(ctx, c, p, n)
			}
			if err != nil {
				return err
			}
			return cmp.Or(out.writeOrDraw(ctx, p, input), checkpoint.unsaved)
		},
	}
	flags := cmd.Flags()
	flags.VarP(&generations, "generations", "n", "advance by N generations")
	flags.Var(&to, "to", "advance to generation `G`")
	flags.Var(&every, "every", "write the pattern as given, and then every `K`-th generation")
	out.addPathFlag(cmd)
	out.addFlags(cmd)
	flags.StringVar(&checkpoint.path, "checkpoint", "", "save the run in `FILE`, and go on from it if it exists")
	flags.DurationVar(&checkpoint.every, "checkpoint-every", life.DefaultCheckpointInterval, "the `TIME` between checkpoints, as in 10s or 1h")
	return cmd
}

func checkRunFlags(cmd *cobra.Command, out *output, checkpoint *checkpointFlags, every *big.Int) error {
	given := cmd.Flags().Changed
	switch {
	case given("generations") && given("to"):
		return usagef("give -n or --to, not both")
	case every != nil && every.Sign() == 0:
		return usagef("--every must be at least 1")
	case every != nil && every.Cmp(big.NewInt(1)) > 0 && !given("generations") && !given("to"):
		return usagef("--every %s needs the length of the run: add -n or --to", count.Short(every))
	case every != nil && checkpoint.path != "":
		return usagef("give --every or --checkpoint, not both: a checkpoint does not keep the frames before it")
	case checkpoint.every <= 0:
		return usagef("--checkpoint-every must be more than 0, as in 10s")
	case (given("checkpoint") || given("checkpoint-every")) && isStdout(checkpoint.path):
		return usagef("name a file with --checkpoint")
	}
	if err := out.check(); err != nil {
		return err
	}
	if checkpoint.path == "" {
		return nil
	}
	return checkDistinctFiles(checkpoint.path, out.path)
}

func generationsUntil(p life.Pattern, to *big.Int) (*big.Int, error) {
	n := new(big.Int).Sub(to, p.Generation())
	if n.Sign() < 0 {
		return nil, fmt.Errorf("the pattern is already at generation %s, past --to %s, and Life cannot run backwards",
			count.Short(p.Generation()), count.Short(to))
	}
	return n, nil
}
