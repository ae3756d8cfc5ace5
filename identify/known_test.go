package identify

import (
	"cmp"
	"fmt"
	"math/big"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/lifetest"
)

// table returns the rows of a file of published facts, by column name.
func table(t *testing.T, name string) (rows []map[string]string) {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile(lifetest.Data(t, "known/"+name))))), "\n")
	for _, line := range lines[1:] {
		row, values := map[string]string{}, strings.Split(line, "\t")
		for i, column := range strings.Split(lines[0], "\t")[:len(values)] {
			row[column] = values[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// compare checks each fact for which the row has a value.
func compare(t *testing.T, row map[string]string, facts map[string]any) {
	t.Helper()
	for column, fact := range facts {
		if want, got := row[column], fmt.Sprint(fact); want != "" && got != want {
			t.Errorf("%s is %s, want %s", column, got, want)
		}
	}
}

func census(r Result) string {
	var counts []string
	for _, o := range r.Objects {
		counts = append(counts, fmt.Sprint(o.Apgcode, ":", o.Count))
	}
	return sortedWords(strings.Join(counts, " "))
}

func sortedWords(text string) string {
	return strings.Join(slices.Sorted(strings.FieldsSeq(text)), " ")
}

func TestKnownPatterns(t *testing.T) {
	periodic := map[string]map[string]string{}
	for _, row := range table(t, "periodic.tsv") {
		periodic[row["name"]] = row
	}
	for _, row := range table(t, "patterns.tsv") {
		measures := periodic[row["name"]]
		delete(periodic, row["name"])
		t.Run(row["name"], func(t *testing.T) {
			r := identified(t, parse(row["rle"]), patient)
			if _, ash, ok := strings.Cut(row["notes"], "ash "); ok {
				ash, _, _ = strings.Cut(ash, ";")
				row["ash"] = sortedWords(ash)
			}
			row["proved"] = "true"
			if r.Fate == Grows {
				row["proved"] = "false"
				row["period"] = ""
				row["growth"] = "quadratic"
			}
			compare(t, row, map[string]any{
				"fate": r.Fate, "proved": r.Proved, "period": r.Period, "dx": r.DX, "dy": r.DY, "growth": r.Growth,
				"lifespan": r.Lifespan, "final_population": cmp.Or(r.FinalPopulation, new(big.Int)), "apgcode": r.Apgcode, "ash": census(r),
			})
			if s := r.Stats; measures != nil {
				compare(t, measures, map[string]any{
					"period": r.Period, "mod": r.Mod, "min_pop": s.MinPopulation, "max_pop": s.MaxPopulation,
					"heat": fmt.Sprintf("%.3f", s.Heat), "rotor": s.Rotor, "stator": s.Stator,
					"volatility": fmt.Sprintf("%.4f", s.Volatility), "strict_volatility": fmt.Sprintf("%.4f", s.StrictVolatility),
					"min_rule": r.Rules.Min, "max_rule": r.Rules.Max, "box_all_phases": fmt.Sprint(s.Width, "x", s.Height),
				})
			}
		})
	}
	if len(periodic) > 0 {
		t.Errorf("no cells for %v", periodic)
	}
}

func TestKnownSoups(t *testing.T) {
	for _, row := range table(t, "soups.tsv") {
		t.Run(row["soup"], func(t *testing.T) {
			r := identified(t, parse(row["rle"]), patient)
			row["census"] = sortedWords(row["census"])
			compare(t, row, map[string]any{"lifespan": r.Lifespan, "final_population": cmp.Or(r.FinalPopulation, new(big.Int)), "census": census(r)})
		})
	}
}

func TestCatalogFacts(t *testing.T) {
	for e := range catalog.All() {
		t.Run(e.Name, func(t *testing.T) {
			r := must(Pattern(t.Context(), named(e.Name), patient))
			if e.Code == "" {
				r.Apgcode = ""
			}
			got := []any{string(r.Fate), r.Period, r.DX, r.DY, r.Lifespan, r.Apgcode, r.Name}
			if want := []any{e.Fate, e.Period, e.DX, e.DY, e.Lifespan, e.Code, e.Name}; !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

// undirected drops from a result whatever turning the pattern may change.
func undirected(r Result) Result {
	sorted := func(a, b *int64) { *a, *b = min(max(*a, -*a), max(*b, -*b)), max(*a, -*a, *b, -*b) }
	sorted(&r.DX, &r.DY)
	if r.Stats != nil {
		sorted(&r.Stats.Width, &r.Stats.Height)
	}
	for i := range r.Emits {
		sorted(&r.Emits[i].DX, &r.Emits[i].DY)
	}
	return r
}

func TestTurningAndMovingChangeNothing(t *testing.T) {
	patterns := []life.Pattern{life.Soup("turn0"), life.Soup("turn1")}
	for _, name := range []string{"loafer", "mold", "thunderbird", "diehard", "simkin-gun", "space-rake", "puffer 1", "max"} {
		patterns = append(patterns, named(name))
	}
	far := must(count.Parse("10^40"))
	for _, p := range patterns {
		want := undirected(identified(t, p, patient))
		for i := range 8 {
			p = p.Turn(1).MoveBig(far, nil).Move(int64(i), 7).WithGeneration(far)
			if i == 4 {
				p = p.FlipX()
			}
			if got := undirected(must(Pattern(t.Context(), p, patient))); !reflect.DeepEqual(got, want) {
				t.Errorf("orientation %d:\n%v\nwant:\n%v", i, got, want)
			}
		}
	}
}
