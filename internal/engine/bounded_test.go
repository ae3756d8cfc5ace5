package engine

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func TestBoundedGridsMatchReference(t *testing.T) {
	random := lifetest.Seeded(1)
	for range 150 {
		r := lifetest.RandomRuleOnGrid(random)
		world := lifetest.GridSoup(random, r.Grid())
		runner := start(t, world.Pattern().WithRule(r), Options{Kind: Kind(random.IntN(len(engines)))})
		for range 2 {
			n := random.Int64N(12)
			world = world.Advance(r, int(n))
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
