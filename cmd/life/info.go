package main

import (
	"fmt"
	"io"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/quote"
	"github.com/boundless-life/life/internal/viewer/info"
)

func infoCommand(c *common) *cobra.Command {
	var generations countFlag
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "info PATTERN [-n N] [--json]",
		Short: "Tell a pattern's generation, population, bounds, rule, name and comments",
		Long: "Tell a pattern's generation, population, bounds, rule, name and comments.\n" +
			"In a rule with more than two states, also count the cells in each.\n\n" +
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
			var states map[int]*big.Int
			if p.Rule().States() > 2 {
				states, err = slowly(ctx, "counting", func() (map[int]*big.Int, error) { return p.CountStates(ctx, c.options()) })
				if err != nil {
					return err
				}
			}
			return writeFile(ctx, "-", func(w io.Writer) error {
				if asJSON {
					return writeInfoJSON(w, p, states)
				}
				return writeInfo(w, p, states)
			})
		},
	}
	cmd.Flags().VarP(&generations, "generations", "n", "first advance by N generations")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON")
	return cmd
}

func writeInfo(w io.Writer, p life.Pattern, states map[int]*big.Int) error {
	rows := append(info.Rows(p, count.Format), info.StateRows(states, count.Format)...)
	label := "Comments"
	for _, comment := range p.Comments() {
		rows = append(rows, info.Row{Label: label, Value: comment})
		label = ""
	}
	for _, row := range rows {
		if _, err := fmt.Fprintln(w, quote.Controls(row.String())); err != nil {
			return err
		}
	}
	return nil
}

// infoJSON is what life info --json prints. Numbers are strings, since they can be past 2^53.
type infoJSON struct {
	Name       string   `json:"name"`
	Rule       string   `json:"rule"`
	Generation string   `json:"generation"`
	Population string   `json:"population"`
	X          string   `json:"x"`
	Y          string   `json:"y"`
	Width      string   `json:"width"`
	Height     string   `json:"height"`
	Comments   []string `json:"comments"`

	States map[int]string `json:"states,omitzero"` // only in a rule with more than two
}

func writeInfoJSON(w io.Writer, p life.Pattern, states map[int]*big.Int) error {
	var counts map[int]string
	if states != nil {
		counts = map[int]string{}
	}
	for state, cells := range states {
		counts[state] = cells.String()
	}
	box := p.StateBounds()
	return writeJSON(w, infoJSON{
		Name:       p.Name(),
		Rule:       p.Rule().String(),
		Generation: p.Generation().String(),
		Population: p.Population().String(),
		X:          box.X.String(),
		Y:          box.Y.String(),
		Width:      box.Width.String(),
		Height:     box.Height.String(),
		Comments:   append([]string{}, p.Comments()...), // No comments are [], not null.
		States:     counts,
	})
}
