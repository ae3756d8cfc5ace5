package tile

import (
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
)

func TestRecorderAgreesWithTheObserver(t *testing.T) {
	for seed := range uint64(24) {
		random := lifetest.Seeded(seed)
		r, soups, generations := lifetest.RandomRule(random), 2, int64(6*sweepEvery)
		if seed == 0 {
			soups, generations = minPoolWork/MaxStride, 20 // enough for several threads
		}
		var cells []geom.Cell
		for i := range int64(soups) {
			cells = append(cells, cellsOf(lifetest.Soup(random, i%32*131-99, i/32*113-random.Int64N(50), 12, 12, 0.4))...)
		}
		slices.SortFunc(cells, geom.Cell.Compare)
		recorder, o := NewRecorder(observing(t, r, cells), 3), observing(t, r, cells)
		box := boxOf(cells)
		for recorder.Generation < generations {
			most, stop := 1+random.IntN(MaxStride), recorder.Population+random.Int64N(5)
			got, err := recorder.Round(most, stop)
			if err != nil {
				t.Fatal(err)
			}
			var want []int64
			for len(want) < most && !slices.Contains(want, stop) {
				box = o.Extend(box)
				if err := o.Step(); err != nil {
					t.Fatal(err)
				}
				want = append(want, o.Population)
			}
			if !slices.Equal(got, want) || recorder.Generation != o.Generation || recorder.Flips != o.Flips || recorder.Box != box {
				t.Fatalf("seed %d, generation %d: got %v, %d flips, %v; want %v, %d, %v", seed, o.Generation, got, recorder.Flips, recorder.Box, want, o.Flips, box)
			}
		}
		if !slices.Equal(recorder.Cells(), o.Cells()) {
			t.Errorf("seed %d: wrong cells", seed)
		}
	}
}
