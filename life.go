// Package life runs Conway's Game of Life on a plane with no edge, exactly, for
// any number of generations.
//
// [GetGeneration] takes a matrix and returns a later one. For more than that, a
// [Pattern] is an immutable set of cells, of any size, that can be read,
// written, combined and advanced, and a [Universe] is a pattern that is being
// run, which can be canceled and remembers what it has learned.
//
// x grows to the right and y downward. Whatever can be huge is a *big.Int,
// which is copied on the way in and out. Nothing here panics on bad input,
// prints, exits or leaves a goroutine running.
//
// The fastest kernel that the CPU can run is used, unless the environment
// variable LIFE_KERNEL is go, avx2, avx512 or neon.
package life

import (
	"fmt"
	"math/bits"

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
	if len(cells) > 0 && generations <= (kernel.WindowSize-max(len(cells), len(cells[0])))/2 &&
		max(len(cells), len(cells[0])) <= kernel.WindowSize {
		return inOneWindow(cells, generations)
	}
	p, err := FromMatrix(cells)
	if err != nil {
		return nil, err
	}
	if p, err = p.Advance(int64(generations)); err != nil {
		return nil, err
	}
	return p.Matrix()
}

func negativeGenerations(n any) error { return fmt.Errorf("negative number of generations: %v", n) }

// inOneWindow needs no engine: even at the speed of light, the cells stay in one window.
func inOneWindow(cells [][]int, generations int) ([][]int, error) {
	if err := pattern.CheckMatrix(cells); err != nil {
		return nil, err
	}
	stepper, err := kernel.New(rule.Rule{})
	if err != nil {
		return nil, err
	}
	var window kernel.Window
	for y, row := range cells {
		window[generations+y] = pattern.PackRow(row) << generations
	}
	stepper.Window(&window, generations)

	var columns, rows uint64
	for y, row := range window {
		columns |= row
		rows |= min(row, 1) << y
	}
	left, top := bits.TrailingZeros64(columns), bits.TrailingZeros64(rows)
	result := pattern.NewMatrix(bits.Len64(columns)-left, bits.Len64(rows)-top)
	for y, row := range result {
		for x := range row {
			row[x] = int(window[top+y] >> (left + x) & 1)
		}
	}
	return result, nil
}
