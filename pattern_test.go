package life_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math/big"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

type cellSet = map[life.Cell]bool

func cellsOf(p life.Pattern) cellSet {
	set := cellSet{}
	for cell := range must(p.Cells()) {
		set[cell] = true
	}
	return set
}

func TestGeometryAndCombinations(t *testing.T) {
	random := lifetest.Seeded(1)
	soup := func(id string) life.Pattern {
		return must(life.RandomSoup(id, 40, 50, 0.5)).Move(random.Int64N(60)-50, random.Int64N(60)-50)
	}
	p, q := soup("p"), soup("q")
	a, b := cellsOf(p), cellsOf(q)
	at := func(x, y int64) bool { return a[life.Cell{X: x, Y: y}] }
	for name, c := range map[string]struct {
		got   life.Pattern
		alive func(c life.Cell) bool
	}{
		"Move":         {p.Move(3, -7), func(c life.Cell) bool { return at(c.X-3, c.Y+7) }},
		"Turn":         {p.Turn(1), func(c life.Cell) bool { return at(c.Y, -c.X) }},
		"Turn back":    {p.Turn(-5), func(c life.Cell) bool { return at(-c.Y, c.X) }},
		"FlipX":        {p.FlipX(), func(c life.Cell) bool { return at(-c.X, c.Y) }},
		"FlipY":        {p.FlipY(), func(c life.Cell) bool { return at(c.X, -c.Y) }},
		"Clip":         {p.Clip(life.NewRect(-20, -99, 21, 199)), func(c life.Cell) bool { return a[c] && -20 <= c.X && c.X <= 0 }},
		"Union":        {p.Union(q), func(c life.Cell) bool { return a[c] || b[c] }},
		"Intersection": {p.Intersection(q), func(c life.Cell) bool { return a[c] && b[c] }},
		"Difference":   {p.Difference(q), func(c life.Cell) bool { return a[c] && !b[c] }},
		"Xor":          {p.Xor(q), func(c life.Cell) bool { return a[c] != b[c] }},
	} {
		want := cellSet{}
		for i := range int64(200 * 200) {
			if cell := (life.Cell{X: i%200 - 100, Y: i/200 - 100}); c.alive(cell) {
				want[cell] = true
			}
		}
		if !maps.Equal(cellsOf(c.got), want) {
			t.Errorf("%s: %v cells, want %d", name, c.got.Population(), len(want))
		}
	}
}

func TestHugePatternsAreNeverListed(t *testing.T) {
	u := must(life.NewUniverse(must(life.Named("gosper-gun")), life.Options{}))
	defer u.Close()
	if err := u.AdvanceBig(t.Context(), new(big.Int).Exp(big.NewInt(10), big.NewInt(100), nil)); err != nil {
		t.Fatal(err)
	}
	p := u.Pattern()
	moved := p.Move(1000, 1)
	if twice := new(big.Int).Lsh(p.Population(), 1); p.Union(moved).Population().Cmp(twice) != 0 {
		t.Error("two streams side by side lost cells")
	}
	if !moved.Move(-1000, -1).Equal(p) || moved.Equal(p) || !p.Turn(1).Turn(3).Equal(p) {
		t.Error("moving or turning changed the cells")
	}
	_, listErr := p.Cells()
	if _, err := p.Matrix(); !errors.Is(err, life.ErrTooLarge) || !errors.Is(listErr, life.ErrTooLarge) {
		t.Errorf("Matrix gave %v, and Cells %v", err, listErr)
	}
}

func TestNothingIsSharedWithTheCaller(t *testing.T) {
	n, comments := big.NewInt(5), []string{"a"}
	p := life.Soup("x").MoveBig(n, n).WithGeneration(n).WithComments(comments...)
	clipped := p.Clip(life.Rect{X: n, Y: n, Width: n, Height: n})
	before := p.String() + clipped.String()
	box := p.Bounds()
	for _, number := range []*big.Int{n, p.Generation(), p.Population(), box.X, box.Y, box.Width, box.Height, life.Pattern{}.Bounds().X, life.Pattern{}.Population()} {
		number.SetInt64(99)
	}
	comments[0], p.Comments()[0] = "b", "c"
	if after := p.String() + clipped.String(); after != before || (life.Pattern{}).Population().Sign() != 0 || (life.Pattern{}).Bounds().X.Sign() != 0 {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
}

func TestZeroValues(t *testing.T) {
	var p life.Pattern
	later := must(p.Turn(1).Union(p).MoveBig(nil, nil).Clip(life.Rect{}).Advance(7))
	if later.Population().Sign() != 0 || later.Generation().Int64() != 7 || later.Rule().String() != "B3/S23" || !later.Equal(life.FromCells(nil)) {
		t.Errorf("got %v", later)
	}
	if rows := must(p.Matrix()); len(rows) != 1 || len(rows[0]) != 0 {
		t.Errorf("the matrix is %v", rows)
	}
}

func TestAdvanceKeepsAllButTheCells(t *testing.T) {
	r := must(life.ParseRule("B36/S23"))
	p := life.Soup("x").WithRule(r).WithName("name").WithComments("one", "two").WithGeneration(big.NewInt(10))
	var results [4]life.Pattern
	var all sync.WaitGroup
	for i := range results {
		all.Go(func() { results[i] = must(p.Advance(50)) })
	}
	all.Wait()
	for _, q := range results {
		if !q.Equal(results[0]) || q.Rule() != r || q.Name() != "name" || !slices.Equal(q.Comments(), p.Comments()) || q.Generation().Int64() != 60 {
			t.Errorf("got %v", q)
		}
	}
}

func TestJSONKeepsPatternsAndRules(t *testing.T) {
	type saved struct {
		Rule    life.Rule
		Pattern life.Pattern
	}
	gun := must(life.Named("gosper-gun"))
	for _, p := range []life.Pattern{{}, gun.Move(-3, 4), must(gun.Advance(1e15)), gun.Union(gun.MoveBig(new(big.Int).Lsh(big.NewInt(1), 99), nil))} {
		var got saved
		want := saved{must(life.ParseRule("HighLife:T9,9")), p}
		err := json.Unmarshal(must(json.Marshal(want)), &got)
		if err != nil || got.Rule != want.Rule || !got.Pattern.Equal(p) || got.Pattern.Generation().Cmp(p.Generation()) != 0 || got.Pattern.Name() != p.Name() {
			t.Errorf("%v came back as %v: %v", want, got, err)
		}
	}
	for _, bad := range []string{`{"Rule":"W30"}`, `{"Pattern":"<html>"}`} {
		kept := saved{Pattern: gun}
		if err := json.Unmarshal([]byte(bad), &kept); err == nil || !kept.Pattern.Equal(gun) {
			t.Errorf("%s gave %v", bad, err)
		}
	}
}

func TestSoupOptions(t *testing.T) {
	if p := must(life.SoupOptions{}.Soup(t.Context(), "a")); !p.Equal(life.Soup("a")) {
		t.Errorf("the zero options give %v", p)
	}
	torus := must(life.ParseRule("B3/S23:T40,20"))
	options := life.SoupOptions{Width: 40, Height: 20, Density: 0.4, Rule: torus}
	want := must(life.RandomSoup("a", 40, 20, 0.4)).Move(-20, -10)
	if p := must(options.Soup(t.Context(), "a")); !p.Equal(want) || p.Rule() != torus {
		t.Errorf("got %v, want %v", p, want)
	}

	options.Width = 3000
	_, err := options.Soup(t.Context(), "a")
	if _, ok := errors.AsType[*life.OffGridError](err); !ok {
		t.Errorf("a soup wider than its grid: %v", err)
	}
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := options.Soup(canceled, "a"); !errors.Is(err, context.Canceled) {
		t.Errorf("after canceling: %v", err)
	}
	options.Memory = 1000
	if _, err := options.Soup(t.Context(), "a"); !errors.Is(err, life.ErrOutOfMemory) {
		t.Errorf("in 1000 bytes: %v", err)
	}
}

// The package's doc promises that a nil *big.Int is 0.
func TestNilNumbersAreZero(t *testing.T) {
	glider := must(life.Named("glider"))
	if !glider.MoveBig(nil, nil).WithGeneration(nil).Equal(glider) || glider.Clip(life.Rect{}).Population().Sign() != 0 {
		t.Error("nil moved the glider, or a nil rectangle held cells")
	}
	u := newUniverse(t, glider, life.Options{})
	for s, err := range u.Populations(t.Context(), nil, life.SampleOptions{}) {
		if err != nil || s.Generation.Sign() != 0 {
			t.Errorf("sampled %v, %v", s, err)
		}
	}
	checkpoint, _, err := life.OpenCheckpoint(t.Context(), filepath.Join(t.TempDir(), "c.mc"), glider, nil, life.CheckpointOptions{})
	if err := errors.Join(err, u.AdvanceBig(t.Context(), nil), checkpoint.Run(t.Context(), u)); err != nil || u.Generation().Sign() != 0 {
		t.Errorf("got %v at generation %v", err, u.Generation())
	}
}
