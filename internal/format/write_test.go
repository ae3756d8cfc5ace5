package format

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

func mustWrite(t testing.TB, p pattern.Pattern, f Format) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, p, f); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// checkRoundTrip holds each format to keeping all that it can.
func checkRoundTrip(t testing.TB, p pattern.Pattern, f Format) {
	t.Helper()
	text := mustWrite(t, p, f)
	doc := mustRead(t, text)
	q := doc.Pattern
	keeps := func(formats ...Format) bool { return slices.Contains(formats, f) }
	if !keeps(RLE, Macrocell, Life105, Life106) {
		p, q = p.AtOrigin(), q.AtOrigin()
	}
	switch {
	case doc.Format != f && f != CSV, len(doc.Warnings) > 0, doc.Checkpoint != "":
		t.Fatalf("%s came back as %+v:\n%.500s", f, doc, text)
	case !q.Equal(p):
		t.Fatalf("%s changed the cells:\n%.500s", f, text)
	case keeps(RLE, Macrocell, Life105) && q.Rule() != p.Rule():
		t.Fatalf("%s changed the rule %v to %v", f, p.Rule(), q.Rule())
	case keeps(RLE, Macrocell) && q.Generation().Cmp(p.Generation()) != 0:
		t.Fatalf("%s changed the generation %v to %v", f, p.Generation(), q.Generation())
	case keeps(RLE, Macrocell, Cells) && (q.Name() != p.Name() || !slices.Equal(q.Comments(), p.Comments())):
		t.Fatalf("%s changed %q %q to %q %q", f, p.Name(), p.Comments(), q.Name(), q.Comments())
	}
}

var engineless = []Format{JSON, Grid, CSV, RLE, Cells, Life105, Life106, Macrocell}

func TestRoundTrips(t *testing.T) {
	random := lifetest.Seeded(1)
	for i := range 60 {
		size := func() int64 { return random.Int64N(1 << random.IntN(9)) }
		p := lifetest.Soup(random, random.Int64N(200)-100, random.Int64N(200)-100, size(), size(), random.Float64()*1.1).Pattern()
		if i%2 == 0 {
			p = p.WithRule(lifetest.RandomRule(random)).WithGeneration(pattern.Side(i*3)).Move(big.NewInt(-1<<50), nil).
				WithName("Name: café").WithComments([]string{"Name: none", "", "  indented", "x = 1, y = 1", "#R 23/36", "XRLE Pos=1,1", "[[ ZOOM 4 ]]"})
		}
		for _, f := range engineless {
			checkRoundTrip(t, p, f)
		}
	}
}
