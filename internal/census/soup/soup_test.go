package soup

import (
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tally writes codes as "code:count", in order.
func tally(codes []string) string {
	counts := map[string]int{}
	for _, code := range codes {
		counts[code]++
	}
	var words []string
	for _, code := range slices.Sorted(maps.Keys(counts)) {
		words = append(words, fmt.Sprint(code, ":", counts[code]))
	}
	return strings.Join(words, " ")
}

func TestFastPathAgreesWithTheGeneralCode(t *testing.T) {
	for _, ruleText := range rules {
		s, soups := classifierFor(t, ruleText), 20
		if s.rule.IsLife() && !testing.Short() {
			soups = 400
		}
		for n := range soups {
			soup := pattern.Soup(fmt.Sprint("general", n))
			got := must(s.Classify(soup))
			if !got.Settles {
				continue // that was the general code
			}
			f := must(s.follow(soup)).Ash
			if want := tally(must(s.appendCodes(nil, f.Objects))); tally(got.Objects) != want {
				t.Fatalf("%s, soup %d:\ngot  %s\nwant %s", ruleText, n, tally(got.Objects), want)
			}
		}
	}
}

func TestEverySymmetryAgreesWithTheGeneralCode(t *testing.T) {
	s := classifierFor(t, "B3/S23")
	for _, symmetry := range pattern.SoupSymmetries {
		for n := range 8 {
			soup := symmetry.Soup(fmt.Sprint("symmetric", n))
			ash := must(s.follow(soup)).Ash
			if ash == nil {
				continue
			}
			if got, want := tally(must(s.Classify(soup)).Objects), tally(must(s.appendCodes(nil, ash.Objects))); got != want {
				t.Fatalf("%s, soup %d:\ngot  %s\nwant %s", symmetry.Name, n, got, want)
			}
		}
	}
}

// The definition: step back from the end for as long as the soup is its final objects.
func TestLifespanAgreesWithItsDefinition(t *testing.T) {
	for _, ruleText := range []string{"B3/S23", "B36/S125", "B2/S34H", "B368/S245"} {
		s := classifierFor(t, ruleText)
		for n := range 15 {
			soup := pattern.Soup(fmt.Sprint("lifespan", n))
			f := must(s.follow(soup)).Ash
			if f == nil {
				continue
			}
			want, run := int64(0), must(s.analyzer.Observe(soup))
			defer run.Close()
			for run.Generation < f.Generation {
				if !slices.Equal(run.Cells(), object.Compose(f.Objects, run.Generation-f.Generation)) {
					want = run.Generation + 1
				}
				if err := run.Step(); err != nil {
					t.Fatal(err)
				}
			}
			if got, bound := must(s.Lifespan(soup)), must(s.Classify(soup)).SettledBy; got != want || bound < want {
				t.Errorf("%s, soup %d: lifespan %d with the bound %d, want %d", ruleText, n, got, bound, want)
			}
		}
	}
}

func TestEveryKernelGivesTheSame(t *testing.T) {
	for _, ruleText := range []string{"B3/S23", "B36/S125", "B3/S2-i34q"} {
		want := classifierFor(t, ruleText)
		for _, name := range kernel.Names() {
			s := classifierFor(t, ruleText)
			s.splitter = newSplitter(newBoard(must(kernel.NewNamed(name, s.rule))))
			for n := range 100 {
				soup := pattern.Soup(fmt.Sprint("kernel", n))
				if got, want := fmt.Sprint(must(s.Classify(soup))), fmt.Sprint(must(want.Classify(soup))); got != want {
					t.Fatalf("%s on %s, soup %d:\ngot  %s\nwant %s", ruleText, name, n, got, want)
				}
			}
		}
	}
}

func TestWhatNeverSettlesIsNamed(t *testing.T) {
	for _, c := range []struct{ rule, picture, code string }{
		{"B3/S23", "ooo.o\no....\n...oo\n.oo.o\no.o.o", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"},
		{"B36/S23", "..ooo\n.o..o\no...o\no..o.\nooo..", "zz_REPLICATOR"},
		{"B12345678/S012345678", "o", "zz_QUADRATIC"},
		{"B2/S", "oo.o\n.o.o\no..o", "zz_"},
		{"B34/S34", "oo.ooo.o\n.ooo.oo.\no..ooo.o\n.oo.o.oo\nooo.o..o", "zz_"},
	} {
		got := must(classifierFor(t, c.rule).Classify(pattern.FromCells(maps.Keys(lifetest.Picture(c.picture)))))
		if got.Settles || !strings.HasPrefix(got.Objects[len(got.Objects)-1], c.code) {
			t.Errorf("%s: got %s, want %s", c.rule, tally(got.Objects), c.code)
		}
	}
}

func TestPublishedSoups(t *testing.T) {
	reader := csv.NewReader(strings.NewReader(string(must(os.ReadFile(lifetest.Data(t, "known/soups.tsv"))))))
	reader.Comma = '\t'
	s := classifierFor(t, "B3/S23")
	for _, row := range must(reader.ReadAll())[1:] {
		name, lifespan, objects := row[0], row[2], row[4]
		picture := strings.NewReplacer("b", ".", "$", "\n", "!", "").Replace(row[5])
		soup := pattern.FromCells(maps.Keys(lifetest.Picture(picture)))
		if got := tally(must(s.Classify(soup)).Objects); got != objects {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, objects)
		}
		if got := must(s.Lifespan(soup)); lifespan != "" && strconv.FormatInt(got, 10) != lifespan {
			t.Errorf("%s: lifespan %d, want %s", name, got, lifespan)
		}
	}
}
