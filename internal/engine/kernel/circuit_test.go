package kernel

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func setsWithCircuit(t *testing.T) []*instructionSet {
	sets := slices.DeleteFunc(slices.Clone(instructionSets), func(set *instructionSet) bool { return !set.available || set.circuit == nil })
	if len(sets) == 0 || runtime.GOOS == "windows" {
		t.Skip("no kernel here has a circuit")
	}
	return sets
}

// The window holds all neighborhoods, in squares of 3×3 cells.
func TestCircuitOnEveryNeighborhood(t *testing.T) {
	random := lifetest.Seeded(1)
	rules := []rule.Rule{
		rule.New(func(int) bool { return false }),
		rule.New(func(n int) bool { return n&rule.Center != 0 }),
	}
	for i := range 100 {
		rules = append(rules, lifetest.IsotropicRule(random, float64(i)/100))
	}
	for _, name := range []string{"B36/S23", "B2/S34H", "B2/S013V"} {
		r, _ := rule.Parse(name)
		rules = append(rules, r)
	}
	for _, set := range setsWithCircuit(t) {
		for _, r := range rules {
			s := set.stepper(r)
			if s.count(circuitAfter); s.code == nil && !s.registers && !r.IsLife() {
				t.Fatalf("%s: %v has no circuit", set.name, r)
			}
			checkEveryNeighborhood(t, s.Clone(), r)
		}
	}
}

func checkEveryNeighborhood(t *testing.T, s *Stepper, r rule.Rule) {
	t.Helper()
	for _, center := range []int{0, rule.Center} {
		var w Window
		neighborhood := func(i int) int { return i&15 | center | i>>4<<5 }
		for i := range 256 {
			for cell := range 9 {
				w[i/16*3+cell/3] |= uint64(neighborhood(i)>>(8-cell)&1) << (i%16*3 + cell%3)
			}
		}
		s.Window(&w, 1)
		for i := range 256 {
			if got := w[i/16*3+1]>>(i%16*3+1)&1 != 0; got != r.Next(neighborhood(i)) {
				t.Fatalf("%s, %v: neighborhood %09b gives %v", s.set.name, r, neighborhood(i), got)
			}
		}
	}
}

// The other rules push the first out of the cache of circuits, so that only the clone holds its code.
func TestCloneKeepsItsCircuit(t *testing.T) {
	random := lifetest.Seeded(1)
	for _, set := range setsWithCircuit(t) {
		r := lifetest.IsotropicRule(random, 0.5)
		s := set.stepper(r)
		s.compile()
		clone := s.Clone()
		for range 40 {
			set.stepper(lifetest.IsotropicRule(random, 0.5)).compile()
			runtime.GC()
		}
		checkEveryNeighborhood(t, clone, r)
	}
}

// The change comes in the middle of each run.
func TestChangeToACircuitKeepsTheCells(t *testing.T) {
	for _, set := range setsWithCircuit(t) {
		for _, name := range []string{"B2-a/S12", "B01e2/S1c2", "B2-a/S12/C5", "B3/S2-i34qHistory"} {
			r, err := rule.Parse(name)
			if err != nil {
				t.Fatal(err)
			}
			s, plain := set.stepper(r), portable.stepper(r)
			random := lifetest.Seeded(1)
			for i := range circuitAfter / 4 {
				got := freshPlanes(random, r.Planes())
				want := slices.Clone(got)
				s.StepPlanes(got, i%2 == 1, 16)
				plain.StepPlanes(want, i%2 == 1, 16)
				if !slices.Equal(got, want) {
					t.Fatalf("%s, %v: window %d differs", set.name, r, i)
				}
			}
			if s.code == nil || s.next != nil && s.next.code == nil {
				t.Errorf("%s: %v got no circuit", set.name, r)
			}
		}
	}
}

// freshPlanes has some rows of soup in the first plane, and no marks.
func freshPlanes(random *rand.Rand, planes int) []Window {
	windows := make([]Window, planes)
	for y, end := random.IntN(WindowSize), random.IntN(WindowSize+1); y < end; y++ {
		windows[0][y] = random.Uint64()
	}
	return windows
}
