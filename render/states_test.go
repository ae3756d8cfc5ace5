package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"math/big"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
	"github.com/boundless-life/life/render"
)

func colorAt(picture image.Image, x, y int) color.RGBA {
	return color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
}

func TestHistoryHasItsCustomaryColorsAndIsFramedWithItsMarks(t *testing.T) {
	history, _ := rule.Rule{}.WithHistory()
	p := must(life.FromStates([][]int{{2, 1, 3, 5, 4, 6}}, life.Rule(history)))
	for _, theme := range []render.Theme{render.Light, render.Dark} {
		picture := decodedPNG(t, p, render.Options{CellSize: 1, Theme: theme})
		const margin = 2
		if size := picture.Bounds().Size(); size != image.Pt(6+2*margin, 1+2*margin) {
			t.Fatalf("the picture's size is %v", size)
		}
		for x, want := range []color.RGBA{{0, 0, 128, 255}, {0, 255, 0, 255}, {216, 255, 216, 255}, {255, 255, 0, 255}, {255, 0, 0, 255}, {96, 96, 96, 255}} {
			if got := colorAt(picture, margin+x, margin); got != want {
				t.Errorf("theme %d: cell %d is %v, want %v", theme, x, got, want)
			}
		}
	}
}

func TestEachDyingStateHasItsColor(t *testing.T) {
	for _, name := range []string{"/2/3", "/2/129", "/2/130", "/2/256"} {
		r := must(life.ParseRule(name))
		row := make([]int, r.States())
		for state := range row {
			row[state] = state
		}
		o := render.Options{CellSize: 1, Window: life.NewRect(0, 0, int64(len(row)), 1)}
		picture := decodedPNG(t, must(life.FromStates([][]int{row}, r)), o)
		colors := raster.Colors(r, colorAt(picture, 0, 0), colorAt(picture, 1, 0))
		for state, want := range colors {
			// Where the palette has no room for all, a state may take the color of a neighbor.
			if got := colorAt(picture, state, 0); got != want && (len(colors) <= 129 || state < 3 || got != colors[state-1] && got != colors[max(state-2, 2)]) {
				t.Errorf("%s: state %d is %v, want %v", name, state, got, want)
			}
		}
	}
}

func TestGIFWithStates(t *testing.T) {
	frames := func(p life.Pattern) int {
		var file bytes.Buffer
		if err := render.GIF(t.Context(), &file, p, render.Options{CellSize: 1}); err != nil {
			t.Fatal(err)
		}
		return len(must(gif.DecodeAll(&file)).Image)
	}
	history := must(life.ParseRule("LifeHistory"))
	for name, c := range map[string]struct {
		p    life.Pattern
		want int
	}{
		"a gun loops":                   {named("gosper-gun").WithRule(history), 30},
		"a ship draws its track":        {named("glider").WithRule(history), 200},
		"a Generations ship loops":      {must(life.FromStates([][]int{{2, 1}, {2, 1}}, must(life.ParseRule("/2/3")))), 1},
		"dying cells fade to their end": {must(life.FromStates([][]int{{1}}, must(life.ParseRule("/2/9")))), 9},
	} {
		if got := frames(c.p); got != c.want {
			t.Errorf("%s: %d frames, want %d", name, got, c.want)
		}
	}
}

func TestChangesFollowTheStates(t *testing.T) {
	random := lifetest.Seeded(7)
	const side = 20
	for range 60 {
		r := lifetest.RandomFamily(random, rule.Rule{})
		generation := random.IntN(2)
		now := lifetest.Soup(random, 2, 2, side-4, side-4, 0.5).RandomStates(random, r)
		p := now.Pattern(r).WithGeneration(big.NewInt(int64(generation)))
		next := now.Advance(r, generation, 1).Pattern(r)
		o := render.Options{CellSize: 1, Window: life.NewRect(0, 0, side, side)}
		plain := decodedPNG(t, life.Pattern(p), o)
		o.Changes = true
		annotated := decodedPNG(t, life.Pattern(p), o)
		for i := range side * side {
			x, y := i%side, i/side
			changes := p.Alive(geom.Big(x), geom.Big(y)) != next.Alive(geom.Big(x), geom.Big(y))
			if shown := colorAt(plain, x, y) != colorAt(annotated, x, y); shown != changes {
				t.Fatalf("%v at generation %d: the cell %d,%d is shown to change: %t, want %t", r, generation, x, y, shown, changes)
			}
		}
	}
}
