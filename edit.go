package life

import (
	"runtime"

	"github.com/boundless-life/life/internal/pattern"
)

// Alive reports whether the cell (x, y) lives. It allocates nothing.
func (p Pattern) Alive(x, y int64) bool {
	var row [1]uint64
	p.tree().ReadBlock(x, y, row[:])
	return row[0]&1 != 0
}

// CopyTo fills the first width×height bytes of buf with the rectangle whose top-left
// cell is (x, y), row by row: 1 for a live cell and 0 for a dead one. It is far quicker
// than [Pattern.Alive] for each cell. It fails if buf is too short, a side is negative,
// or the rectangle reaches beyond int64.
func (p Pattern) CopyTo(buf []byte, x, y int64, width, height int) error {
	return new(pattern.Scanner).Copy(buf, p.tree(), x, y, width, height)
}

// Alive reports whether the cell (x, y) lives in the generation reached.
func (u *Universe) Alive(x, y int64) bool {
	defer runtime.KeepAlive(u)
	return u.runner != nil && u.scanner.Alive(u.runner, x, y)
}

// CopyTo is [Pattern.CopyTo] for the generation reached. It reads the cells where the
// engine keeps them, so its time depends on the rectangle and not on the pattern.
func (u *Universe) CopyTo(buf []byte, x, y int64, width, height int) error {
	defer runtime.KeepAlive(u)
	if u.runner == nil {
		return ErrClosed
	}
	return u.scanner.Copy(buf, u.runner, x, y, width, height)
}

// Set makes the cell (x, y) live (state 1) or dead (state 0), in place. The generation's number stays,
// and so do the patterns that the universe has returned. Set fails with [ErrClosed],
// or with an [*OffGridError] for a live cell outside a bounded grid.
func (u *Universe) Set(x, y int64, alive bool) error { return u.SetState(x, y, stateOf(alive)) }

func stateOf(alive bool) int {
	if alive {
		return 1
	}
	return 0
}

// State returns the state of the cell (x, y) in the generation reached.
func (u *Universe) State(x, y int64) int {
	defer runtime.KeepAlive(u)
	if u.runner == nil {
		return 0
	}
	return u.scanner.State(u.runner, u.runner.Rule(), x, y)
}

// CopyStatesTo is [Universe.CopyTo] that gives each cell's state.
func (u *Universe) CopyStatesTo(buf []byte, x, y int64, width, height int) error {
	defer runtime.KeepAlive(u)
	if u.runner == nil {
		return ErrClosed
	}
	return u.scanner.CopyStates(buf, u.runner, u.runner.Rule(), x, y, width, height)
}

// SetState is [Universe.Set] for any state. It also fails if the rule lacks that state.
func (u *Universe) SetState(x, y int64, state int) error {
	defer runtime.KeepAlive(u)
	if u.runner == nil {
		return ErrClosed
	}
	if err := u.runner.Rule().CheckState(state); err != nil {
		return err
	}
	if u.State(x, y) == state {
		return nil
	}
	return u.runner.Set(x, y, state)
}
