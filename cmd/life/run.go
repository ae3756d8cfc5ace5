package main

import (
	"fmt"
	"math/big"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/pattern"
)

func runCommand(c *common) *cobra.Command {
	var (
		generations = countFlag{big.NewInt(1)}
		to          countFlag
		out         output
		saved       checkpoint
	)
	cmd := &cobra.Command{
		Use:   "run PATTERN [-n N | --to G]",
		Short: "Advance a pattern and write the result",
		Long: "Advance a pattern by N generations, or to generation G, and write the result.\n" +
			"On a terminal, without --output and --format, draw it instead.\n\n" +
			patternHelp + "\n\n" + countHelp + "\n\n" + formatHelp + `

With --checkpoint, the run is saved now and then, when it is interrupted and when
memory runs out. The same command then goes on from there.`,
		Example: `  life run gosper-gun -n 1000
  life run '[[1,1,1]]' -f json
  life run acorn -n 1e9 --window -100,-100,200,200 -o middle.rle
  life run large.mc.gz --to 2^30 --checkpoint saved.mc -o result.mc.gz`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if err := checkRunFlags(cmd, &out, &saved); err != nil {
				return err
			}
			doc, err := c.load(ctx, args)
			if err != nil {
				return err
			}
			p, input, n := doc.Pattern, doc.Format, generations.n
			if to.n != nil {
				if n, err = generationsUntil(p, to.n); err != nil {
					return err
				}
			}
			if saved.path == "" {
				p, err = c.advance(ctx, p, n)
			} else {
				p, err = saved.advance(ctx, c, p, n)
			}
			if err != nil {
				return err
			}
			return out.writeOrDraw(ctx, p, input)
		},
	}
	flags := cmd.Flags()
	flags.VarP(&generations, "generations", "n", "advance by N generations")
	flags.Var(&to, "to", "advance to generation `G`")
	out.addPathFlag(cmd)
	out.addFlags(cmd, c)
	flags.StringVar(&saved.path, "checkpoint", "", "save the run in `FILE`, and go on from it if it exists")
	flags.DurationVar(&saved.every, "checkpoint-every", time.Minute, "the `TIME` between checkpoints, as in 10s or 1h")
	return cmd
}

func checkRunFlags(cmd *cobra.Command, out *output, saved *checkpoint) error {
	given := cmd.Flags().Changed
	switch {
	case given("generations") && given("to"):
		return usagef("give -n or --to, not both")
	case saved.every <= 0:
		return usagef("--checkpoint-every must be more than 0, as in 10s")
	case (given("checkpoint") || given("checkpoint-every")) && isStdout(saved.path):
		return usagef("name a file with --checkpoint")
	case saved.path != "" && samePath(saved.path, out.path):
		return usagef("the checkpoint and the output must be different files")
	}
	if err := out.check(); err != nil {
		return err
	}
	return checkWritable(saved.path)
}

func generationsUntil(p pattern.Pattern, to *big.Int) (*big.Int, error) {
	n := new(big.Int).Sub(to, p.Generation())
	if n.Sign() < 0 {
		return nil, fmt.Errorf("the pattern is already at generation %s, past --to %s, and Life cannot run backwards",
			count.Short(p.Generation()), count.Short(to))
	}
	return n, nil
}

func samePath(a, b string) bool {
	a, _ = filepath.Abs(a)
	b, _ = filepath.Abs(b)
	return a == b
}
