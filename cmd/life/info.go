package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/pattern"
)

func infoCommand(c *common) *cobra.Command {
	var generations countFlag
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "info PATTERN [-n N] [--json]",
		Short: "Tell a pattern's generation, population, bounds, rule, name and comments",
		Long: "Tell a pattern's generation, population, bounds, rule, name and comments.\n\n" +
			patternHelp + "\n\n" + countHelp,
		Example: `  life info pattern.rle
  life info gosper-gun -n 10^100
  life info acorn -n 5206 --json`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			doc, err := c.load(ctx, args)
			if err != nil {
				return err
			}
			p, err := c.advance(ctx, doc.Pattern, generations.n)
			if err != nil {
				return err
			}
			return writeFile(ctx, "-", func(w io.Writer) error {
				if asJSON {
					return writeInfoJSON(w, p)
				}
				return writeInfo(w, p)
			})
		},
	}
	cmd.Flags().VarP(&generations, "generations", "n", "first advance by N generations")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON")
	return cmd
}

func writeInfo(w io.Writer, p pattern.Pattern) error {
	var b strings.Builder
	row := func(label, value string) { fmt.Fprintf(&b, "%-12s%s\n", label, printable(value)) }
	if p.Name() != "" {
		row("Name", p.Name())
	}
	row("Rule", p.Rule().String())
	row("Generation", count.Format(p.Generation()))
	row("Population", count.Format(p.Population()))
	if box := p.Bounds(); !p.Empty() {
		row("Size", count.Format(box.Width)+" × "+count.Format(box.Height))
		row("Top left", "x "+count.Format(box.X)+", y "+count.Format(box.Y))
	}
	label := "Comments"
	for _, comment := range p.Comments() {
		row(label, comment)
		label = ""
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func writeInfoJSON(w io.Writer, p pattern.Pattern) error {
	box := p.Bounds()
	return writeJSON(w, struct {
		Name       string   `json:"name"`
		Rule       string   `json:"rule"`
		Generation string   `json:"generation"`
		Population string   `json:"population"`
		X          string   `json:"x"`
		Y          string   `json:"y"`
		Width      string   `json:"width"`
		Height     string   `json:"height"`
		Comments   []string `json:"comments"`
	}{
		p.Name(), p.Rule().String(), p.Generation().String(), p.Population().String(),
		box.X.String(), box.Y.String(), box.Width.String(), box.Height.String(),
		append([]string{}, p.Comments()...),
	})
}
