package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/census"
	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/quote"
)

// These two are chosen to keep the list of rare finds short.
const (
	// An object is rare if it comes up at most once in so many soups.
	rareSoups = 100
	// rareShown is how many rare still lifes are picked out, and how many other objects.
	rareShown = 5
)

// censusRow is one kind of object.
type censusRow struct {
	code, name string
	count      int64
	fraction   float64
	samples    []int64
}

// censusRows returns the objects, the commonest first, and their total.
func censusRows(r census.Result) (rows []censusRow, total int64) {
	for _, n := range r.Objects {
		total += n
	}
	for code, n := range r.Objects {
		entry, _ := catalog.ByCode(code)
		rows = append(rows, censusRow{code, entry.Name, n, float64(n) / float64(total), r.Samples[code]})
	}
	slices.SortFunc(rows, func(a, b censusRow) int {
		return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(len(a.code), len(b.code)), cmp.Compare(a.code, b.code))
	})
	return rows, total
}

func writeCensusCSV(w io.Writer, r census.Result) error {
	records := [][]string{{"apgcode", "name", "count", "share", "samples"}}
	rows, _ := censusRows(r)
	for _, row := range rows {
		records = append(records, []string{
			row.code, row.name, strconv.FormatInt(row.count, 10),
			strconv.FormatFloat(row.fraction, 'g', 6, 64), strings.Trim(fmt.Sprint(row.samples), "[]"),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}

func writeCensusTable(w io.Writer, r census.Result) error {
	rows, total := censusRows(r)
	id := func(soup int64) string { return r.Seed + strconv.FormatInt(soup, 10) }
	shown := func(soup int64) string { return strings.ReplaceAll(quote.Controls(id(soup)), "\t", `\t`) }
	right := func(n, widest int64, heading string) string {
		return fmt.Sprintf("%*s", max(len(count.FormatInt(widest)), len(heading)), count.FormatInt(n))
	}
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(t, "Rule\t%s\n", r.Rule)
	if r.Symmetry != "" {
		fmt.Fprintf(t, "Symmetry\t%s\n", r.Symmetry)
	}
	fmt.Fprintf(t, "Seed\t%s\nSoups\t%s\nObjects\t%s\n", strings.TrimSuffix(shown(0), "0"), count.FormatInt(r.Soups), count.FormatInt(total))
	if len(rows) > 0 {
		fmt.Fprintf(t, "\n%*s\tShare\tName\tApgcode\n", len(count.FormatInt(rows[0].count)), "Count")
	}
	for _, row := range rows {
		fmt.Fprintf(t, "%s\t%s\t%s\t%s\n", right(row.count, rows[0].count, "Count"), percent(row.fraction), row.name, row.code)
	}
	example := int64(-1)
	if len(r.Longest) > 0 {
		example = r.Longest[0].Soup
	}
	if rare := rareFinds(rows, r.Soups); len(rare) > 0 {
		example = rare[0].samples[0]
		fmt.Fprint(t, "\nRare finds\nCount\tFirst soup\tName\tApgcode\n")
		for _, row := range rare {
			fmt.Fprintf(t, "%s\t%s\t%s\t%s\n", right(row.count, 0, "Count"), shown(row.samples[0]), row.name, row.code)
		}
	}
	if len(r.Longest) > 0 {
		fmt.Fprint(t, "\nLongest-lived soups\nLifespan\tSoup\n")
	}
	for _, l := range r.Longest {
		fmt.Fprintf(t, "%s\t%s\n", right(l.Generations, 0, "Lifespan"), shown(l.Soup))
	}
	if example >= 0 {
		fmt.Fprintf(t, "\nTo look at one: %s | life identify\n", soupCommandLine(shown(example), r))
	}
	return t.Flush()
}

// percent prints a fraction as a percentage with three significant digits, and with
// its decimal point in a fixed column.
func percent(fraction float64) string {
	decimals := max(2-int(math.Floor(math.Log10(100*fraction))), 1)
	return fmt.Sprintf("%*.*f%%", decimals+3, decimals, 100*fraction)
}

// rareFinds picks the rarest objects. Rare still lifes are so numerous that they would
// fill the list, so they are limited separately and come last.
func rareFinds(rows []censusRow, soups int64) []censusRow {
	var stillLifes, others []censusRow
	for _, row := range slices.Backward(rows) {
		list := &others
		if strings.HasPrefix(row.code, "xs") {
			list = &stillLifes
		}
		if row.count <= soups/rareSoups && len(*list) < rareShown {
			*list = append(*list, row)
		}
	}
	return append(others, stillLifes...)
}

// soupCommandLine returns the command that makes a soup of a census, as a shell needs it.
func soupCommandLine(id string, r census.Result) string {
	words := []string{"life", "soup"}
	if r.Rule != (life.Rule{}).String() {
		words = append(words, "--rule", r.Rule)
	}
	if r.Symmetry != "" {
		words = append(words, "--symmetry", r.Symmetry)
	}
	if strings.HasPrefix(id, "-") {
		words = append(words, "--")
	}
	if strings.Trim(strings.ToLower(id), "abcdefghijklmnopqrstuvwxyz0123456789_-.") != "" {
		id = "'" + strings.ReplaceAll(id, "'", `'\''`) + "'"
	}
	return strings.Join(append(words, id), " ")
}
