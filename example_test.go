package life_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
)

func ExampleGetGeneration() {
	glider := [][]int{
		{1, 0, 0},
		{0, 1, 1},
		{1, 1, 0},
	}
	next, err := life.GetGeneration(glider, 1)
	fmt.Println(next, err)
	// Output: [[0 1 0] [0 0 1] [1 1 1]] <nil>
}

func ExampleFromMatrix() {
	p, _ := life.FromMatrix([][]int{{0, 0, 0}, {1, 1, 1}})
	fmt.Println(p.Population(), "cells,", p.Bounds())
	// Output: 3 cells, 3×1 at (0, 1)
}

func ExampleFromCells() {
	p := life.FromCells(slices.Values([]life.Cell{{X: -1, Y: 0}, {X: 1e15, Y: 0}}))
	fmt.Println(p.Bounds(), p.Alive(-1, 0), p.Alive(0, 0))
	// Output: 1000000000000002×1 at (-1, 0) true false
}

func ExamplePattern_Advance() {
	p, _ := life.Named("r-pentomino")
	p, _ = p.Advance(1103)
	fmt.Println(p.Generation(), p.Population(), p.Bounds().Width, p.Bounds().Height)
	// Output: 1103 116 501 525
}

func ExamplePattern_Cells() {
	p, _ := life.Parse("2o$bo!")
	cells, _ := p.Cells()
	for cell := range cells {
		fmt.Println(cell.X, cell.Y)
	}
	// Output:
	// 0 0
	// 1 0
	// 1 1
}

func ExamplePattern_Matrix() {
	p, _ := life.Parse("bo$2bo$3o!")
	fmt.Println(p.Turn(1).Matrix())
	// Output: [[1 0 0] [1 0 1] [1 1 0]] <nil>
}

func ExamplePattern_Equal() {
	glider, _ := life.Parse("bo$2bo$3o!")
	later, _ := glider.Advance(4)
	fmt.Println(later.Equal(glider), later.Equal(glider.Move(1, 1)))
	// Output: false true
}

// Two gliders meet head on.
func ExamplePattern_Union() {
	glider, _ := life.Parse("bo$2bo$3o!")
	both := glider.Union(glider.Turn(2).Move(20, 20))
	after, _ := both.Advance(100)
	fmt.Println(both.Population(), after.Population())
	// Output: 10 0
}

// Only a window of a gun's endless stream is made into a matrix.
func ExamplePattern_Clip() {
	gun, _ := life.Named("gosper-gun")
	gun, _ = gun.Advance(1e12)
	fmt.Println(gun.Clip(life.NewRect(1e9, 1e9-20, 12, 12)).Matrix())
	// Output: [[1 0 1] [0 1 1] [0 1 0]] <nil>
}

func ExampleNewUniverse() {
	gun, _ := life.Named("gosper-gun")
	u, err := life.NewUniverse(gun, life.Options{Memory: 256 << 20})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer u.Close()
	for range 3 {
		if err := u.Advance(context.Background(), 30); err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(u.Generation(), u.Population())
	}
	// Output:
	// 30 41
	// 60 46
	// 90 51
}

func ExampleUniverse_AdvanceBig() {
	gun, _ := life.Named("gosper-gun")
	u, _ := life.NewUniverse(gun, life.Options{})
	defer u.Close()
	err := u.AdvanceBig(context.Background(), new(big.Int).Lsh(big.NewInt(1), 100))
	fmt.Println(u.Population(), err)
	// Output: 211275100038038233582783867604 <nil>
}

// A pattern that outgrows the cap stops at a whole generation.
func ExampleUniverse_Advance_outOfMemory() {
	seeds, _ := life.ParseRule("B2/S")
	u, _ := life.NewUniverse(life.Soup("seeds").WithRule(seeds), life.Options{Memory: 1 << 20})
	defer u.Close()
	err := u.Advance(context.Background(), 1e9)
	fmt.Println(errors.Is(err, life.ErrOutOfMemory), u.Generation().Sign() > 0)
	// Output: true true
}

func ExampleParseRule() {
	for _, text := range []string{"HighLife", "23/3", "b3/s23:t30,20", "WireWorld"} {
		r, err := life.ParseRule(text)
		if errors.Is(err, life.ErrUnsupportedRule) {
			fmt.Println(text, "is not supported")
			continue
		}
		fmt.Println(r)
	}
	// Output:
	// B36/S23
	// B3/S23
	// B3/S23:T30,20
	// WireWorld is not supported
}

func ExampleSoup() {
	rows, _ := life.Soup("l_kEwHfF3ArtPb0").Matrix()
	fmt.Println(rows[0])
	// Output: [1 1 1 0 1 0 1 0 1 1 1 1 0 0 0 1]
}

func ExampleRandomSoup() {
	p, _ := life.RandomSoup("example", 1000, 1000, 0.25)
	fmt.Println(p.Population())
	// Output: 250471
}

func ExampleBoard() {
	board, err := life.NewBoard(4, 4, life.Wrap)
	if err != nil {
		log.Fatal(err)
	}
	for x := range 3 {
		board.Set(x, 0, true)
	}
	if err := board.Step(1); err != nil {
		log.Fatal(err)
	}
	rows, _ := board.Matrix()
	fmt.Println(rows)
	// Output: [[0 1 0 0] [0 1 0 0] [0 0 0 0] [0 1 0 0]]
}

func ExampleRule_GridRect() {
	torus, _ := life.ParseRule("HighLife:T5,4")
	board, ok := torus.GridRect()
	fmt.Println(board.X, board.Y, board.Width, board.Height, ok)
	_, ok = torus.OnPlane().GridRect()
	fmt.Println(torus.OnPlane(), ok)
	// Output:
	// -2 -2 5 4 true
	// B36/S23 false
}
