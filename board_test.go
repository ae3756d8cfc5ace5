package life_test

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

// stepBytes makes a generation of B3/S23 in the plainest way.
func stepBytes(cells []byte, width, height int, edges life.Edges) []byte {
	next := make([]byte, len(cells))
	for i := range cells {
		var sum byte // of the 3×3 cells
		for j := range 9 {
			x, y := i%width+j%3-1, i/width+j/3-1
			if edges == life.Wrap || x >= 0 && y >= 0 && x < width && y < height {
				sum += cells[(y+height)%height*width+(x+width)%width]
			}
		}
		if sum == 3 || sum == 4 && cells[i] == 1 {
			next[i] = 1
		}
	}
	return next
}

func TestBoardAgreesWithAByteArray(t *testing.T) {
	random := lifetest.Seeded(1)
	for _, edges := range []life.Edges{life.Wrap, life.Walls} {
		for _, size := range [][2]int{{1, 1}, {2, 3}, {1, 60}, {7, 5}, {48, 48}, {97, 50}} {
			width, height := size[0], size[1]
			b, err := life.NewBoard(width, height, edges)
			succeed(t, err)
			succeed(t, b.FillRandom("board", 0.3))
			soup, _ := life.RandomSoup("board", int64(width), int64(height), 0.3)
			want, got := spelled(t, soup, 0, 0, width, height), make([]byte, width*height)
			for round := range 30 {
				for range 5 {
					// Half of the edits are on the edges.
					x, y := random.IntN(width), random.IntN(height)*random.IntN(2)
					b.Set(x, y, !b.Alive(x, y))
					want[y*width+x] ^= 1
				}
				n := []int{1, 1, 0, 11}[round%4]
				succeed(t, b.Step(n))
				for range n {
					want = stepBytes(want, width, height, edges)
				}
				succeed(t, b.CopyTo(got))
				if !bytes.Equal(got, want) || b.Population() != bytes.Count(want, []byte{1}) {
					t.Fatalf("%v differs in round %d", b.Rule(), round)
				}
			}
		}
	}
}

func TestBoardBeyondItsEdges(t *testing.T) {
	wrap, _ := life.NewBoard(3, 2, life.Wrap)
	walls, _ := life.NewBoard(3, 2, life.Walls)
	wrap.Set(-1, 4, true)
	walls.Set(-1, 4, true)
	matrix, err := wrap.Matrix()
	succeed(t, err)
	if !reflect.DeepEqual(matrix, [][]int{{0, 0, 1}, {0, 0, 0}}) || !wrap.Alive(5, math.MinInt) || walls.Population() != 0 || walls.Alive(-1, 4) {
		t.Error(matrix, walls.Population())
	}
}

func TestBoardIsItsPattern(t *testing.T) {
	b, _ := life.NewBoard(31, 20, life.Wrap)
	succeed(t, b.FillRandom("pattern", 0.4))
	highLife, _ := life.ParseRule("HighLife")
	succeed(t, b.SetRule(highLife))
	succeed(t, b.SetRule(b.Rule()))
	start := b.Pattern()
	want, err := start.Advance(1e9)
	succeed(t, err)
	succeed(t, b.Step(1e9))
	if !b.Pattern().Equal(want) || b.Generation() != 1e9 || b.Pattern().Rule().String() != "B36/S23:T31,20" {
		t.Errorf("generation %d is %v", b.Generation(), b.Pattern())
	}
	succeed(t, b.FillPattern(start))
	if !b.Pattern().Equal(start) || b.Generation() != 0 {
		t.Error("the board was not filled with its own pattern")
	}
	matrix, _ := b.Matrix()
	succeed(t, b.FillMatrix(matrix))

	torus, _ := life.ParseRule("B3/S23:T8,8")
	_, offGrid := errors.AsType[*life.OffGridError](b.FillPattern(life.Soup("off").Move(20, 0)))
	if !offGrid || b.SetRule(torus) == nil || b.Step(-1) == nil || b.CopyTo(make([]byte, 619)) == nil || b.FillRandom("", 2) == nil || b.FillMatrix([][]int{{2}}) == nil {
		t.Error("bad input was accepted")
	}
	if !b.Pattern().Equal(start) {
		t.Error("the cells have changed")
	}
}

func TestBadBoards(t *testing.T) {
	for _, bad := range [][3]int{{0, 5, 0}, {5, -1, 0}, {5, 5, 2}, {40000, 40000, 0}, {1, math.MaxInt, 1}} {
		if _, err := life.NewBoard(bad[0], bad[1], life.Edges(bad[2])); err == nil {
			t.Errorf("%v is a board", bad)
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	b, _ := life.NewBoard(200, 200, life.Wrap)
	succeed(t, b.FillRandom("frame", 0.4))
	buf := make([]byte, 200*200)
	allocations := testing.AllocsPerRun(1, func() {
		for x := range 100 {
			b.Set(x, 0, !b.Alive(x, 0))
			succeed(t, b.Step(1))
			succeed(t, b.CopyTo(buf))
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
