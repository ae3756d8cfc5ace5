package object

import (
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
)

func TestGaugeAgreesWithTheField(t *testing.T) {
	for seed := range uint64(24) {
		random := lifetest.Seeded(seed)
		r, soups, generations := lifetest.RandomRule(random), 2, int64(tidyEvery+20)
		if seed == 0 {
			soups, generations = tilesPerThread, 20
		}
		var cells Shape
		for i := range int64(soups) {
			cells = append(cells, shapeOf(lifetest.Soup(random, i%32*131-99, i/32*113-random.Int64N(50), 12, 12, 0.4))...)
		}
		cells = Sorted(cells)
		l := newLab(t, r)
		g, err := l.NewRecorder(cells.Pattern(), 3)
		if err != nil {
			t.Fatal(err)
		}
		f, box := l.NewObserver(), cells.Box()
		f.Load(cells)
		for g.Generation < generations {
			most, stop := 1+random.IntN(MaxStride), g.Population+random.Int64N(5)
			got, err := g.Round(most, stop)
			if err != nil {
				t.Fatal(err)
			}
			var want []int64
			for len(want) < most && !slices.Contains(want, stop) {
				box = f.Extend(box)
				if err := f.Step(); err != nil {
					t.Fatal(err)
				}
				want = append(want, f.Population)
			}
			if !slices.Equal(got, want) || g.Generation != f.Generation || g.Flips != f.Flips || g.Box != box {
				t.Fatalf("seed %d, generation %d: got %v, %d flips, %v; want %v, %d, %v", seed, f.Generation, got, g.Flips, g.Box, want, f.Flips, box)
			}
		}
		if !slices.Equal(g.Shape(), f.Shape()) {
			t.Errorf("seed %d: wrong cells", seed)
		}
	}
}
