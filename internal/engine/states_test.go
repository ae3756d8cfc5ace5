package engine

import (
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func TestStatesOnBoundedGridsMatchReference(t *testing.T) {
	random := lifetest.Seeded(1)
	for range 120 {
		r := lifetest.RandomFamily(random, lifetest.RandomRuleOnGrid(random))
		states, generation := lifetest.GridSoup(random, r.Grid()).RandomStates(random, r), random.IntN(2)
		runner := start(t, states.Pattern(r).WithGeneration(big.NewInt(int64(generation))), Options{Kind: Kind(random.IntN(len(engines)))})
		for range 2 {
			n := random.IntN(12)
			states = states.Advance(r, generation, n)
			generation += n
			if err := runner.Advance(t.Context(), big.NewInt(int64(n))); err != nil || !runner.Pattern().Equal(states.Pattern(r)) {
				t.Fatalf("%v at generation %v: %v cells, want %d (%v)", r, generation, runner.Pattern().Occupied().Population(), len(states), err)
			}
		}
	}
}

// The long advance skips cycles, which must keep the marks and the parity.
func TestCyclesOfStatesAreSkipped(t *testing.T) {
	const generations = 6001
	random := lifetest.Seeded(2)
	for range 12 {
		r := lifetest.RandomFamily(random, must(rule.Parse(lifetest.RandomRule(random).String()+":T4,5")))
		states, first := lifetest.GridSoup(random, r.Grid()).RandomStates(random, r), random.IntN(2)
		got := later(t, states.Pattern(r).WithGeneration(big.NewInt(int64(first))), big.NewInt(generations), Options{})
		if !got.Equal(states.Advance(r, first, generations).Pattern(r)) {
			t.Errorf("%v: the states differ from the reference", r)
		}
	}
}

// Each ship goes from the tiles to the plane and back, at an odd generation too. A torus
// gives the cells of the plane, wrapped, for as long as the ship does not meet its own trail.
func TestStatesCrossEdgeFreeStretches(t *testing.T) {
	const side, generations = 20_001, 17_001
	drift := rule.New(func(n int) bool { return n&rule.NE != 0 }) // Every cell moves one place south-west.
	strobingDrift := rule.New(func(n int) bool { return n&rule.NE == 0 })
	for _, text := range []string{drift.String() + "/5", drift.String() + "History", strobingDrift.String()} {
		p := lifetest.Picture("o").Pattern().WithRule(must(rule.Parse(text))).WithGeneration(big.NewInt(1))
		torus := p.WithRule(must(rule.Parse(text + ":T20001")))
		want := later(t, p, big.NewInt(generations), Options{})
		beyond := want.Move(big.NewInt(side), big.NewInt(-side)).Clip(torus.GridRect())
		want = want.Clip(torus.GridRect()).Combine(pattern.Union, beyond)
		for _, kind := range kinds {
			if got := later(t, torus, big.NewInt(generations), Options{Kind: kind}); got.Mass() != 1 || !got.Equal(want) {
				t.Errorf("%s on engine %v: the cells are in %v, want %v", text, kind, got.StateBounds(), want.StateBounds())
			}
		}
	}
}

func TestEditsOfStates(t *testing.T) {
	random := lifetest.Seeded(3)
	for range 30 {
		r := lifetest.RandomFamily(random, must(rule.Parse([]string{"B3/S23", "B3/S23:T70,60"}[random.IntN(2)])))
		states, generation := lifetest.States{}, 0
		runner := start(t, states.Pattern(r), Options{Kind: Kind(random.IntN(len(engines)))})
		var scanner pattern.Scanner
		for range 5 {
			for range 30 {
				cell, state := geom.Cell{X: random.Int64N(10) - 5, Y: random.Int64N(10) - 5}, max(0, random.IntN(r.States()+1)-1)
				state = []int{state, 1}[random.IntN(2)]
				states[cell] = state
				if err := runner.Set(cell.X, cell.Y, state); err != nil {
					t.Fatal(err)
				}
			}
			n := random.IntN(10)
			states = states.Advance(r, generation, n)
			generation += n
			var cells [70 * 60]byte
			if err := runner.Advance(t.Context(), big.NewInt(int64(n))); err != nil || scanner.CopyStates(cells[:], runner, r, -35, -30, 70, 60) != nil {
				t.Fatal(r, err)
			}
			for i, state := range cells {
				cell := geom.Cell{X: int64(i%70 - 35), Y: int64(i/70 - 30)}
				if int(state) != states[cell] || i%50 == 0 && scanner.State(runner, r, cell.X, cell.Y) != states[cell] {
					t.Fatalf("%v on engine %v: %v has state %d at generation %d, want %d", r, runner.Kind(), cell, state, generation, states[cell])
				}
			}
		}
	}
}

// The choice of engine samples the live leaves, of which there may be none.
func TestMarksWithoutLiveCells(t *testing.T) {
	marks := soup("marks", 800).WithRule(must(rule.Parse("23/3/9"))).Painted(2)
	for _, kind := range kinds {
		if !later(t, marks, big.NewInt(6), Options{Kind: kind}).Equal(soup("marks", 800).WithRule(marks.Rule()).Painted(8)) {
			t.Errorf("engine %v: the marks have not aged", kind)
		}
		if !later(t, marks, power(10, 30), Options{Kind: kind}).Empty() {
			t.Errorf("engine %v: some marks are left", kind)
		}
	}
}

func TestStatesOnThreadsAndUnderACap(t *testing.T) {
	for _, text := range []string{"345/2/4", "345/2/200", "LifeHistory", "B017/S1"} {
		p, n := soup("threads", 700).WithRule(must(rule.Parse(text))), big.NewInt(45)
		want := later(t, p, n, Options{Kind: Tile, Threads: 1})
		if !later(t, p, n, Options{Kind: Tile, Threads: 4}).Equal(want) {
			t.Errorf("%s: threads change the cells", text)
		}
		// The cap holds the tiles of one plane, but not of three.
		memory := budget.New(800 << 10)
		runner := start(t, p, Options{Kind: Tile, Budget: memory})
		if err := runner.Advance(t.Context(), n); (err != nil) != (p.Rule().Planes() > 1) {
			t.Errorf("%s: with %d planes the error is %v", text, p.Rule().Planes(), err)
		}
		if !runner.Pattern().Equal(later(t, p, runner.Generation(), Options{Kind: Tile})) {
			t.Errorf("%s: generation %v is not whole", text, runner.Generation())
		}
		if runner.Close(); memory.Used() != 0 {
			t.Errorf("%s: %d bytes stay reserved", text, memory.Used())
		}
	}
}
