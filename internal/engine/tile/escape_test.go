package tile

import (
	"maps"
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func (g glider) world() lifetest.World {
	w := lifetest.World{}
	for _, c := range g.cells() {
		w[c] = true
	}
	return w
}

func TestGliderPhases(t *testing.T) {
	for _, g := range gliderShapes() {
		for n := range 9 {
			later := g.after(int64(n))
			if !maps.Equal(later.world(), g.world().Advance(rule.Rule{}, n)) || later.after(int64(-n)) != g {
				t.Errorf("%+v after %d is not %+v", g, n, later)
			}
		}
	}
}

// Gliders crowd each other, cross each other's paths, and are chased by faster ships and by chaos.
func TestEscapesChangeNothing(t *testing.T) {
	random, escaped := lifetest.Seeded(1), 0
	ship := lifetest.Picture("o..o. ....o o...o .oooo").Pattern()
	for range 300 {
		spread := int64(8) << random.IntN(7)
		place := func() int64 { return random.Int64N(spread) - spread/2 }
		world, usual := lifetest.Soup(random, place(), place(), random.Int64N(8), 8, 0.4), random.IntN(4)
		for range 1 + random.IntN(12) {
			heading := []int{usual, usual, random.IntN(4)}[random.IntN(3)]
			maps.Copy(world, glider{geom.Cell{X: place(), Y: place()}, uint8(heading), uint8(random.IntN(4))}.world())
		}
		p := world.Pattern()
		for range random.IntN(3) {
			p = p.Combine(pattern.Union, ship.Transform(pattern.Turn(random.IntN(4))).Move(big.NewInt(place()), big.NewInt(place())))
		}
		plain, e := loaded(t, p), loaded(t, p)
		e.LetGlidersEscape()
		for _, most := range []int64{4, 4, 20, 100, 500, 4000} {
			e.releaseGliders(0)
			n := random.Int64N(most)
			advance(t, plain, n)
			if advance(t, e, n); !e.Pattern().Equal(plain.Pattern()) || e.Population() != plain.Population() {
				t.Fatalf("%d cells with %d escaped gliders, %d without", e.Population(), e.escapedCount(), plain.Population())
			}
		}
		escaped += e.escapedCount()
	}
	if escaped < 300 {
		t.Errorf("only %d gliders escaped", escaped)
	}
}

func TestEscapedGlidersFlyAnyDistance(t *testing.T) {
	e := loaded(t, lifetest.Picture(".oo oo. .o.").Pattern())
	e.LetGlidersEscape()
	if advance(t, e, 1<<40); e.Awake() != 0 || e.escapedCount() != 6 {
		t.Fatalf("%d tiles are awake, and %d gliders have escaped", e.Awake(), e.escapedCount())
	}
	before, far := e.Pattern().Bounds(), geom.Pow2(200)
	e.Idle(far)
	after := e.Pattern()
	if grown := new(big.Int).Sub(after.Bounds().Width, before.Width); grown.Cmp(geom.Pow2(199)) != 0 || after.Mass() != 116 {
		t.Errorf("%v cells, wider by %v", after.Mass(), grown)
	}
}
