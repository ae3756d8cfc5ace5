package tile

import (
	"maps"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func onGrid(t *testing.T, r rule.Rule, world lifetest.World) *Engine {
	memory := budget.New(1 << 30)
	e, err := New(r, 1, memory)
	if err == nil {
		err = e.Load(t.Context(), world.Pattern().WithRule(r))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if e.Close(); memory.Free() != memory.Limit() {
			t.Errorf("%d bytes stay reserved", memory.Limit()-memory.Free())
		}
	})
	return e
}

func parsed(t *testing.T, text string) rule.Rule {
	r, err := rule.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Half of the grids start with cells in one corner only, so that tiles must be made and woken across the edges.
func TestEveryWayOfRunningJoinsTheEdges(t *testing.T) {
	for seed := range uint64(120) {
		random := lifetest.Seeded(seed)
		r := lifetest.RandomRuleOnGrid(random)
		world := lifetest.GridSoup(random, r.Grid())
		if corner := GridBox(r.Grid()).Min; seed%2 == 0 {
			maps.DeleteFunc(world, func(c geom.Cell, _ bool) bool { return min(c.X-corner.X, 99)+min(c.Y-corner.Y, 99) > 12 })
		}
		world[geom.Cell{}] = true
		e := onGrid(t, r, world)
		observer, recorded := observing(t, r, nil), observing(t, r, nil)
		for _, o := range []*Observer{observer, recorded} {
			if err := o.LoadPattern(world.Pattern().WithRule(r)); err != nil {
				t.Fatal(err)
			}
		}
		recorder := NewRecorder(recorded, 1)
		for _, n := range []int{MaxStride, MaxStride, 1 + random.IntN(MaxStride)} {
			world = world.Advance(r, n)
			advance(t, e, int64(n))
			if _, err := recorder.Round(n); err != nil || observer.Advance(int64(n)) != nil {
				t.Fatal("an observer failed")
			}
			for name, got := range map[string]pattern.Pattern{"engine": e.Pattern(), "observer": observer.Pattern(), "recorder": recorder.Pattern()} {
				if !got.Equal(world.Pattern()) {
					t.Fatalf("%v: the %s has %v cells, want %d", r, name, got.Population(), len(world))
				}
			}
		}
	}
}

// The runs are long enough for tiles to sleep, and to be removed and made again.
func TestShipsCrossSleepingEdges(t *testing.T) {
	for _, grid := range []string{"T150,97", "T150+31,97", "K97*,150", "K150,96*+1", "C150,113", "S145"} {
		r := parsed(t, "B3/S23:"+grid)
		world := lifetest.Picture("..o..o.. .o...... .o...o.. .oooo...") // a spaceship that misses the corners
		e, o := onGrid(t, r, world), observing(t, r, nil)
		if err := o.LoadPattern(world.Pattern().WithRule(r)); err != nil {
			t.Fatal(err)
		}
		advance(t, e, 4000)
		if err := o.Advance(4000); err != nil || !e.Pattern().Equal(o.Pattern()) || e.Population() != 9 {
			t.Errorf("%s: strides leave %d cells, and single generations %d (%v)", grid, e.Population(), o.Population, err)
		}
	}
}

func TestEditsWakeAcrossAnEdge(t *testing.T) {
	r := parsed(t, "B3/S23:T200,200")
	world := lifetest.World{{X: 99, Y: 0}: true, {X: 99, Y: 1}: true, {X: 98, Y: 0}: true, {X: 98, Y: 1}: true}
	e := onGrid(t, r, world)
	advance(t, e, 8*sweepEvery*MaxStride)
	world[geom.Cell{X: -100, Y: 0}] = true
	if err := e.Set(-100, 0, 1); err != nil {
		t.Fatal(err)
	}
	if advance(t, e, MaxStride); !e.Pattern().Equal(world.Advance(r, MaxStride).Pattern()) {
		t.Error("the cells differ from the reference")
	}
}

func TestSingleGenerationsOnATorusAllocateNothing(t *testing.T) {
	r := parsed(t, "B3/S23:T200,200")
	e := onGrid(t, r, lifetest.GridSoup(lifetest.Seeded(1), r.Grid()))
	advance(t, e, 9)
	if allocations := testing.AllocsPerRun(100, func() { advance(t, e, 1) }); allocations != 0 {
		t.Errorf("%v allocations a generation", allocations)
	}
}
