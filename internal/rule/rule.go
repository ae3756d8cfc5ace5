// Package rule says what becomes of a cell, given its neighbors, and which
// cells are neighbors at the edge of a bounded grid.
//
// A rule is a table, which says for each of the 512 neighborhoods whether its center
// lives next, a [Family], which may give cells further states, and a grid.
// It keeps nothing of how it was spelled.
// [Parse] takes any spelling, and [Rule.String] finds the canonical one from
// the table, so equal rules print alike.
package rule

import (
	"errors"
	"math/bits"
)

// ErrUnsupported marks a rule that is well formed but that no engine runs.
var ErrUnsupported = errors.New("unsupported rule")

// A neighborhood is the nine cells of a 3×3 square as bits, in reading order
// from the highest.
const (
	SE = 1 << iota
	S
	SW
	E
	Center
	W
	NE
	N
	NW

	// Neighborhoods is how many there are.
	Neighborhoods
)

// NeighborBit returns the bit of a neighborhood for the cell at (dx, dy) from its center.
func NeighborBit(dx, dy int64) int { return NW >> (3*(dy+1) + dx + 1) }

// The sets of neighbors that a birth/survival rule can count.
const (
	vonNeumann = N | W | E | S
	hexagonal  = vonNeumann | NW | SE
	moore      = hexagonal | NE | SW
)

// Rule is a rule on the plane or on a bounded grid.
// Rules compare with ==, and the zero Rule is B3/S23 on the plane.
type Rule struct {
	unlikeLife [Neighborhoods / 64]uint64 // the neighborhoods where it differs from B3/S23
	grid       Grid
	family     Family
	dying      uint8 // in Generations, the states beyond 0 and 1
}

// New returns the two-state rule on the plane that has the given table.
func New(next func(neighborhood int) bool) Rule { return Rule{}.WithTable(next) }

// WithTable returns the two-state rule on r's grid that has the given table.
func (r Rule) WithTable(next func(neighborhood int) bool) Rule {
	r = Rule{grid: r.grid}
	for n := range Neighborhoods {
		if next(n) != lifeNext(n) {
			r.unlikeLife[n/64] |= 1 << (n % 64)
		}
	}
	return r
}

func neighbors(neighborhood int) int { return bits.OnesCount(uint(neighborhood &^ Center)) }

func lifeNext(neighborhood int) bool {
	n := neighbors(neighborhood)
	return n == 3 || n == 2 && neighborhood&Center != 0
}

// Next is the table: it reports whether the center of a neighborhood of live cells lives
// in the next generation. That is the whole rule only if it is [Rule.Plain].
func (r Rule) Next(neighborhood int) bool {
	return lifeNext(neighborhood) != (r.unlikeLife[neighborhood/64]>>(neighborhood%64)&1 != 0)
}

// IsLife reports whether the rule is B3/S23 with two states, whatever the grid.
func (r Rule) IsLife() bool { return r.unlikeLife == Rule{}.unlikeLife && r.family == TwoStates }

// Totalistic returns the neighbor counts that give birth and survival, as
// bits, if the count of all eight neighbors is all that matters.
func (r Rule) Totalistic() (birth, survival uint16, ok bool) {
	if r.IsLife() {
		return 1 << 3, 1<<2 | 1<<3, true
	}
	return r.counts(moore)
}

// counts is Totalistic for a rule that counts only the given set of neighbors.
func (r Rule) counts(counted int) (birth, survival uint16, ok bool) {
	var lives, dies [2]uint16
	for n := range Neighborhoods {
		if r.Next(n) {
			lives[n/Center&1] |= 1 << neighbors(n&counted)
		} else {
			dies[n/Center&1] |= 1 << neighbors(n&counted)
		}
	}
	return lives[0], lives[1], lives[0]&dies[0] == 0 && lives[1]&dies[1] == 0
}

// Neighbors returns the cells of a neighborhood that count as neighbors: four in von
// Neumann's neighborhood, six in the hexagonal one, and otherwise eight.
func (r Rule) Neighbors() int {
	if _, _, ok := r.Totalistic(); ok {
		return moore
	}
	for _, neighbors := range []int{vonNeumann, hexagonal} {
		enough := true // whether these cells alone decide the next state
		for n := range Neighborhoods {
			enough = enough && r.Next(n) == r.Next(n&(neighbors|Center))
		}
		if enough {
			return neighbors
		}
	}
	return moore
}

// Grid returns the surface that the rule runs on.
func (r Rule) Grid() Grid { return r.grid }

// OnPlane returns the same rule without a bounded grid.
func (r Rule) OnPlane() Rule {
	r.grid = Grid{}
	return r
}
