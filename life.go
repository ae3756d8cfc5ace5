// Package life runs Conway's Game of Life on a plane with no edge, exactly, for
// any number of generations.
//
// [GetGeneration] takes a matrix and returns a later one. For more than that, a
// [Pattern] is an immutable set of cells, of any size, that can be read, written,
// combined and advanced. A [Universe] is a pattern that is being run: it can be
// canceled and edited, and reuses its work from one advance to the next. A [Board]
// is a rectangle of fixed size for a game. A [Checkpoint] keeps a long run in a
// file. docs/library.md is a guide by task.
//
// x grows to the right and y downward. Whatever can be huge is a *big.Int,
// which is copied on the way in and out, and a nil one is taken for 0.
//
// # Errors and panics
//
// Bad data gives an error and never a panic, whatever a file, a text, a matrix or
// a number holds. A nil reader, writer, context or pointer receiver is a mistake in
// the calling program, and may panic as it does in the standard library. So may
// using a Universe from two goroutines at once.
//
// Nothing here prints, exits, tunes the garbage collector or leaves a goroutine running.
//
// # Kernels
//
// The kernel is the innermost loop, which has a version for each kind of vector
// instructions. The fastest that the CPU can run is used, unless the environment
// variable LIFE_KERNEL names one: go, avx2, avx512 or neon.
package life

import (
	"fmt"
	"math/bits"

	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// GetGeneration returns what a matrix of 0 (dead) and 1 (live) becomes after so
// many generations of Conway's rules. The result is cropped to the live cells,
// also for 0 generations, and is [][]int{{}} when nothing lives. It never
// changes or keeps cells.
//
// It fails if the rows differ in length, a value is neither 0 nor 1, generations
// is negative, or the result has over 2^27 entries ([ErrTooLarge]).
func GetGeneration(cells [][]int, generations int) ([][]int, error) {
	if generations < 0 {
		return nil, negativeGenerations(generations)
	}
	if staysInOneWindow(cells, generations) {
		return inOneWindow(cells, generations)
	}
	if generations <= engine.MaxShortRun {
		return inOneShortRun(cells, generations)
	}
	p, err := FromMatrix(cells)
	if err != nil {
		return nil, err
	}
	p, err = p.Advance(int64(generations))
	if err != nil {
		return nil, err
	}
	return p.Matrix()
}

func negativeGenerations(n any) error { return fmt.Errorf("negative number of generations: %v", n) }

// staysInOneWindow reports whether the cells cannot outgrow the square that one call of the
// kernel computes. A pattern grows by at most one cell on each side in a generation.
func staysInOneWindow(cells [][]int, generations int) bool {
	if len(cells) == 0 {
		return false
	}
	margin := kernel.WindowSize - max(len(cells), len(cells[0]))
	return margin >= 0 && generations <= margin/2
}

// inOneWindow is [GetGeneration] for cells that stay in one window. It calls the
// kernel directly, since starting an engine would cost more than so small a run.
func inOneWindow(cells [][]int, generations int) ([][]int, error) {
	if err := pattern.CheckMatrix(cells); err != nil {
		return nil, err
	}
	stepper, err := kernel.Borrow(rule.Rule{})
	if err != nil {
		return nil, err
	}
	defer stepper.Return()
	var window kernel.Window
	for y, row := range cells {
		word, _ := pattern.PackRow(row)
		window[generations+y] = word << generations
	}
	stepper.Window(&window, generations)

	// Crop the result. These have a bit set for each column and each row with a live cell.
	var columns, rows uint64
	for y, row := range window {
		columns |= row
		rows |= min(row, 1) << y
	}
	if rows == 0 {
		return pattern.NewMatrix(0, 0), nil
	}
	left, top := bits.TrailingZeros64(columns), bits.TrailingZeros64(rows)
	result := pattern.NewMatrix(bits.Len64(columns)-left, bits.Len64(rows)-top)
	for y, row := range result {
		pattern.UnpackRow(row, window[top+y]>>left)
	}
	return result, nil
}

// inOneShortRun is [GetGeneration] for few generations of a larger matrix. It builds
// no tree, so nearly all its time goes to reading one matrix and writing the other.
func inOneShortRun(cells [][]int, generations int) ([][]int, error) {
	grid, err := pattern.LeafGridOfMatrix(cells)
	if err != nil {
		return nil, err
	}
	grid, err = engine.ShortRun(grid, rule.Rule{}, generations)
	if err != nil {
		return nil, err
	}
	return grid.Matrix()
}
