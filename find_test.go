package life_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

// oriented returns p in one of its eight orientations.
func oriented(p life.Pattern, orientation int) life.Pattern {
	if orientation >= 4 {
		return p.Turn(orientation).FlipX()
	}
	return p.Turn(orientation)
}

// plainFind returns the cells of each copy of a shape that stands clear in the world, by trying every place.
func plainFind(world lifetest.World, shape life.Pattern, margin int64) (copies []life.Pattern) {
	cells := slices.Collect(pattern.Pattern(shape).Cells())
	own := lifetest.WorldOf(pattern.Pattern(shape))
	for first := range world {
		move := first.Sub(cells[0])
		differs := func(c geom.Cell) bool {
			for i := range (2*margin + 1) * (2*margin + 1) {
				near := c.Add(geom.Cell{X: i%(2*margin+1) - margin, Y: i/(2*margin+1) - margin})
				if world[near.Add(move)] != own[near] {
					return true
				}
			}
			return false
		}
		if !slices.ContainsFunc(cells, differs) {
			copies = append(copies, shape.Move(move.X, move.Y))
		}
	}
	return copies
}

func mustFind(t *testing.T, p, needle life.Pattern, o life.FindOptions) life.Matches {
	t.Helper()
	matches, err := p.Find(t.Context(), needle, o)
	if err != nil {
		t.Fatal(err)
	}
	return matches
}

func TestFindAndReplaceAgreeWithAPlainSearch(t *testing.T) {
	random := lifetest.Seeded(17)
	scattered := func(side int64, cells int) life.Pattern {
		return life.Pattern(scatter(random, side, cells).Pattern()).Move(random.Int64N(99)-50, random.Int64N(99)-50)
	}
	found := 0
	for round := range 60 {
		side := []int64{2, 4, 30, 70, 1500}[round%5]
		needle, replacement := scattered(side, 1+random.IntN(6)), scattered([]int64{3, 2000}[round%2], random.IntN(5))
		margin := 1 + random.Int64N(3)
		p := scattered(120, 400)
		for range 20 {
			p = p.Union(oriented(needle, random.IntN(8)).Move(random.Int64N(1200), random.Int64N(200)))
		}
		want := map[life.Key]bool{}
		for orientation := range 8 {
			for _, c := range plainFind(lifetest.WorldOf(pattern.Pattern(p)), oriented(needle, orientation), margin) {
				want[c.Key()] = true
			}
		}
		found += len(want)

		matches := mustFind(t, p, needle, life.FindOptions{SamePhase: true, Margin: margin})
		list, err := matches.List(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		got := map[life.Key]bool{}
		var removed, added life.Pattern
		for _, m := range list {
			orientation := m.Turn
			if m.Flip {
				orientation += 4
			}
			box := oriented(needle, orientation).Bounds()
			place := func(q life.Pattern) life.Pattern {
				return oriented(q, orientation).MoveBig(geom.Sub(m.Bounds.X, box.X), geom.Sub(m.Bounds.Y, box.Y))
			}
			got[place(needle).Key()] = true
			removed, added = removed.Union(place(needle)), added.Union(place(replacement))
		}
		if !maps.Equal(got, want) || len(list) != len(want) || matches.Count().Int64() != int64(len(want)) {
			t.Fatalf("round %d: %d matches, counted as %v, want %d", round, len(list), matches.Count(), len(want))
		}
		replaced, err := matches.Replace(t.Context(), replacement)
		if err != nil || !replaced.Equal(p.Difference(removed).Union(added)) {
			t.Fatalf("round %d: the replacement is wrong (%v)", round, err)
		}
	}
	if found < 600 {
		t.Errorf("only %d copies stood clear, which tests too little", found)
	}
}

func scatter(random *rand.Rand, side int64, cells int) lifetest.World {
	world := lifetest.World{}
	for range cells {
		world[geom.Cell{X: random.Int64N(side), Y: random.Int64N(side)}] = true
	}
	return world
}

func TestFindSeeksEveryPhaseAndOrientation(t *testing.T) {
	for name, variants := range map[string][3]int64{"glider": {32, 16, 8}, "pentadecathlon": {32, 8, 16}} {
		needle := builtIn(t, name)
		var p life.Pattern
		for i := range int64(32) {
			p = p.Union(oriented(advanced(t, needle, i/8), int(i%8)).Move(50*i, 7*i))
		}
		for i, o := range []life.FindOptions{{}, {SamePhase: true}, {SameOrientation: true}} {
			if n := mustFind(t, p, needle, o).Count().Int64(); n != variants[i] {
				t.Errorf("%s with %+v: %d matches, want %d", name, o, n, variants[i])
			}
		}
		same, err := mustFind(t, p, needle, life.FindOptions{}).Replace(t.Context(), needle)
		if err != nil || !same.Equal(p) {
			t.Errorf("%s replaced by itself has changed (%v)", name, err)
		}
	}
}

func TestFindWorksOnTheTree(t *testing.T) {
	gun := builtIn(t, "gosper-gun")
	periods := new(big.Int).Exp(big.NewInt(10), big.NewInt(30), nil)
	u, err := life.NewUniverse(gun, life.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	if err := u.AdvanceBig(t.Context(), geom.Mul(periods, big.NewInt(30))); err != nil {
		t.Fatal(err)
	}
	gliders := mustFind(t, u.Pattern(), builtIn(t, "glider"), life.FindOptions{})
	if gliders.Count().Cmp(periods) != 0 {
		t.Errorf("%v gliders, want %v", gliders.Count(), periods)
	}
	if _, err := gliders.List(t.Context()); !errors.Is(err, life.ErrOutOfMemory) {
		t.Errorf("listing them: %v", err)
	}
	if rest, err := gliders.Replace(t.Context(), life.Pattern{}); err != nil || !rest.Equal(gun) {
		t.Errorf("without its gliders the gun is %v (%v)", rest.Bounds(), err)
	}
	last, err := mustFind(t, u.Pattern().Turn(2), builtIn(t, "block"), life.FindOptions{}).List(t.Context())
	if err != nil || fmt.Sprint(last) != "[{2×2 at (-1, -5) 0 0 false} {2×2 at (-35, -3) 0 0 false}]" {
		t.Errorf("the gun's blocks: %v, %v", last, err)
	}
}

func TestWorkOnTreesStopsAtItsLimits(t *testing.T) {
	soup, err := life.RandomSoup("limits", 1500, 1500, 0.1)
	if err != nil {
		t.Fatal(err)
	}
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, work := range map[string]func(context.Context, int64) error{
		"Find": func(ctx context.Context, memory int64) error {
			_, err := soup.Find(ctx, builtIn(t, "[[1]]"), life.FindOptions{Memory: memory})
			return err
		},
		"Transform": func(ctx context.Context, memory int64) error {
			_, err := life.TransformOptions{Turn: 1, Memory: memory}.Transform(ctx, soup)
			return err
		},
		"Combine": func(ctx context.Context, memory int64) error {
			_, err := life.CombineOptions{Memory: memory}.Combine(ctx, soup, soup.Move(1, 1))
			return err
		},
	} {
		if err := work(canceled, 0); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, canceled: %v", name, err)
		}
		if err := work(t.Context(), 1<<20); !errors.Is(err, life.ErrOutOfMemory) {
			t.Errorf("%s in 1 MiB: %v", name, err)
		}
	}
}
