package rule

import (
	"fmt"
	"math/bits"
)

// Family tells which states a rule's cells have besides 0 and 1. In every family a state is a
// live bit and a number, the mark, and the table sees only the live bits.
type Family uint8

const (
	// TwoStates has no marks.
	TwoStates Family = iota
	// Generations has cells that die slowly. A cell that does not survive goes through the
	// states from 2 up and then to 0, and cannot be born before that. Its mark is its state less 1.
	Generations
	// History records where cells have lived. The odd states are live, and the mark is half the state.
	//
	//	0  dead                 4  marked and dead; born as 3
	//	1  live; dies to 2      5  live since the start; dies to 4
	//	2  dead, but has lived  6  a wall, which never changes and kills its live neighbors
	//	3  marked and live; dies to 4
	History
)

const (
	// Wall is the one state of History that changes which cells live.
	Wall = 6
	// MaxStates is the most states that a rule has.
	MaxStates = 256
	// MaxPlanes is the most that [Rule.Planes] returns.
	MaxPlanes = 9
)

// Family returns the family.
func (r Rule) Family() Family { return r.family }

// States returns how many states a cell has.
func (r Rule) States() int {
	if r.family == History {
		return HistoryStates
	}
	return PlainStates + int(r.dying)
}

// Plain reports whether the table is the whole rule and leaves empty space empty: the rule has two states and no B0.
func (r Rule) Plain() bool { return r.family == TwoStates && !r.Next(0) }

// Planes returns how many bits a cell takes.
func (r Rule) Planes() int { return max(1, bits.Len(r.Bits(r.States()-1))) }

// Bits returns a state as it is stored: the live bit, and above it the mark.
func (r Rule) Bits(state int) uint {
	if r.family == Generations && state > 1 {
		return uint(state-1) << 1
	}
	return uint(state)
}

// State undoes [Rule.Bits].
func (r Rule) State(stored uint) int {
	if r.family == Generations && stored > 1 {
		return int(stored>>1) + 1
	}
	return int(stored)
}

// CheckState returns an error if the rule lacks the state.
func (r Rule) CheckState(state int) error {
	if state < 0 || state >= r.States() {
		return fmt.Errorf("a cell has state %d, but the rule %v has only the states 0 to %d", state, r, r.States()-1)
	}
	return nil
}

// Base returns the two-state rule with the same table and grid.
func (r Rule) Base() Rule {
	r.family, r.dying = TwoStates, 0
	return r
}

// WithHistory returns the History rule with the same table and grid. It reports false
// for Generations and for B0, which have none.
func (r Rule) WithHistory() (Rule, bool) {
	history, err := r.withMarks(HistoryStates)
	return history, err == nil
}

// Strobes reports whether the background alternates between dead and live, as it
// does with B0 and without S8. The cells then follow different tables in even and odd generations.
func (r Rule) Strobes() bool { return r.Next(0) && !r.Next(Neighborhoods-1) }

// Phase returns the plain rule that takes the live bits from an even or an odd generation to the next.
//
// With B0 a pattern's cells are those that differ from the background. If the rule
// strobes, the background is live in the odd generations, and otherwise always.
func (r Rule) Phase(odd bool) Rule {
	if !r.Next(0) {
		return r.Base()
	}
	background := 0
	if odd || !r.Strobes() {
		background = Neighborhoods - 1
	}
	return r.WithTable(func(n int) bool { return r.Next(n^background) != r.Next(background) })
}
