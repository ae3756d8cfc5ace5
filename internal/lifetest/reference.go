// Package lifetest holds what tests compare against: the plain reference
// engine, the suite that every engine passes, and the functions that run bgolly.
package lifetest

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"strings"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// World is a set of live cells.
type World map[geom.Cell]bool

// Step returns the next generation on the rule's grid.
func (w World) Step(r rule.Rule) World {
	if r.Grid().Bounded() {
		return w.stepOnGrid(r)
	}
	neighborhoods := map[geom.Cell]int{}
	for cell := range w {
		for i := range int64(9) {
			neighborhoods[geom.Cell{X: cell.X + 1 - i%3, Y: cell.Y + 1 - i/3}] |= rule.NW >> i
		}
	}
	next := World{}
	for cell, neighborhood := range neighborhoods {
		if r.Next(neighborhood) {
			next[cell] = true
		}
	}
	return next
}

// Advance returns the world so many generations later.
func (w World) Advance(r rule.Rule, generations int) World {
	for range generations {
		w = w.Step(r)
	}
	return w
}

// Pattern returns the same cells as a tree.
func (w World) Pattern() pattern.Pattern { return pattern.FromCells(maps.Keys(w)) }

// WorldOf returns the live cells of a small pattern.
func WorldOf(p pattern.Pattern) World {
	w := World{}
	for cell := range p.Cells() {
		w[cell] = true
	}
	return w
}

// Picture returns the world drawn by rows of '.' and 'o', separated by white space.
func Picture(rows string) World {
	w := World{}
	for y, row := range strings.Fields(rows) {
		for x, c := range row {
			if c != '.' {
				w[geom.Cell{X: int64(x), Y: int64(y)}] = true
			}
		}
	}
	return w
}

// Soup returns a rectangle whose cells each live with the given chance.
func Soup(random *rand.Rand, x, y, width, height int64, density float64) World {
	w := World{}
	for i := range width * height {
		if random.Float64() < density {
			w[geom.Cell{X: x + i%width, Y: y + i/width}] = true
		}
	}
	return w
}

// Seeded returns a generator that always gives the same numbers.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// RandomRule returns B3/S23, another birth/survival rule, an isotropic rule or any table without
// B0, so that each of the kernel's methods is tested.
func RandomRule(random *rand.Rand) rule.Rule {
	counts := random.Uint32() &^ 1
	switch random.IntN(4) {
	case 0:
		return rule.Rule{}
	case 3:
		return IsotropicRule(random, 1.0/3)
	case 1:
		return rule.New(func(n int) bool {
			return counts>>(bits.OnesCount(uint(n&^rule.Center))+9*(n/rule.Center&1))&1 != 0
		})
	default:
		return rule.New(func(n int) bool { return n != 0 && random.IntN(3) == 0 })
	}
}

// IsotropicRule returns a random rule without B0 that treats all turns and flips of a
// neighborhood alike. About the given share of the shapes give life.
func IsotropicRule(random *rand.Rand, share float64) rule.Rule {
	var lives [rule.Neighborhoods]bool
	for n := 1; n < len(lives); n++ {
		lives[n] = random.Float64() < share
		for symmetry := range pattern.Symmetries {
			image := 0
			for i := range int64(9) {
				if n&rule.NeighborBit(i%3-1, i/3-1) != 0 {
					image |= rule.NeighborBit(symmetry.Apply(i%3-1, i/3-1))
				}
			}
			if image < n {
				lives[n] = lives[image]
			}
		}
	}
	return rule.New(func(n int) bool { return lives[n] })
}
