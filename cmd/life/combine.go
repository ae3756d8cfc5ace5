package main

import (
	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
)

func combineCommand(c *common) *cobra.Command {
	op := choiceFlag{word: string(life.Union)}
	for _, each := range []life.Op{life.Union, life.Intersection, life.Difference, life.Xor} {
		op.words = append(op.words, string(each))
	}
	var at pointFlag
	out := newOutput(c)
	cmd := &cobra.Command{
		Use:   "combine PATTERN_A PATTERN_B [--op NAME] [--at X,Y]",
		Short: "Put two patterns together, or take one from the other",
		Long: `Combine the cells of the patterns A and B, and write the result as 'life run'
does. It has the rule and the generation of A. With piped input, A can be left out.

A and B are given as PATTERN is.
` + patternHelp + "\n\n" + formatHelp,
		Example: `  life combine glider block --at 10,10
  life transform glider --flip x | life combine glider - --at 12,1 | life identify
  life combine before.rle after.rle --op xor`,
		Args:              atMost(2),
		ValidArgsFunction: completeEachPattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && stdinPiped() {
				args = []string{"-", args[0]}
			}
			if len(args) < 2 {
				return usagef("give two patterns, as in 'life combine glider block --at 10,10'")
			}
			if err := checkOneIsPiped(args...); err != nil {
				return err
			}
			ctx := cmd.Context()
			b, err := c.loadPiece(ctx, args[1])
			if err != nil {
				return err
			}
			options := life.CombineOptions{Op: life.Op(op.word), Memory: int64(c.memory)}
			return c.rewrite(ctx, args[:1], out, "combining", func(a life.Pattern) (life.Pattern, error) {
				// Many formats have no rule, so B3/S23 may mean only that none was given.
				if r := b.Rule(); c.rule.given == nil && r != a.Rule() && r != (life.Rule{}) {
					lost := ""
					if r.States() > 2 {
						lost = ", and only the states of that rule"
					}
					warnf("the second pattern's rule is %v, and the result has the first one's, %v%s", r, a.Rule(), lost)
				}
				return options.Combine(ctx, a, b.MoveBig(at.x, at.y))
			})
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&op, "op", either(op.words))
	flags.Var(&at, "at", "first move B, so that its cell (0, 0) is at X,Y")
	offer(cmd, "op", op.words...)
	offer(cmd, "at")
	out.addPathFlag(cmd)
	out.addFlags(cmd)
	return cmd
}
