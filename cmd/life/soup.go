package main

import (
	"crypto/rand"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/quote"
)

// randomIDLength is short enough to type, and at five bits a letter makes a repeat unlikely.
const randomIDLength = 12

func soupCommand(c *common) *cobra.Command {
	out := newOutput(c)
	// The defaults are those of apgsearch's soups.
	size := sizeFlag{16, 16}
	density := 0.5
	var symmetry string
	cmd := &cobra.Command{
		Use:   "soup [ID] [--symmetry NAME] [--size WxH] [--density D]",
		Short: "Make a random pattern that its ID reproduces",
		Long: `Make a random pattern that its ID reproduces, in every version and on every
machine. Without --size and --density it is the soup that apgsearch and
Catagolue know by that ID. Without an ID, one is chosen and kept in a comment.

` + symmetryHelp,
		Example: `  life soup | life identify
  life soup benchseed42 --symmetry D8_1
  life soup big --size 1024x1024 --density 0.3 -o big.rle`,
		Args:              atMost(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !(density >= 0 && density <= 1) {
				return usagef("--density must be from 0 to 1, as in 0.3")
			}
			if err := out.check(); err != nil {
				return err
			}
			id := rand.Text()[:randomIDLength]
			if len(args) > 0 {
				id = args[0]
			}
			options := life.SoupOptions{Rule: c.rule.value(), Memory: int64(c.memory), Symmetry: symmetry}
			recipe := "life soup " // the command that makes the same soup again
			if symmetry != "" {
				recipe += "--symmetry " + symmetry + " "
			}
			if cmd.Flags().Changed("size") || cmd.Flags().Changed("density") {
				if symmetry != "" {
					return usagef("a symmetry has its own size and density, so --symmetry does not go with --size or --density")
				}
				options.Width, options.Height = int64(size.width), int64(size.height)
				options.Density = density
				recipe += fmt.Sprintf("--size %v --density %v ", &size, density)
			}
			p, err := options.Soup(cmd.Context(), id)
			if err != nil {
				return err
			}
			width, height := options.Size()
			p, err = c.board.place(p, width, height)
			if err != nil {
				return err
			}
			p = p.WithComments(recipe + quote.Argument(id))
			if len(args) == 0 && !holdsComments(out.choose(life.RLE)) {
				notef("the soup's ID is %s", id)
			}
			return out.write(cmd.Context(), p, life.RLE)
		},
	}
	addSymmetryFlag(cmd, &symmetry)
	cmd.Flags().Var(&size, "size", "the width and height")
	cmd.Flags().Var((*numberFlag)(&density), "density", "the chance `D` that a cell lives")
	out.addPathFlag(cmd)
	out.addFlags(cmd)
	return cmd
}

func holdsComments(f life.Format) bool {
	return f == life.RLE || f == life.Macrocell || f == life.Plaintext || f == life.Life105
}
