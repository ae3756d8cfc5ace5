package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/analysis/catalog"
)

func listCommand(*common) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list [WORD]",
		Short: "Show the built-in patterns",
		Long: `Show the built-in patterns, whose names work wherever a file does. With a WORD,
describe those that have it in a name, or in their fate, kind, discoverer, apgcode or
description.`,
		Example: `  life list
  life list gun
  life list "still life" --json`,
		Args:              atMost(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			word := strings.Join(args, "")
			entries := catalog.Search(word)
			if len(entries) == 0 {
				if near := catalog.Suggest(word); near != nil {
					return fmt.Errorf("no built-in pattern has the word %.200q; did you mean %s?", word, either(near))
				}
				return fmt.Errorf("no built-in pattern has the word %.200q; 'life list' shows them all", word)
			}
			return writeFile(cmd.Context(), "-", func(w io.Writer) error {
				switch {
				case asJSON:
					return writeEntriesJSON(w, entries)
				case word == "":
					return writeIndex(w, entries)
				default:
					return writeEntries(w, entries)
				}
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON")
	return cmd
}

// writeIndex writes a table with one line for each entry.
func writeIndex(w io.Writer, entries []catalog.Entry) error {
	var lines strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&lines, "%s\t%s\n", e.Slug(), summary(e))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, lines.String()); err != nil {
		return err
	}
	return table.Flush()
}

// writeEntries writes a paragraph about each entry.
func writeEntries(w io.Writer, entries []catalog.Entry) error {
	var paragraphs []string
	for _, e := range entries {
		lines := []string{e.Slug() + ": " + summary(e), e.Description}
		if credit := e.Credit(); credit != "" {
			lines = append(lines, credit)
		}
		if len(e.Aliases) > 0 {
			lines = append(lines, "Also called "+either(e.Aliases)+".")
		}
		paragraphs = append(paragraphs, strings.Join(lines, "\n  ")+"\n")
	}
	_, err := io.WriteString(w, strings.Join(paragraphs, "\n"))
	return err
}

// summary returns an entry's fate in a few words.
func summary(e catalog.Entry) string {
	text := strings.ReplaceAll(e.Fate, "-", " ")
	if e.Lifespan > 0 {
		text += fmt.Sprint(" at generation ", e.Lifespan)
	}
	if e.Period > 1 {
		text += fmt.Sprint(", period ", e.Period)
	}
	speed := identify.Result{Period: e.Period, DX: e.DX, DY: e.DY}.Speed()
	if speed != "" {
		text += ", " + speed
	}
	if e.Rule != "" {
		text += ", in " + e.Rule
	}
	return text
}

func writeEntriesJSON(w io.Writer, entries []catalog.Entry) error {
	type entryJSON struct {
		Name        string   `json:"name"`
		Aliases     []string `json:"aliases,omitempty"`
		Rule        string   `json:"rule"`
		Fate        string   `json:"fate"`
		Period      int64    `json:"period,omitempty"`
		Lifespan    int64    `json:"lifespan,omitempty"`
		Apgcode     string   `json:"apgcode,omitempty"`
		Discoverer  string   `json:"discoverer,omitempty"`
		Year        int      `json:"year,omitempty"`
		Description string   `json:"description"`
	}
	var list []entryJSON
	for _, e := range entries {
		list = append(list, entryJSON{
			e.Name, e.Aliases, cmp.Or(e.Rule, "B3/S23"), e.Fate, e.Period, e.Lifespan, e.Code, e.Discoverer, e.Year, e.Description,
		})
	}
	return writeJSON(w, list)
}
