package main

import (
	"crypto/rand"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/pattern"
)

func soupCommand(c *common) *cobra.Command {
	var out output
	size, density := sizeFlag{16, 16}, 0.5
	cmd := &cobra.Command{
		Use:   "soup [ID] [--size WxH] [--density D]",
		Short: "Make a random pattern that its ID reproduces",
		Long: `Make a random pattern that its ID reproduces, in every version and on every
machine. Without --size and --density it is the 16×16 soup that apgsearch and
Catagolue know by that ID. Without an ID, one is chosen and kept in a comment.`,
		Example: `  life soup | life identify
  life soup benchseed42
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
			id := rand.Text()[:12]
			if len(args) > 0 {
				id = args[0]
			}
			custom := cmd.Flags().Changed("size") || cmd.Flags().Changed("density")
			p, err := interruptible(cmd.Context(), func() (pattern.Pattern, error) {
				if custom {
					return customSoup(id, size, density, c.memory)
				}
				return pattern.Pattern(life.Soup(id)).WithComments([]string{"life soup " + asArgument(id)}), nil
			})
			if err != nil {
				return err
			}
			if p = p.WithRule(c.rule.value()); p.Rule().Grid().Bounded() {
				p = format.Center(p)
			}
			if err := p.CheckGrid(); err != nil {
				return err
			}
			if f := out.choose(format.RLE); len(args) == 0 && !holdsComments(f) {
				notef("the soup's ID is %s", id)
			}
			return out.write(cmd.Context(), p, format.RLE)
		},
	}
	cmd.Flags().Var(&size, "size", "the width and height")
	cmd.Flags().Var((*numberFlag)(&density), "density", "the chance `D` that a cell lives")
	out.addPathFlag(cmd)
	out.addFlags(cmd, c)
	return cmd
}

func customSoup(id string, size sizeFlag, density float64, memory bytesFlag) (pattern.Pattern, error) {
	// A leaf is held twice while it is being made.
	leaves := float64(size.width) * float64(size.height) * min(density, 1.0/(pattern.LeafSize*pattern.LeafSize))
	if need := leaves * 2.5 * float64(pattern.LeafBytes); need > float64(memory) && int64(size.width)*int64(size.height) <= pattern.MaxSoup {
		return pattern.Pattern{}, fmt.Errorf("%w: the soup takes about %.0f MiB", budget.ErrOutOfMemory, need/(1<<20))
	}
	p, err := life.RandomSoup(id, int64(size.width), int64(size.height), density)
	recipe := fmt.Sprintf("life soup --size %v --density %v %s", &size, density, asArgument(id))
	return pattern.Pattern(p).WithComments([]string{recipe}), err
}

// asArgument quotes an ID, so that the comment that holds it can be pasted into a shell.
func asArgument(id string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}
	prefix := ""
	if strings.HasPrefix(id, "-") {
		prefix = "-- "
	}
	if id == "" || strings.ContainsFunc(id, special) {
		id = "'" + strings.ReplaceAll(id, "'", `'\''`) + "'"
	}
	return prefix + id
}

func holdsComments(f format.Format) bool {
	return f == format.RLE || f == format.Macrocell || f == format.Cells || f == format.Life105
}
