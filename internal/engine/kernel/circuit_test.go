package kernel

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

// Each rule is a birth/survival rule with one shape changed, so every part of the
// circuit is tried. The window holds all neighborhoods, in squares of 3×3 cells.
func TestCircuitOnEveryShape(t *testing.T) {
	random := lifetest.Seeded(1)
	for _, s := range slices.Concat(shapes[:]...) {
		for _, neighbors := range []int{^0, ^(rule.NE | rule.SW), ^(rule.NE | rule.SW | rule.NW | rule.SE)} {
			counts, flipped := random.Uint32(), 1+random.IntN(3)
			r := rule.New(func(n int) bool {
				state := n / rule.Center & 1
				n &= neighbors &^ rule.Center
				exception := slices.Contains(s.neighborhoods, n) && flipped>>state&1 != 0
				return n|state != 0 && exception != (counts>>(bits.OnesCount(uint(n))+9*state)&1 != 0)
			})
			if gates := new(circuit).set(r); gates == math.MaxInt {
				t.Fatalf("%v has no circuit", r)
			}
			for _, set := range instructionSets {
				if set.available {
					checkEveryNeighborhood(t, set, r)
				}
			}
		}
	}
}

func checkEveryNeighborhood(t *testing.T, set *instructionSet, r rule.Rule) {
	t.Helper()
	s := set.stepper(r)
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
				t.Fatalf("%s, %v: neighborhood %09b gives %v", set.name, r, neighborhood(i), got)
			}
		}
	}
}
