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
	"github.com/boundless-life/life/internal/pattern"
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

// The counts lie on both sides of a short run's limit, and the sizes on both sides of a leaf's edge.
func TestGetGenerationOfLargerMatrices(t *testing.T) {
	random := lifetest.Seeded(2)
	for range 60 {
		width, height := 1+random.Int64N(130), 63+random.Int64N(4)
		generations := random.IntN(19)
		world := lifetest.Soup(random, 0, 0, width, height, random.Float64())
		// The dead margins are cropped from the result.
		frame := geom.NewRect(-random.Int64N(40), -random.Int64N(40), width+40, height+40)
		got := must(life.GetGeneration(matrixOf(world.Pattern(), frame), generations))
		later := world.Advance(rule.Rule{}, generations).Pattern()
		if !reflect.DeepEqual(got, matrixOf(later, later.Bounds())) {
			t.Fatalf("%d×%d after %d generations differs from the reference", width, height, generations)
		}
	}
}

// matrixOf is a plain twin of the conversions that work a word at a time.
func matrixOf(p pattern.Pattern, frame geom.Rect) [][]int {
	rows := pattern.NewMatrix(int(frame.Width.Int64()), int(frame.Height.Int64()))
	for cell := range p.Cells() {
		rows[cell.Y-frame.Y.Int64()][cell.X-frame.X.Int64()] = 1
	}
	return rows
}

func TestShortAdvancesMatchReference(t *testing.T) {
	random := lifetest.Seeded(3)
	for _, name := range []string{"B3/S23", "B2/S", "B1/S012345678", "B3/S2-i34q", "B2/S34H"} {
		r := must(life.ParseRule(name))
		for range 8 {
			world := lifetest.Soup(random, random.Int64N(200)-100, random.Int64N(200)-100, 1+random.Int64N(70), 1+random.Int64N(9), 0.4)
			p := life.Pattern(world.Pattern()).WithRule(r).WithName("soup")
			for generation := int64(0); generation < 30; {
				n := random.Int64N(19)
				p, world = must(p.Advance(n)), world.Advance(rule.Rule(r), int(n))
				generation += n
				if !p.Equal(life.Pattern(world.Pattern())) || p.Generation().Int64() != generation || p.Rule() != r || p.Name() != "soup" {
					t.Fatalf("%s: generation %d differs from the reference:\n%v", name, generation, p)
				}
			}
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
		{[][]int{make([]int, 99), make([]int, 100)}, 1, "ragged"},
		{[][]int{append(make([]int, 99), 2)}, 1, "column 99"},
		{[][]int{append([]int{0, 0, -2}, make([]int, 99)...)}, 1, "column 2"},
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
