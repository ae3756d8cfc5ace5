package life_test

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

var (
	glider     = [][]int{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}}
	rPentomino = [][]int{{0, 1, 1}, {1, 1, 0}, {0, 1, 0}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestKata(t *testing.T) {
	var cases []struct {
		Name        string
		Cells, Want [][]int
		Generations int
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/kata-cases.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatal("no cases:", err)
	}
	for _, c := range cases {
		before := slices.Concat(c.Cells...)
		if got, err := life.GetGeneration(c.Cells, c.Generations); err != nil || !reflect.DeepEqual(got, c.Want) {
			t.Errorf("%s: got %v, %v; want %v", c.Name, got, err, c.Want)
		}
		if !slices.Equal(slices.Concat(c.Cells...), before) {
			t.Errorf("%s: the input was changed", c.Name)
		}
	}
}

// The sizes lie on both sides of what one window holds.
func TestGetGenerationMatchesReference(t *testing.T) {
	random := lifetest.Seeded(1)
	for range 150 {
		width, height := 1+random.Int64N(68), 1+random.Int64N(68)
		generations := max(0, int(64-max(width, height))/2+random.IntN(3)-1)
		world := lifetest.Soup(random, 0, 0, width, height, random.Float64())
		later := world.Advance(rule.Rule{}, generations).Pattern()
		got := must(life.GetGeneration(must(world.Pattern().Matrix(geom.NewRect(0, 0, width, height))), generations))
		if !reflect.DeepEqual(got, must(later.Matrix(later.Bounds()))) {
			t.Fatalf("%d×%d after %d generations differs from the reference", width, height, generations)
		}
	}
}

func TestRPentomino(t *testing.T) {
	got := must(life.GetGeneration(rPentomino, 1103))
	if population := must(life.FromMatrix(got)).Population().Int64(); len(got[0]) != 501 || len(got) != 525 || population != 116 {
		t.Errorf("%d×%d with %d cells, want 501×525 with 116", len(got[0]), len(got), population)
	}
}

func TestGetGenerationErrors(t *testing.T) {
	for _, c := range []struct {
		cells       [][]int
		generations int
		want        string
	}{
		{[][]int{{1, 1}, {1}}, 1, "ragged"},
		{[][]int{{}, {1}}, 100, "ragged"},
		{[][]int{{1, 2}}, 1, "row 0, column 1"},
		{[][]int{{0}, {-1}}, 100, "0 or 1"},
		{glider, -1, "negative"},
		{rPentomino, 100_000, "too large"},
	} {
		_, err := life.GetGeneration(c.cells, c.generations)
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, life.ErrTooLarge) != (c.want == "too large") {
			t.Errorf("%v, %d: got %v, want %q", c.cells, c.generations, err, c.want)
		}
	}
}

func TestNothingLives(t *testing.T) {
	for _, cells := range [][][]int{nil, {}, {{}}, {{}, {}}, {{0, 0}}} {
		for _, generations := range []int{0, 1, 1000} {
			if got := must(life.GetGeneration(cells, generations)); !reflect.DeepEqual(got, [][]int{{}}) {
				t.Errorf("%v, %d: got %#v", cells, generations, got)
			}
		}
	}
}

func BenchmarkGetGenerationGlider(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		must(life.GetGeneration(glider, 1))
	}
}
