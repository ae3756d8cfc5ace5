package engine

import (
	"context"
	"errors"
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func onGrid(p pattern.Pattern, grid string) pattern.Pattern {
	return p.WithRule(must(rule.Parse("B3/S23:" + grid)))
}

// Checkpoints and progress need the generations that an edge-free stretch has made so far.
func TestCanceledEdgeFreeStretchKeepsItsGenerations(t *testing.T) {
	p := soup("edge-free", 600)
	for _, kind := range []Kind{Tile, Hash} {
		r := start(t, onGrid(p, "T2000000"), Options{Kind: kind})
		for range 2 {
			before := r.Generation()
			err := r.Advance(lifetest.CancelAfter(t.Context(), 30), big.NewInt(100_000))
			if !errors.Is(err, context.Canceled) || r.Generation().Cmp(before) <= 0 || r.Kind() != kind {
				t.Fatalf("engine %v went from generation %v to %v: %v", r.Kind(), before, r.Generation(), err)
			}
			checkWhole(t, r, p)
		}
	}
}

func TestEdgeFreeStretchHoldsMoreThanTilesCould(t *testing.T) {
	n, o := power(10, 9), Options{Budget: budget.New(8 << 20)}
	if !later(t, onGrid(gun, "P2000000000"), n, o).Equal(later(t, gun, n, o)) {
		t.Error("walls that are never reached change the cells")
	}
}

// Nothing is faster than this rule, in which every cell moves one place south-east.
func TestEdgeFreeStretchEndsBeforeTheEdge(t *testing.T) {
	const side = 20_001
	random := lifetest.Seeded(1)
	drift := rule.New(func(n int) bool { return n&rule.NW != 0 })
	for _, kind := range kinds {
		at := geom.Cell{X: random.Int64N(100), Y: random.Int64N(100)}
		r := start(t, lifetest.World{at: true}.Pattern().WithRule(must(rule.Parse(drift.String()+":T20001"))), Options{Kind: kind})
		for range 12 {
			n := random.Int64N(side / 2)
			at = geom.Cell{X: (at.X+n+side/2)%side - side/2, Y: (at.Y+n+side/2)%side - side/2}
			if err := r.Advance(t.Context(), big.NewInt(n)); err != nil || !r.Pattern().Equal(lifetest.World{at: true}.Pattern()) {
				t.Fatalf("generation %v is %v, want %v (%v)", r.Generation(), r.Pattern().Bounds(), at, err)
			}
		}
	}
}

// The lone cell dies at once, which leaves the glider far from where the tube's cells began.
func TestReturnToTilesFarAlongATube(t *testing.T) {
	far, n := geom.Pow2(60), big.NewInt(50_000)
	near := onGrid(glider, "P0,20000")
	p := near.Move(far, nil).Combine(pattern.Union, lifetest.Picture("o").Pattern())
	if !later(t, p, n, Options{}).Equal(later(t, near, n, Options{}).Move(far, nil)) {
		t.Error("the glider meets the wall in another place")
	}
}

func TestSettledGridsReachAnyGeneration(t *testing.T) {
	for _, grid := range []string{"T10", "P100000", "T0,100000"} {
		for _, p := range []pattern.Pattern{{}, blinker} {
			if !later(t, onGrid(p, grid), power(10, 40), Options{}).Equal(p) {
				t.Errorf("%s: %v cells have changed", grid, p.Population())
			}
		}
	}
}
