package doctest

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/census"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/render"
)

// These are the Go blocks of docs/library.md, in its order. Change both together.

func Example_matrix() {
	next, err := life.GetGeneration([][]int{{1, 0, 0}, {0, 1, 1}, {1, 1, 0}}, 1)
	check(err)
	fmt.Println(next)
	// Output: [[0 1 0] [0 0 1] [1 1 1]]
}

func Example_combine() {
	glider, err := life.Named("glider")
	check(err)
	both := glider.Union(glider.Turn(2).Move(20, 20))
	after, err := both.Advance(100)
	check(err)
	fmt.Println(both.Population(), "cells become", after.Population())
	// Output: 10 cells become 0
}

func Example_game() {
	moves := strings.NewReader("0 2  4 0") // To play it yourself, read os.Stdin.
	const width, height = 6, 3
	board, err := life.NewBoard(width, height, life.Walls)
	check(err)
	check(board.FillMatrix([][]int{{1, 1, 0, 0, 0, 0}, {1, 1, 0, 0, 0, 0}}))
	screen := make([]byte, width*height)
	for board.Population() > 0 {
		check(board.CopyTo(screen))
		fmt.Println("turn", board.Generation()+1)
		for row := range slices.Chunk(screen, width) {
			fmt.Println(strings.NewReplacer("\x00", ".", "\x01", "O").Replace(string(row)))
		}
		var x, y int
		if _, err := fmt.Fscan(moves, &x, &y); err != nil {
			return
		}
		board.Set(x, y, !board.Alive(x, y))
		check(board.Step(1))
	}
	fmt.Println("cleared in", board.Generation(), "turns")
	// Output:
	// turn 1
	// OO....
	// OO....
	// ......
	// turn 2
	// OO....
	// ......
	// OO....
	// cleared in 2 turns
}

func Example_edit() {
	u, err := life.NewUniverse(life.Pattern{}, life.Options{})
	check(err)
	defer u.Close()
	for x := range int64(3) {
		check(u.Set(1_000_000+x, 0, true))
	}
	check(u.Advance(ctx, 1))
	screen := make([]byte, 3*3)
	check(u.CopyTo(screen, 1_000_000, -1, 3, 3))
	fmt.Printf("%d %v\n", screen, u.Alive(1_000_001, 1))
	// Output: [0 1 0 0 1 0 0 1 0] true
}

func Example_generations() {
	glider, err := life.Named("glider")
	check(err)
	for p, err := range glider.Generations(2) {
		check(err)
		x, y, _, _, _ := p.Bounds64()
		population, _ := p.Population64()
		fmt.Printf("generation %v: %d cells from (%d, %d)\n", p.Generation(), population, x, y)
	}
	// Output:
	// generation 0: 5 cells from (0, 0)
	// generation 1: 5 cells from (0, 1)
	// generation 2: 5 cells from (0, 1)
}

func Example_rule() {
	torus, err := life.ParseRule("B3/S23:T8,8")
	check(err)
	glider, err := life.Named("glider")
	check(err)
	start := glider.Centered().WithRule(torus)
	later, err := start.Advance(32)
	check(err)
	fmt.Println("back where it began:", later.Equal(start))
	// Output: back where it began: true
}

func Example_states() {
	brain, err := life.ParseRule("Brian's Brain")
	check(err)
	start, err := life.FromStates([][]int{{1, 1}}, brain)
	check(err)
	next, err := start.Advance(1)
	check(err)
	states, err := next.StateMatrix()
	check(err)
	counts, err := next.CountStates(ctx, life.Options{})
	check(err)
	fmt.Println(states, counts, next.Population())
	// Output: [[1 1] [2 2] [1 1]] map[1:4 2:2] 4
}

func Example_read() {
	doc, err := life.ReadOptions{Memory: 64 << 20}.Read(ctx, strings.NewReader("x = 3, y = 3\nbo$2bo$3o"))
	check(err)
	fmt.Println(doc.Format, doc.Pattern.Population(), "cells,", len(doc.Warnings), "warning") // The final "!" is missing.
	// Output: rle 5 cells, 1 warning
}

func Example_save() {
	gun, err := life.Named("gosper-gun")
	check(err)
	warnings, err := life.WriteOptions{}.Save(ctx, "gun.mc.gz", gun)
	check(err)
	back, err := life.ReadFile("gun.mc.gz")
	check(err)
	fmt.Println(back.Name(), back.Equal(gun), warnings)
	// Output: Gosper glider gun true []
}

func Example_universe() {
	gun, err := life.Named("gosper-gun")
	check(err)
	u, err := life.NewUniverse(gun, life.Options{Memory: 256 << 20})
	check(err)
	defer u.Close()
	check(u.AdvanceBig(ctx, new(big.Int).Lsh(big.NewInt(1), 100))) // 2^100 generations
	result, err := u.Snapshot(ctx)
	check(err)
	fmt.Println(result.Population(), "cells in all")
	fmt.Println(result.Clip(life.NewRect(0, 0, 36, 9)).Population(), "in the gun")
	// Output:
	// 211275100038038233582783867604 cells in all
	// 44 in the gun
}

func Example_checkpoint() {
	acorn, err := life.Named("acorn")
	check(err)
	for _, end := range []int64{1000, 5206} {
		checkpoint, from, err := life.OpenCheckpoint(ctx, "acorn.mc", acorn, big.NewInt(end), life.CheckpointOptions{})
		check(err)
		u, err := life.NewUniverse(from, life.Options{})
		check(err)
		check(checkpoint.Run(ctx, u))
		fmt.Println("from", from.Generation(), "to", u.Generation(), "with", u.Population(), "cells")
		u.Close()
	}
	// Output:
	// from 0 to 1000 with 457 cells
	// from 1000 to 5206 with 633 cells
}

func Example_populations() {
	p, err := life.Named("r-pentomino")
	check(err)
	u, err := life.NewUniverse(p, life.Options{})
	check(err)
	defer u.Close()
	for sample, err := range u.Populations(ctx, big.NewInt(1103), life.SampleOptions{Every: big.NewInt(500)}) {
		check(err)
		fmt.Printf("%v,%v\n", sample.Generation, sample.Population)
	}
	// Output:
	// 0,5
	// 500,174
	// 1000,156
	// 1103,116
}

func Example_identify() {
	p, err := life.Named("r-pentomino")
	check(err)
	result, err := identify.Pattern(ctx, p, identify.Options{Timeout: time.Minute})
	check(err)
	fmt.Println(result.Fate, "at generation", result.Lifespan, "- proved:", result.Proved)
	fmt.Println("the commonest object:", result.Objects[0].Count, "×", result.Objects[0].Name)
	// Output:
	// settles at generation 1103 - proved: true
	// the commonest object: 8 × Block
}

func Example_render() {
	gun, err := life.Named("gosper-gun")
	check(err)
	picture, err := render.Image(gun, render.Options{Width: 400, Height: 200, Theme: render.Dark})
	check(err)
	fmt.Println(picture.Bounds())
	// Output: (0,0)-(400,200)
}

func Example_census() {
	result, err := census.Run(ctx, 100, census.Options{Seed: "example"})
	check(err)
	fmt.Println(result.Soups, "soups leave", result.Objects["xs4_33"], "blocks")
	// Output: 100 soups leave 691 blocks
}

func Example_errors() {
	_, err := life.Named("acron")
	if unknown, ok := errors.AsType[*life.UnknownNameError](err); ok {
		fmt.Println("try", unknown.Suggestions)
	}
	// Output: try [acorn]
}
