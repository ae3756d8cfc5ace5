package hashlife

import (
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func TestStatesAndParityFollowTheReference(t *testing.T) {
	random := lifetest.Seeded(19)
	for range 40 {
		r := lifetest.RandomFamily(random, rule.Rule{})
		states := lifetest.Soup(random, -20, -20, 24, 24, 0.4).RandomStates(random, r)
		generation := random.IntN(2)
		e := loaded(t, states.Pattern(r).WithGeneration(big.NewInt(int64(generation))), 1, ample)
		for range 6 {
			step := random.IntN(3) * random.IntN(3)
			states = states.Advance(r, generation, 1<<step)
			generation += 1 << step
			want := states.Pattern(r)
			if !jump(t, e, step).Equal(want) || e.Population().Cmp(want.Population()) != 0 {
				t.Fatalf("%v is wrong at generation %d, after a jump of 2^%d", r, generation, step)
			}
			if cell := (geom.Cell{X: random.Int64N(24) - 20, Y: -8}); e.Edit(cell.X, cell.Y, 1) {
				states[cell] = 1
			}
		}
	}
}

func TestStacksSurviveCollections(t *testing.T) {
	for _, text := range []string{"LifeHistory", "345/2/4", "345/2/20", "B013568/S01"} {
		r, err := rule.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		p := soup(t, 300).WithRule(r)
		want := jump(t, loaded(t, p, 1, ample), 0, 7, 7, 7, 7)
		e := loaded(t, p, 3, 1<<19+int64(want.Leaves())*1024)
		if !jump(t, e, 0, 9).Equal(want) || !e.collected {
			t.Errorf("%v: %v cells, want %v; collected: %v", r, e.Population(), want.Population(), e.collected)
		}
	}
}
