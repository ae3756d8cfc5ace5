package engine

import (
	"cmp"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func randomGrid(random *rand.Rand) string {
	side := func() int { return 1 + random.IntN([]int{4, 20, 110}[random.IntN(3)]) }
	forms := []string{
		"P%[1]d,%[2]d", "P%[1]d,0", "T%[1]d,%[2]d", "T0,%[2]d", "T%[1]d,0", "T%[1]d%+[3]d,%[2]d", "T%[1]d,%[2]d%+[3]d",
		"K%[1]d*,%[2]d", "K%[1]d,%[2]d*", "K%[1]d*+1,%[2]d", "K%[1]d,%[2]d*+1", "C%[1]d,%[2]d", "S%[1]d",
	}
	return fmt.Sprintf(":"+forms[random.IntN(len(forms))], side(), side(), random.IntN(21)-10)
}

// boardSoup fills a grid, or 30 cells of an axis that has no end.
func boardSoup(random *rand.Rand, g rule.Grid) lifetest.World {
	width, height := cmp.Or(g.Width, 30), cmp.Or(g.Height, 30)
	return lifetest.Soup(random, -width/2, -height/2, width, height, 0.4)
}

// stepOnGrid looks up each cell's neighbors through Join, as far along an endless axis as reach.
func stepOnGrid(w lifetest.World, r rule.Rule, reach int64) lifetest.World {
	g, next := r.Grid(), lifetest.World{}
	width, height := cmp.Or(g.Width, reach), cmp.Or(g.Height, reach)
	for i := range width * height {
		cell, neighborhood := geom.Cell{X: i%width - width/2, Y: i/width - height/2}, 0
		for j := range int64(9) {
			if x, y, ok := g.Join(cell.X-1+j%3, cell.Y-1+j/3); ok && w[geom.Cell{X: x, Y: y}] {
				neighborhood |= rule.NW >> j
			}
		}
		if r.Next(neighborhood) {
			next[cell] = true
		}
	}
	return next
}

func TestBoundedGridsMatchReference(t *testing.T) {
	random := lifetest.Seeded(1)
	for range 150 {
		r := must(rule.Parse(lifetest.RandomRule(random).String() + randomGrid(random)))
		world := boardSoup(random, r.Grid())
		runner := start(t, world.Pattern().WithRule(r), Options{Kind: Kind(random.IntN(len(engines)))})
		for range 2 {
			n := random.Int64N(12)
			for range n {
				world = stepOnGrid(world, r, 80)
			}
			if err := runner.Advance(t.Context(), big.NewInt(n)); err != nil || !runner.Pattern().Equal(world.Pattern()) {
				t.Fatalf("%v at generation %v: %v cells, want %d (%v)", r, runner.Generation(), runner.Population(), len(world), err)
			}
		}
	}
}

// A glider crosses a torus of side s in 4s generations, over open grid and over the edges.
func TestGliderCirclesTorus(t *testing.T) {
	for _, side := range []int64{8, 101, 3000, 2_000_000_000} {
		p := glider.WithRule(must(rule.Parse(fmt.Sprintf("B3/S23:T%d", side))))
		n := new(big.Int).Mul(big.NewInt(4*side), power(10, 40))
		if one := big.NewInt(1); !later(t, p, n.Add(n, big.NewInt(4)), Options{}).Equal(p.Move(one, one)) {
			t.Errorf("side %d: the glider is out of place", side)
		}
	}
}

func TestTubeFarAlongItsAxis(t *testing.T) {
	p, far, n := glider.WithRule(must(rule.Parse("B3/S23:T0,6"))), power(10, 30), big.NewInt(9)
	near := later(t, p, n, Options{})
	if near.Empty() || !later(t, p.Move(far, nil), n, Options{}).Equal(near.Move(far, nil)) {
		t.Error("the place along a tube matters")
	}
}

func TestCellsOffTheGridAreRefused(t *testing.T) {
	if _, err := New(gun.WithRule(must(rule.Parse("B3/S23:P8,8"))), Options{}); err == nil {
		t.Error("no error")
	}
}
