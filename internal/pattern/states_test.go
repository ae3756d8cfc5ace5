package pattern_test

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func scattered(random *rand.Rand, r rule.Rule) lifetest.States {
	states := lifetest.States{}
	for range 300 {
		states[geom.Cell{X: random.Int64N(50) - 20, Y: random.Int64N(50) - 40}] = 1 + random.IntN(r.States()-1)
	}
	return states
}

func TestOperationsTakeTheStatesAlong(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for _, text := range []string{"LifeHistory", "/2/3", "/2/20", "/2/256"} {
		r, err := rule.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		states, others := scattered(random, r), scattered(random, r)
		p, q := states.Pattern(r), others.Pattern(r)
		check := func(name string, got pattern.Pattern, change func(geom.Cell, int) (geom.Cell, bool)) {
			t.Helper()
			want := lifetest.States{}
			for cell, state := range states {
				if cell, kept := change(cell, state); kept {
					want[cell] = state
				}
			}
			if !maps.Equal(lifetest.StatesOf(got), want) || !got.Equal(want.Pattern(r)) {
				t.Errorf("%v: %s gives other states", r, name)
			}
		}
		check("Move", p.Move(big.NewInt(5), big.NewInt(-3)), func(c geom.Cell, _ int) (geom.Cell, bool) {
			return geom.Cell{X: c.X + 5, Y: c.Y - 3}, true
		})
		window := geom.Rect{X: big.NewInt(0), Y: big.NewInt(-40), Width: big.NewInt(7), Height: big.NewInt(50)}
		check("Clip", p.Clip(window), func(c geom.Cell, _ int) (geom.Cell, bool) { return c, c.X >= 0 && c.X < 7 })
		check("Intersection", p.Combine(pattern.Intersection, q), func(c geom.Cell, state int) (geom.Cell, bool) {
			return c, others[c] != 0 && r.Bits(others[c])&1 == r.Bits(state)&1
		})
		for state, cells := range p.States() {
			check("States", p.WithCells(cells).Painted(state), func(c geom.Cell, s int) (geom.Cell, bool) { return c, s == state })
		}
		if live := p.WithRule(r.Base()); live.Planes() != 1 || !live.Equal(p.Plane(0)) || live.Equal(p) {
			t.Errorf("%v: the base rule does not keep just the live cells", r)
		}
	}
}
