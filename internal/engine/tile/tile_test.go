package tile

import (
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func loaded(t *testing.T, p pattern.Pattern) *Engine {
	e, err := New(rule.Rule{}, 1, budget.New(1<<30))
	if err == nil {
		err = e.Load(t.Context(), p)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func advance(t *testing.T, e *Engine, n int64) {
	if made, err := e.Advance(t.Context(), n); made != n || err != nil {
		t.Fatalf("made %d of %d generations: %v", made, n, err)
	}
}

func TestGliderLeavesNoTrailAndAllocatesNothing(t *testing.T) {
	e := loaded(t, lifetest.Picture(".o. ..o ooo").Pattern())
	advance(t, e, 100_000)
	if allocations := testing.AllocsPerRun(10, func() { advance(t, e, 8000) }); allocations != 0 {
		t.Errorf("%v allocations a run", allocations)
	}
	if e.Bytes() > 32*BytesEach || e.Population() != 5 {
		t.Errorf("%d bytes for %d cells", e.Bytes(), e.Population())
	}
}

func TestAshSleeps(t *testing.T) {
	e := loaded(t, lifetest.Picture("ooo....oo .......oo").Pattern())
	if advance(t, e, 1<<60); e.Awake() != 0 || e.Population() != 7 {
		t.Errorf("%d tiles awake, with %d cells", e.Awake(), e.Population())
	}
}

// The same engine is loaded again and again, and edited while its tiles sleep.
func TestEditsWake(t *testing.T) {
	random, e := lifetest.Seeded(1), loaded(t, pattern.Pattern{})
	for range 20 {
		world := lifetest.Soup(random, 44, -4, 6, 6, 0.5)
		if err := e.Load(t.Context(), world.Pattern()); err != nil {
			t.Fatal(err)
		}
		for range 4 {
			for cell, alive := range lifetest.Soup(random, 36+random.Int64N(20), random.Int64N(20)-12, 4, 4, 0.6) {
				if err := e.Set(cell.X, cell.Y, 1); err != nil {
					t.Fatal(err)
				}
				world[cell] = alive
			}
			advance(t, e, 32)
			if world = world.Advance(rule.Rule{}, 32); !e.Pattern().Equal(world.Pattern()) {
				t.Fatal("the cells differ from the reference")
			}
		}
	}
}
