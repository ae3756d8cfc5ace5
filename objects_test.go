package life_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
)

func builtIn(t *testing.T, text string) life.Pattern {
	t.Helper()
	doc, err := life.ReadOptions{}.Lookup(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return doc.Pattern
}

func advanced(t *testing.T, p life.Pattern, n int64) life.Pattern {
	t.Helper()
	later, err := p.Advance(n)
	if err != nil {
		t.Fatal(err)
	}
	return later
}

// objectsOf returns the objects of p, once it has checked that they hold each cell once.
func objectsOf(t *testing.T, p life.Pattern) []life.Object {
	t.Helper()
	objects, err := p.Objects(t.Context(), life.ObjectOptions{})
	if err != nil {
		t.Fatal(err)
	}
	rest := p
	for _, o := range objects {
		if !o.Cells.Intersection(rest).Equal(o.Cells) {
			t.Fatalf("%s at %v has cells that are not the pattern's, or are in another object", o.Apgcode, o.Cells.Bounds())
		}
		if o.Period > 0 && !advanced(t, o.Cells, o.Period).Equal(o.Cells.Move(o.DX, o.DY)) {
			t.Fatalf("%s at %v does not return as stated", o.Apgcode, o.Cells.Bounds())
		}
		rest = rest.Difference(o.Cells)
	}
	if rest.Population().Sign() != 0 {
		t.Fatalf("the cells in %v are in no object", rest.Bounds())
	}
	return objects
}

func TestObjectsInPlace(t *testing.T) {
	glider, block := builtIn(t, "glider"), builtIn(t, "block")
	far := new(big.Int).Lsh(big.NewInt(1), 200)
	for name, c := range map[string]struct {
		p    life.Pattern
		want []string
	}{
		"nothing":             {life.Pattern{}, nil},
		"a bi-block":          {block.Union(block.Move(3, 0)), []string{"Block", "Block"}},
		"about to collide":    {glider.Union(glider.FlipX().Move(9, 1)), []string{"Glider", "Glider"}},
		"chaos and a block":   {builtIn(t, "r-pentomino").Union(block.Move(8, 1)), []string{"", "Block"}},
		"far apart":           {block.MoveBig(far, nil).Union(glider.Move(0, 9)).Union(block.MoveBig(nil, far)), []string{"Block", "Glider", "Block"}},
		"a shuttle and chaos": {builtIn(t, "queen-bee-shuttle").Union(builtIn(t, "acorn").Move(0, 90)), []string{"Queen bee shuttle", ""}},
	} {
		var names []string
		for _, o := range objectsOf(t, c.p) {
			names = append(names, o.Name)
		}
		if !slices.Equal(names, c.want) {
			t.Errorf("%s: got %q, want %q", name, names, c.want)
		}
	}
}

func TestAnObjectIsWholeInAnyPhase(t *testing.T) {
	for _, name := range []string{"pulsar", "pentadecathlon", "queen-bee-shuttle", "twin-bees-shuttle", "hwss", "copperhead", "ecologist", "2-engine-cordership"} {
		p := builtIn(t, name)
		for phase := int64(0); phase < 100; phase += 3 {
			if objects := objectsOf(t, advanced(t, p, phase)); len(objects) != 1 || objects[0].Name != p.Name() {
				t.Errorf("%s in phase %d is %d objects", name, phase, len(objects))
			}
		}
	}
}

func TestObjectsOfAshAreThoseThatIdentifyCounts(t *testing.T) {
	for i := range 12 {
		soup := life.Soup(fmt.Sprint("objects", i))
		result, err := identify.Pattern(t.Context(), soup, identify.Options{Timeout: -1})
		if err != nil {
			t.Fatal(err)
		}
		got, want := map[string]int64{}, map[string]int64{}
		for _, o := range result.Objects {
			want[o.Apgcode] = o.Count
		}
		for _, o := range objectsOf(t, advanced(t, soup, result.Lifespan+100)) {
			got[o.Apgcode]++
		}
		if !maps.Equal(got, want) {
			t.Errorf("soup %d: got %v, want %v", i, got, want)
		}
		objectsOf(t, advanced(t, soup, result.Lifespan/2))
	}
}

func TestObjectsStopAtTheirLimits(t *testing.T) {
	stream := advanced(t, builtIn(t, "gosper-gun"), 1e15)
	if _, err := stream.Objects(t.Context(), life.ObjectOptions{}); !errors.Is(err, life.ErrOutOfMemory) {
		t.Errorf("10^14 gliders: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := builtIn(t, "acorn").Objects(ctx, life.ObjectOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("canceled: %v", err)
	}
	objects, err := builtIn(t, "pulsar").Objects(t.Context(), life.ObjectOptions{MaxPeriod: 2})
	if err != nil || slices.ContainsFunc(objects, func(o life.Object) bool { return o.Period > 2 }) {
		t.Errorf("periods up to 2: %v, %v", objects, err)
	}
}

// The oscillators come back together only after 10^10 generations, which is too many for HashLife.
func TestManyPeriodsReachAFarGeneration(t *testing.T) {
	n := new(big.Int).Exp(big.NewInt(10), big.NewInt(100), nil)
	var all, want life.Pattern
	for i, o := range []struct {
		name   string
		period int64
	}{{"cribbage", 19}, {"204P41", 41}, {"twin bees shuttle", 46}, {"Karel's p177", 177}, {"60P312", 312}, {"tumbler", 14}, {"pentadecathlon", 15}} {
		p := builtIn(t, o.name).Move(int64(i%3*80), int64(i/3*80))
		all = all.Union(p)
		want = want.Union(advanced(t, p, new(big.Int).Mod(n, big.NewInt(o.period)).Int64()))
	}
	u := newUniverse(t, all, life.Options{})
	for range 2 {
		succeed(t, u.AdvanceBig(t.Context(), new(big.Int).Rsh(n, 1)))
	}
	if !u.Pattern().Equal(want) || u.Generation().Cmp(n) != 0 {
		t.Errorf("%v cells, want %v", u.Population(), want.Population())
	}
}
