package main

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
)

func objectsCommand(c *common) *cobra.Command {
	maxPeriod := intFlag{min: 1, max: identify.MaxGenerations}
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "objects PATTERN [--json]",
		Short: "List the objects of a pattern, and where they are",
		Long: `List the still lifes, oscillators and spaceships of a pattern as it is now, each
with the box of its cells. What is none of those is listed as not periodic.

` + patternHelp,
		Example: `  life run r-pentomino -n 1103 | life objects
  life objects synthesis.rle --json`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			doc, err := c.load(ctx, args)
			if err != nil {
				return err
			}
			warnOfEdges(doc.Pattern)
			objects, err := slowly(ctx, "separating", func() ([]life.Object, error) {
				return doc.Pattern.Objects(ctx, life.ObjectOptions{MaxPeriod: maxPeriod.n, Memory: int64(c.memory)})
			})
			if err != nil {
				return err
			}
			return writeFile(ctx, "-", func(w io.Writer) error {
				if asJSON {
					return writeJSONList(w, "objects", objects)
				}
				return writeObjects(w, objects)
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON")
	cmd.Flags().Var(&maxPeriod, "max-period", "look for periods up to N (default 4096, or less in a large pattern)")
	offer(cmd, "max-period")
	return cmd
}

func writeObjects(w io.Writer, objects []life.Object) error {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(t, "X\tY\tSize\tCells\tPeriod\tMove\tName\tApgcode")
	for _, o := range objects {
		fmt.Fprintf(t, "%s\t%v\t", boxColumns(o.Cells.Bounds()), o.Cells.Population())
		if o.Period == 0 {
			fmt.Fprintln(t, "-\t-\tnot periodic\t-")
		} else {
			fmt.Fprintf(t, "%d\t%d,%d\t%s\t%s\n", o.Period, o.DX, o.DY, cmp.Or(o.Name, "-"), o.Apgcode)
		}
	}
	return t.Flush()
}

// boxColumns returns the columns X, Y and Size of a table.
func boxColumns(box life.Rect) string {
	return fmt.Sprintf("%v\t%v\t%v×%v", box.X, box.Y, box.Width, box.Height)
}

// warnOfEdges is for the commands that take a pattern on a bounded grid as if it were on the plane.
func warnOfEdges(p life.Pattern) {
	if width, height := p.Rule().GridSize(); width > 0 || height > 0 {
		warnf("the cells are taken as on the plane, so what lies across an edge of the grid is seen in pieces")
	}
}
