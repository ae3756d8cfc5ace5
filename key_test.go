package life_test

import (
	"math/big"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

func TestKeysAreEqualWhenPatternsAre(t *testing.T) {
	random := lifetest.Seeded(3)
	patterns := []life.Pattern{{}}
	for range 30 {
		p := life.Pattern(scatter(random, 1+random.Int64N(70), 1+random.IntN(4)).Pattern())
		realigned := life.Pattern(lifetest.WorldOf(pattern.Pattern(p.Move(5, 9))).Pattern()).Move(-5, -9)
		patterns = append(patterns, p, realigned, p.Move(1, 0), p.Difference(p), p.MoveBig(nil, new(big.Int).Lsh(big.NewInt(1), 64)))
	}
	for _, p := range patterns {
		for _, q := range patterns[:40] {
			if (p.Key() == q.Key()) != p.Equal(q) {
				t.Fatalf("the keys of %v and %v are wrong", p.Bounds(), q.Bounds())
			}
		}
	}
}

// There are 1, 2, 5, 22 and 94 shapes of one to five cells that touch, up to turning and
// flipping. They are the polyplets, OEIS A030222.
func TestCanonicalFormsCountThePolyplets(t *testing.T) {
	cell := builtIn(t, "[[1]]")
	shapes := map[life.Key]life.Pattern{cell.Key(): cell}
	for _, want := range []int{2, 5, 22, 94} {
		larger := map[life.Key]life.Pattern{}
		for _, shape := range shapes {
			for c := range pattern.Pattern(shape).Cells() {
				for i := range int64(9) {
					if x, y := c.X+i%3-1, c.Y+i/3-1; !shape.Alive(x, y) {
						grown := shape.Union(cell.Move(x, y)).Canonical()
						larger[grown.Key()] = grown
					}
				}
			}
		}
		shapes = larger
		if len(shapes) != want {
			t.Fatalf("%d shapes, want %d", len(shapes), want)
		}
	}
}

func TestCanonicalKeepsApartWhatTheRuleDoes(t *testing.T) {
	hexagonal, err := life.ParseRule("B2/S34H")
	if err != nil {
		t.Fatal(err)
	}
	p := builtIn(t, "[[1,0],[0,1]]").WithRule(hexagonal)
	if p.Canonical().Equal(p.FlipX().Canonical()) || !p.Canonical().Equal(p.Turn(2).Canonical()) {
		t.Error("only one diagonal joins neighbors on a hexagonal grid")
	}
}
