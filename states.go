package life

import (
	"context"
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// States returns how many states a cell has in r: 7 in a History rule, up to 256 in
// a Generations rule, and otherwise 2. State 0 is empty space and state 1 lives. In a History
// rule so do 3 and 5.
func (r Rule) States() int { return rule.Rule(r).States() }

// FromStates returns the pattern in rule r whose cell (x, y) is in the state cells[y][x].
// The rows must be equally long and hold only states that r has.
func FromStates(cells [][]int, r Rule) (Pattern, error) {
	for y, row := range cells {
		if len(row) != len(cells[0]) {
			return Pattern{}, fmt.Errorf("row %d has %d cells, but row 0 has %d", y, len(row), len(cells[0]))
		}
	}
	p, err := pattern.FromStates(rule.Rule(r), func(yield func(geom.Cell, int) bool) {
		for y, row := range cells {
			for x, state := range row {
				if state != 0 && !yield(geom.Cell{X: int64(x), Y: int64(y)}, state) {
					return
				}
			}
		}
	})
	return Pattern(p), err
}

// State returns the state of the cell (x, y). It allocates nothing.
func (p Pattern) State(x, y int64) int { return p.tree().State(x, y) }

// WithState returns p with the cell (x, y) in another state. It fails if p's rule lacks that state.
func (p Pattern) WithState(x, y int64, state int) (Pattern, error) {
	if err := p.tree().Rule().CheckState(state); err != nil {
		return Pattern{}, err
	}
	return Pattern(p.tree().WithState(x, y, state)), nil
}

// InState returns a pattern whose live cells are the cells of p that are in the given state, so its
// [Pattern.Cells] lists them. It is empty for state 0, and for a state that p's rule lacks.
func (p Pattern) InState(state int) Pattern {
	return Pattern(p.tree().WithCells(p.tree().InState(state)))
}

// CountStates returns how many cells are in each state. It leaves out state 0, and the states that no
// cell is in. Of the options it uses only Memory. It fails with ctx's error or [ErrOutOfMemory].
func (p Pattern) CountStates(ctx context.Context, o Options) (map[int]*big.Int, error) {
	memory, err := newBudget(o.Memory)
	if err != nil {
		return nil, err
	}
	return p.tree().CountStates(ctx, memory)
}

// CopyStatesTo is [Pattern.CopyTo] that gives each cell's state.
func (p Pattern) CopyStatesTo(buf []byte, x, y int64, width, height int) error {
	return new(pattern.Scanner).CopyStates(buf, p.tree(), p.tree().Rule(), x, y, width, height)
}

// StateBounds is [Pattern.Bounds] for the cells in every state but 0.
func (p Pattern) StateBounds() Rect { return Rect(p.tree().StateBounds()) }

// StateMatrix is [Pattern.Matrix] for the states of the cells within [Pattern.StateBounds].
func (p Pattern) StateMatrix() ([][]int, error) {
	tree := p.tree().AtOrigin()
	matrix, err := tree.Matrix(tree.StateBounds())
	if err != nil {
		return nil, err
	}
	for cell, state := range tree.StateCells() {
		matrix[cell.Y][cell.X] = state
	}
	return matrix, nil
}
