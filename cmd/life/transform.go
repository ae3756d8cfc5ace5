package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
)

func transformCommand(c *common) *cobra.Command {
	var (
		options life.TransformOptions
		turn    = intFlag{min: math.MinInt32, max: math.MaxInt32}
		flip    = choiceFlag{words: []string{"x", "y"}}
		move    pointFlag
		out     = newOutput(c)
	)
	cmd := &cobra.Command{
		Use:   "transform PATTERN [--turn QUARTERS] [--flip x|y] [--move X,Y]",
		Short: "Turn, flip and move a pattern",
		Long: `Turn a pattern, then flip it, then move it, and write the result as 'life run'
does. Turning and flipping keep the cell (0, 0) in its place.

` + patternHelp + "\n\n" + formatHelp,
		Example: `  life transform glider --turn 1
  life transform gosper-gun --flip x --move 100,-20 -o mirrored.rle`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Turn = int(turn.n)
			if options.Turn != 0 && options.Turn%90 == 0 {
				return usagef("--turn counts quarter turns, not degrees: write %d", options.Turn/90)
			}
			ctx := cmd.Context()
			options.FlipX, options.FlipY = flip.word == "x", flip.word == "y"
			options.DX, options.DY = move.x, move.y
			options.Memory = int64(c.memory)
			return c.rewrite(ctx, args, out, "transforming", func(p life.Pattern) (life.Pattern, error) { return options.Transform(ctx, p) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&turn, "turn", "turn clockwise by so many `QUARTERS`, which may be negative")
	flags.Var(&flip, "flip", "x exchanges left and right, and y top and bottom")
	flags.Var(&move, "move", "move right by X and down by Y")
	offer(cmd, "turn", "1", "2", "3")
	offer(cmd, "flip", flip.words...)
	offer(cmd, "move")
	out.addPathFlag(cmd)
	out.addFlags(cmd)
	return cmd
}
