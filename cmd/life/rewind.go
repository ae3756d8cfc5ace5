package main

import (
	"math/big"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
)

func rewindCommand(c *common) *cobra.Command {
	generations := countFlag{big.NewInt(1)}
	out := newOutput(c)
	cmd := &cobra.Command{
		Use:   "rewind PATTERN [-n N]",
		Short: "Move still lifes, oscillators and spaceships back in time",
		Long: `Move each still life, oscillator and spaceship back by N generations, and write
the result as 'life run' does. The result is checked by running it forward. If it
does not give PATTERN again, the command fails and says which objects meet.

` + patternHelp + "\n\n" + countHelp + "\n\n" + formatHelp,
		Example: `  life rewind synthesis.rle -n 100 -o earlier.rle
  life rewind glider -n 1e30`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return c.rewrite(ctx, args, out, "rewinding", func(p life.Pattern) (life.Pattern, error) {
				return p.Rewind(ctx, generations.n, c.options())
			})
		},
	}
	cmd.Flags().VarP(&generations, "generations", "n", "go back by N generations")
	offer(cmd, "generations")
	out.addPathFlag(cmd)
	out.addFlags(cmd)
	return cmd
}
