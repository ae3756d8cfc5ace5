package pattern_test

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

// sample returns some cells, and the same as a tree whose grid lies anywhere.
func sample(random *rand.Rand) (lifetest.World, pattern.Pattern) {
	w := lifetest.Soup(random, random.Int64N(150)-100, random.Int64N(150)-100, random.Int64N(90), random.Int64N(90), random.Float64()/2)
	dx, dy := random.Int64N(200)-100, random.Int64N(200)-100
	moved := mapped(w, func(c geom.Cell) (geom.Cell, bool) { return geom.Cell{X: c.X - dx, Y: c.Y - dy}, true })
	return w, moved.Pattern().Move(big.NewInt(dx), big.NewInt(dy))
}

func mapped(w lifetest.World, f func(geom.Cell) (geom.Cell, bool)) lifetest.World {
	image := lifetest.World{}
	for cell := range w {
		if cell, keep := f(cell); keep {
			image[cell] = true
		}
	}
	return image
}

func check(t *testing.T, what string, got pattern.Pattern, want lifetest.World) {
	t.Helper()
	cells := slices.SortedFunc(maps.Keys(want), func(a, b geom.Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	if !slices.Equal(slices.Collect(got.Cells()), cells) || got.Population().Int64() != int64(len(want)) || !got.Equal(want.Pattern()) {
		t.Fatalf("%s: got %v cells, want %d", what, got.Population(), len(want))
	}
	box := geom.NewRect(0, 0, 0, 0)
	if len(cells) > 0 {
		byX := func(a, b geom.Cell) int { return cmp.Compare(a.X, b.X) }
		left, right := slices.MinFunc(cells, byX).X, slices.MaxFunc(cells, byX).X
		box = geom.NewRect(left, cells[0].Y, right-left+1, cells[len(cells)-1].Y-cells[0].Y+1)
	}
	if !got.Bounds().Equal(box) {
		t.Fatalf("%s: bounds %v, want %v", what, got.Bounds(), box)
	}
}

func TestOperationsMatchSets(t *testing.T) {
	random := lifetest.Seeded(1)
	for range 100 {
		a, p := sample(random)
		b, q := sample(random)
		check(t, "cells", p, a)

		s := pattern.Symmetry(random.IntN(8))
		check(t, "transform", p.Transform(s), mapped(a, func(c geom.Cell) (geom.Cell, bool) {
			c.X, c.Y = s.Apply(c.X, c.Y)
			return c, true
		}))

		x, y, width, height := random.Int64N(200)-150, random.Int64N(200)-150, random.Int64N(200)-10, random.Int64N(200)-10
		check(t, "clip", p.Clip(geom.NewRect(x, y, width, height)), mapped(a, func(c geom.Cell) (geom.Cell, bool) {
			return c, c.X >= x && c.X < x+width && c.Y >= y && c.Y < y+height
		}))
		if p.Alive(big.NewInt(x), big.NewInt(y)) != a[geom.Cell{X: x, Y: y}] {
			t.Fatalf("cell (%d, %d) is wrong", x, y)
		}

		both := maps.Clone(a)
		maps.Copy(both, b)
		for op, keeps := range map[pattern.Op]func(inA, inB bool) bool{
			pattern.Union:        func(inA, inB bool) bool { return inA || inB },
			pattern.Intersection: func(inA, inB bool) bool { return inA && inB },
			pattern.Difference:   func(inA, inB bool) bool { return inA && !inB },
			pattern.Xor:          func(inA, inB bool) bool { return inA != inB },
		} {
			check(t, "combine", p.Combine(op, q), mapped(both, func(c geom.Cell) (geom.Cell, bool) { return c, keeps(a[c], b[c]) }))
		}
	}
}

func TestEqualSeesOneMovedCell(t *testing.T) {
	if lifetest.Picture("oo. ... ..o").Pattern().Equal(lifetest.Picture("o.. o.. ..o").Pattern()) {
		t.Error("equal, though only the box and the population are")
	}
}

func TestCornersOfInt64(t *testing.T) {
	w := lifetest.World{{X: math.MinInt64, Y: math.MaxInt64}: true, {X: math.MaxInt64, Y: math.MinInt64}: true}
	p := w.Pattern()
	if !maps.Equal(lifetest.WorldOf(p), w) || !p.Bounds().FitsInt64() || p.Move(big.NewInt(1), nil).Bounds().FitsInt64() {
		t.Errorf("got %v in %v", lifetest.WorldOf(p), p.Bounds())
	}
	if _, err := p.Matrix(p.Bounds()); !errors.Is(err, pattern.ErrTooLarge) {
		t.Errorf("a matrix gave %v", err)
	}
}

// A full square of level 600 has more cells than a float64 can count, so this ends only if nothing expands it.
func TestSharedTreesStayShared(t *testing.T) {
	const level = 600
	var full pattern.Leaf
	for y := range full {
		full[y] = math.MaxUint32
	}
	n := pattern.NewLeaf(&full)
	for n.Level < level {
		n = pattern.NewBranch([4]*pattern.Node{n, n, n, n})
	}
	p, side, three := pattern.New(n, nil, nil), geom.Pow2(level), big.NewInt(3)
	moved := p.Move(three, nil)
	overlap := geom.Rect{X: three, Y: new(big.Int), Width: new(big.Int).Sub(side, three), Height: side}
	if got := p.Combine(pattern.Intersection, moved); !got.Equal(p.Clip(overlap)) || !got.Bounds().Equal(overlap) {
		t.Error("the intersection is wrong")
	}
	if got := p.Combine(pattern.Xor, moved).Population(); got.Cmp(new(big.Int).Mul(side, big.NewInt(6))) != 0 {
		t.Errorf("the xor has %v cells", got)
	}
	if p.Population().Cmp(geom.Pow2(2*level)) != 0 || !p.Transform(pattern.Turn(1)).AtOrigin().Equal(p) {
		t.Error("the square is wrong")
	}
}

func TestSetRowsIsSetWord(t *testing.T) {
	random := lifetest.Seeded(1)
	for range 100 {
		var byRows, byWords pattern.Canvas
		x, y, rows := random.Int64N(128)-64, random.Int64N(128)-64, make([]uint64, random.IntN(70))
		for i := range rows {
			rows[i] = random.Uint64() >> random.IntN(64) << random.IntN(64)
			byWords.SetWord(x, y+int64(i), rows[i])
		}
		byRows.SetRows(x, y, rows)
		check(t, "rows", byRows.Pattern(), lifetest.WorldOf(byWords.Pattern()))
	}
}

// People keep soup ids, so these hold for good.
func TestSoupRecipes(t *testing.T) {
	p := pattern.Soup("l_kEwHfF3ArtPb0")
	if !p.Clip(geom.NewRect(0, 0, 16, 1)).Equal(lifetest.Picture("ooo.o.o.oooo...o").Pattern()) || p.Mass() != 124 {
		t.Errorf("the standard soup has changed: %v cells", p.Mass())
	}
	p, err := pattern.RandomSoup("a", 70, 3, 0.3)
	if err != nil {
		t.Fatal(err)
	}
	check(t, "random soup", p, lifetest.Soup(rand.New(rand.NewChaCha8(sha256.Sum256([]byte("a")))), 0, 0, 70, 3, 0.3))
}
