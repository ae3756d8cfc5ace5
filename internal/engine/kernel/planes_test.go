package kernel_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

// randomStates fills a window. Half of the windows lack the highest state, which in History is the wall.
func randomStates(random *rand.Rand, r rule.Rule) lifetest.States {
	s := lifetest.States{}
	states := max(1, r.States()-1-random.IntN(2))
	for y, row := range randomWindow(random) {
		for x := range kernel.WindowSize {
			if row>>x&1 != 0 {
				s[geom.Cell{X: int64(x), Y: int64(y)}] = 1 + random.IntN(2)*random.IntN(states)
			}
		}
	}
	return s
}

// planesOf returns the cells of a window that are at least margin cells from its edge.
func planesOf(s lifetest.States, r rule.Rule, margin int) []kernel.Window {
	planes := make([]kernel.Window, r.Planes())
	kept := geom.NewBox(0, 0, kernel.WindowSize, kernel.WindowSize).Grow(int64(-margin))
	for cell, state := range s {
		for i := range planes {
			if kept.Contains(cell.Box()) {
				planes[i][cell.Y] |= uint64(r.Bits(state)>>i&1) << cell.X
			}
		}
	}
	return planes
}

func TestStepPlanes(t *testing.T) {
	random := lifetest.Seeded(1)
	for range 60 {
		r := lifetest.RandomFamily(random, lifetest.RandomRule(random))
		start := randomStates(random, r)
		from, generations := random.IntN(2), random.IntN(kernel.LeafGenerations+1)
		want := planesOf(start.Advance(r, from, generations), r, generations)
		for _, name := range kernel.Names() {
			s, err := kernel.NewNamed(name, r)
			if err != nil {
				t.Fatal(err)
			}
			for _, s := range []*kernel.Stepper{s, s, s.Clone()} {
				got := planesOf(start, r, 0)
				s.StepPlanes(got, from == 1, generations)
				for i := range got {
					dropMargin(&got[i], generations)
				}
				if !slices.Equal(got, want) {
					t.Fatalf("%s: %v, %d generations from %d:\n got %x\nwant %x", name, r, generations, from, got, want)
				}
			}
		}
	}
}

func dropMargin(w *kernel.Window, margin int) {
	for y := range w {
		w[y] &= ^uint64(0) << (2 * margin) >> margin
	}
	clear(w[:margin])
	clear(w[len(w)-margin:])
}
