package format

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func mustWrite(t testing.TB, p pattern.Pattern, f Format) string {
	t.Helper()
	var out strings.Builder
	if _, err := Write(t.Context(), &out, p, WriteOptions{Format: f}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// checkRoundTrip holds each format to keeping all that it can.
func checkRoundTrip(t testing.TB, p pattern.Pattern, f Format) {
	t.Helper()
	text := mustWrite(t, p, f)
	doc, err := Read(t.Context(), strings.NewReader(text), ReadOptions{KeepMarks: true})
	if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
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

// plainFormats are the writable formats but Apgcode, for which the pattern must be run.
var plainFormats = []Format{JSON, Grid, CSV, RLE, Cells, Life105, Life106, Macrocell}

func TestRoundTrips(t *testing.T) {
	random := lifetest.Seeded(1)
	for i := range 60 {
		size := func() int64 { return random.Int64N(1 << random.IntN(9)) }
		p := lifetest.Soup(random, random.Int64N(200)-100, random.Int64N(200)-100, size(), size(), random.Float64()*1.1).Pattern()
		if i%2 == 0 {
			p = p.WithRule(lifetest.RandomRule(random)).WithGeneration(geom.Pow2(i*3)).Move(big.NewInt(-1<<50), nil).
				WithName("Name: café").WithComments([]string{"Name: none", "", "  indented", "x = 1, y = 1", "#R 23/36", "XRLE Pos=1,1", "[[ ZOOM 4 ]]"})
		}
		if i%6 == 1 {
			grid, err := rule.Parse([]string{"B36/S23:T0,800", "B2-a/S12:K800*+1,801", "B2/S34H:S777"}[i%18/6])
			if err != nil {
				t.Fatal(err)
			}
			p = p.WithRule(grid)
		}
		for _, f := range plainFormats {
			checkRoundTrip(t, p, f)
		}
	}
}

func TestWrittenText(t *testing.T) {
	p := mustRead(t, "#CXRLE Pos=0,1 Gen=7\n#N Two\n#C A note\nx = 3, y = 3, rule = 23/36\n2o2$2bo!").Pattern
	for f, want := range map[Format]string{
		JSON:      "[[1,1,0],[0,0,0],[0,0,1]]\n",
		Grid:      "110\n000\n001\n",
		CSV:       "1,1,0\n0,0,0\n0,0,1\n",
		RLE:       "#CXRLE Pos=0,1 Gen=7\n#N Two\n#C A note\nx = 3, y = 3, rule = B36/S23\n2o2$2bo!\n",
		Cells:     "!Name: Two\n!A note\nOO.\n...\n..O\n",
		Life105:   "#Life 1.05\n#D Name: Two\n#D A note\n#R 23/36\n#P 0 1\n**.\n...\n..*\n",
		Life106:   "#Life 1.06\n0 1\n1 1\n2 3\n",
		Macrocell: "[M2] (Boundless Life)\n#R B36/S23\n#G 7\n#N Two\n#C A note\n**$$..*$\n4 1 0 0 0\n5 0 0 0 2\n",
	} {
		warnings, _ := WriteOptions{Format: f}.Check(p)
		if got := mustWrite(t, p, f); got != want || (warnings == nil) != strings.Contains(want, "36") {
			t.Errorf("%s: got %q with the warnings %q, want %q", f, got, warnings, want)
		}
	}
}

func TestLinesAreShort(t *testing.T) {
	p := soup(512, 64).WithComments([]string{strings.Repeat("word ", 10)})
	for f, most := range map[Format]int{RLE: rleLineLength, Life105: life105Columns} {
		for line := range strings.SplitSeq(mustWrite(t, p, f), "\n") {
			if len(line) > most {
				t.Fatalf("%s has the line %q", f, line)
			}
		}
	}
}
