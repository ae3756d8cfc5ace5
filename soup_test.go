package life_test

import (
	"os"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

func symmetricSoup(t *testing.T, symmetry, id string) life.Pattern {
	t.Helper()
	p, err := life.SoupOptions{Symmetry: symmetry}.Soup(t.Context(), id)
	if err != nil {
		t.Fatal(err)
	}
	return life.Pattern(pattern.Pattern(p).AtOrigin())
}

func TestSymmetricSoupsAreApgsearchs(t *testing.T) {
	table, err := os.ReadFile(lifetest.Data(t, "known/soups-symmetric.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		if !symmetricSoup(t, row[1], row[0]).Equal(builtIn(t, row[2])) {
			t.Errorf("%s in %s differs", row[0], row[1])
		}
	}
}

// The digit after C or D is the number of orientations in which a soup looks the same.
func TestSoupsHaveTheSymmetryOfTheirName(t *testing.T) {
	for _, symmetry := range life.SoupSymmetries() {
		want := 1
		if symmetry[0] == 'C' || symmetry[0] == 'D' {
			want = int(symmetry[1] - '0')
		}
		if symmetry == "1x256" {
			want = 2 // A row is its own mirror image.
		}
		p, same := symmetricSoup(t, strings.ToLower(symmetry), "any"), 0
		for orientation := range 8 {
			if pattern.Pattern(oriented(p, orientation)).AtOrigin().Equal(pattern.Pattern(p)) {
				same++
			}
		}
		if same != want {
			t.Errorf("%s looks the same in %d orientations", symmetry, same)
		}
	}
}

func TestC2_2IsTransposedUnlessItsIDIsOfTheFirstKind(t *testing.T) {
	for id, square := range map[string]life.Pattern{"l_a": life.Soup("l_a"), "k_a": life.Soup("k_a").Turn(1).FlipX()} {
		if !symmetricSoup(t, "C2_2", id).Equal(square.Union(square.Turn(2).Move(-1, 0)).Move(16, 15)) {
			t.Errorf("%s differs", id)
		}
	}
}

func TestSoupOptionsThatDoNotFitAreRefused(t *testing.T) {
	for _, o := range []life.SoupOptions{{Symmetry: "D3"}, {Symmetry: "D8_1", Width: 8, Height: 8, Density: 0.5}} {
		if _, err := o.Soup(t.Context(), "a"); err == nil {
			t.Errorf("%+v gives no error", o)
		}
	}
}
