package life

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"runtime"

	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Board is a rectangle of cells that is edited, stepped and read in place, as a game
// needs. Its top-left cell is (0, 0). Beyond the edges, a place on a board that wraps
// stands for the cell that it wraps to, and a place beyond a wall is always dead.
//
// Set, Alive, CopyTo and short steps allocate nothing once the cells have spread over
// the board. A board needs no closing. Make one with [NewBoard], and use it from one
// goroutine at a time.
type Board struct {
	cells         *engine.Board
	width, height int
	edges         Edges
	generation    int64
	scanner       pattern.Scanner
	failure       error // of a Set for which the system had no memory; the next Step reports it
}

const (
	// maxBoardCells keeps a full board within [DefaultMemory], and its population within an int.
	maxBoardCells = 1 << 30
	// A side counts as at least minBoardSide, since the engine's tiles overhang a thin board.
	minBoardSide = 256
)

// NewBoard returns an empty board in Conway's rule. With over 2^30 cells it fails with [ErrTooLarge].
func NewBoard(width, height int, edges Edges) (*Board, error) {
	if min(width, height) > 0 && max(width, minBoardSide) > maxBoardCells/max(height, minBoardSide) {
		return nil, fmt.Errorf("%w for a board: %d×%d is over 2^30 cells, counting a side as at least %d", ErrTooLarge, width, height, minBoardSide)
	}
	r, err := Rule{}.onBoard(int64(width), int64(height), edges)
	if err != nil {
		return nil, err
	}
	cells, err := engine.NewBoard(Pattern{}.WithRule(r).tree())
	if err != nil {
		return nil, err
	}
	b := &Board{cells: cells, width: width, height: height, edges: edges}
	// As for a Universe, each method that uses the engine's memory keeps b alive until it returns.
	runtime.AddCleanup(b, (*engine.Board).Close, cells)
	return b, nil
}

// Size returns the width and the height.
func (b *Board) Size() (width, height int) { return b.width, b.height }

// corner returns where the board's top-left cell lies on a bounded grid, which is centered on the origin.
func (b *Board) corner() geom.Cell { return geom.Cell{X: -int64(b.width / 2), Y: -int64(b.height / 2)} }

// onGrid returns the cell of the bounded grid that (x, y) stands for. ok is false beyond a wall.
func (b *Board) onGrid(x, y int) (cell geom.Cell, ok bool) {
	if x < 0 || y < 0 || x >= b.width || y >= b.height {
		if b.edges == Walls {
			return geom.Cell{}, false
		}
		x = (x%b.width + b.width) % b.width
		y = (y%b.height + b.height) % b.height
	}
	return b.corner().Add(geom.Cell{X: int64(x), Y: int64(y)}), true
}

// Alive reports whether the cell (x, y) lives.
func (b *Board) Alive(x, y int) bool {
	defer runtime.KeepAlive(b)
	cell, ok := b.onGrid(x, y)
	return ok && b.scanner.Alive(b.cells, cell.X, cell.Y)
}

// Set makes the cell (x, y) live (state 1) or dead (state 0). Beyond a wall it does nothing.
func (b *Board) Set(x, y int, alive bool) { b.set(x, y, stateOf(alive)) }

func (b *Board) set(x, y, state int) {
	defer runtime.KeepAlive(b)
	if cell, ok := b.onGrid(x, y); ok {
		b.failure = cmp.Or(b.failure, b.cells.Set(cell.X, cell.Y, state))
	}
}

// State returns the state of the cell (x, y).
func (b *Board) State(x, y int) int {
	defer runtime.KeepAlive(b)
	cell, ok := b.onGrid(x, y)
	if !ok {
		return 0
	}
	return b.scanner.State(b.cells, b.cells.Rule(), cell.X, cell.Y)
}

// SetState is [Board.Set] for any state. It fails if the rule lacks that state.
func (b *Board) SetState(x, y, state int) error {
	err := b.cells.Rule().CheckState(state)
	if err == nil {
		b.set(x, y, state)
	}
	return err
}

// Step makes n generations. A board that has begun to repeat itself makes any number
// at once. Step fails if n is negative, or if the system has no memory for the cells.
func (b *Board) Step(n int) error {
	defer runtime.KeepAlive(b)
	if n < 0 {
		return negativeGenerations(n)
	}
	if err := b.failure; err != nil {
		b.failure = nil
		return err
	}
	made, err := b.cells.Advance(context.Background(), int64(n))
	b.generation += made
	return err
}

// CopyTo fills the first width×height bytes of buf with the cells, row by row: 1 for a
// live cell and 0 for a dead one. It fails only if buf is too short.
func (b *Board) CopyTo(buf []byte) error {
	defer runtime.KeepAlive(b)
	return b.scanner.Copy(buf, b.cells, b.corner().X, b.corner().Y, b.width, b.height)
}

// CopyStatesTo is [Board.CopyTo] that gives each cell's state.
func (b *Board) CopyStatesTo(buf []byte) error {
	defer runtime.KeepAlive(b)
	return b.scanner.CopyStates(buf, b.cells, b.cells.Rule(), b.corner().X, b.corner().Y, b.width, b.height)
}

// Generation returns how many generations have been made since the board was last filled.
// In a rule with B0 the count may start at 1; see [Board.FillPattern].
func (b *Board) Generation() int64 { return b.generation }

// Population returns the number of live cells.
func (b *Board) Population() int {
	defer runtime.KeepAlive(b)
	return int(b.cells.Population())
}

// Rule returns the rule, with the board as its bounded grid.
func (b *Board) Rule() Rule { return Rule(b.cells.Rule()) }

// SetRule changes the rule and keeps the cells, as [Pattern.WithRule] does. It fails if r has a bounded grid other than the board.
func (b *Board) SetRule(r Rule) error {
	onBoard, err := r.onBoard(int64(b.width), int64(b.height), b.edges)
	if err != nil {
		return err
	}
	if r != onBoard && rule.Rule(r).Grid().Bounded() {
		return fmt.Errorf("the rule %v has another grid than the board, which is %v", r, b.Rule())
	}
	defer runtime.KeepAlive(b)
	return b.cells.Load(b.Pattern().WithRule(onBoard).tree())
}

// Pattern returns the cells with the board's rule and generation, so that the pattern
// runs, and is saved and drawn, as the board. Like any bounded grid it is centered on
// the origin: the board's cell (0, 0) is the pattern's (-width/2, -height/2).
func (b *Board) Pattern() Pattern {
	defer runtime.KeepAlive(b)
	return Pattern(b.cells.Pattern().WithGeneration(big.NewInt(b.generation)))
}

// Matrix returns the whole board as rows of 0 and 1. Over 2^27 entries it fails with [ErrTooLarge].
func (b *Board) Matrix() ([][]int, error) {
	p := b.Pattern().tree()
	return p.Matrix(p.GridRect())
}

// FillPattern replaces the cells by those of p, and starts again at generation 0. The
// board keeps its rule, so the zero Pattern just clears it. If that rule has B0 without
// S8, a pattern at an odd generation starts at generation 1, since its background is live.
//
// The cells are placed as by [Pattern.OnBoard]: a pattern on the plane keeps its
// coordinates, and what [Board.Pattern] returned goes back where it was. A live cell
// off the board gives an [*OffGridError].
func (b *Board) FillPattern(p Pattern) error {
	defer runtime.KeepAlive(b)
	p, err := p.OnBoard(int64(b.width), int64(b.height), b.edges)
	if err != nil {
		return err
	}
	if err := b.cells.Load(p.WithRule(b.Rule()).tree()); err != nil {
		return err
	}
	b.generation = 0
	if b.cells.Rule().Strobes() {
		b.generation = int64(p.Generation().Bit(0))
	}
	return nil
}

// FillMatrix is [Board.FillPattern] for the pattern that [FromMatrix] makes of cells.
func (b *Board) FillMatrix(cells [][]int) error {
	p, err := FromMatrix(cells)
	if err != nil {
		return err
	}
	return b.FillPattern(p)
}

// FillRandom is [Board.FillPattern] for the [RandomSoup] of the board's size.
func (b *Board) FillRandom(id string, density float64) error {
	p, err := RandomSoup(id, int64(b.width), int64(b.height), density)
	if err != nil {
		return err
	}
	return b.FillPattern(p)
}
