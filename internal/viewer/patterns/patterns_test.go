package patterns

import (
	"math/big"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

func TestSharedNodesCountOnce(t *testing.T) {
	soup := life.Pattern(lifetest.Soup(lifetest.Seeded(2), 0, 0, 512, 512, 0.02).Pattern())
	edited := soup.Xor(life.Pattern(lifetest.Picture("oo oo").Pattern()))
	var f Footprint
	f.Add(soup)
	alone := f.Bytes()
	f.Add(edited)
	if added := f.Bytes() - alone; added == 0 || added > alone/20 {
		t.Errorf("a small edit adds %d bytes to %d", added, alone)
	}
	f.Remove(soup, edited)
	if f.Bytes() != 0 || len(f.references) != 0 {
		t.Errorf("%d bytes in %d nodes are left", f.Bytes(), len(f.references))
	}
}

func TestCellReportAgreesWithTheEngine(t *testing.T) {
	random := lifetest.Seeded(2)
	for _, text := range []string{"B3/S23", "B36/S23", "B2/S34H", "B2-a/S12", "B3/S23:T8,8", "B3/S23:P8,8", "B3/S23:K8*,8"} {
		r, err := life.ParseRule(text)
		if err != nil {
			t.Fatal(err)
		}
		p := life.Pattern(lifetest.Soup(random, -4, -4, 8, 8, 0.4).Pattern()).WithRule(r)
		next, err := p.Advance(1)
		if err != nil {
			t.Fatal(err)
		}
		for i := range int64(64) {
			x, y := i%8-4, i/8-4
			got := DescribeCell(p, big.NewInt(x), big.NewInt(y))
			lives := strings.HasPrefix(got.Next, "Survives") || strings.HasPrefix(got.Next, "Is born")
			if lives != next.Alive(x, y) || strings.HasPrefix(got.State, "Alive") != p.Alive(x, y) {
				t.Errorf("%s: %+v", text, got)
			}
		}
	}
}
