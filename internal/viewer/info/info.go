// Package info lists the facts about a pattern that "life info" prints and that
// both viewers show in their information panels.
package info

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
)

// Row is one fact, such as the population.
type Row struct{ Label, Value string }

// String returns the row as a line of text, with the values of all rows in one column.
func (r Row) String() string { return fmt.Sprintf("%-12s%s", r.Label, r.Value) }

// Rows returns p's name if it has one, its rule, generation and population, and
// the bounds of its cells in every state but 0. Numbers are printed by the given function. The
// comments are left to the caller, because each front end lays them out differently.
func Rows(p life.Pattern, number func(*big.Int) string) []Row {
	var rows []Row
	add := func(label, value string) { rows = append(rows, Row{label, value}) }
	if p.Name() != "" {
		add("Name", p.Name())
	}
	add("Rule", p.Rule().String())
	add("Generation", number(p.Generation()))
	add("Population", number(p.Population()))
	if box := p.StateBounds(); box.Width.Sign() > 0 {
		add("Size", number(box.Width)+" × "+number(box.Height))
		add("Top left", "x "+number(box.X)+", y "+number(box.Y))
	}
	return rows
}

// StateRows returns a row for each of the counts that [life.Pattern.CountStates] gave, from the lowest state.
func StateRows(counts map[int]*big.Int, number func(*big.Int) string) []Row {
	var rows []Row
	for _, state := range slices.Sorted(maps.Keys(counts)) {
		rows = append(rows, Row{fmt.Sprint("State ", state), number(counts[state])})
	}
	return rows
}
