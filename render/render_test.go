package render_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"math/big"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/render"
)

// must is for calls that only a mistake in the test could fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func named(name string) life.Pattern { return must(life.Named(name)) }

func decodedPNG(t *testing.T, p life.Pattern, o render.Options) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := render.PNG(&file, p, o); err != nil {
		t.Fatal(err)
	}
	return must(png.Decode(&file))
}

func brightness(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

// inked reports whether a color of the light theme is that of cells.
func inked(c color.Color) bool { return brightness(c) < 200 }

// cellsOf reads a picture in the light theme, by the last pixel of each square.
func cellsOf(picture image.Image, cellSize int) life.Pattern {
	return life.FromCells(func(yield func(life.Cell) bool) {
		for y := range picture.Bounds().Dy() / cellSize {
			for x := range picture.Bounds().Dx() / cellSize {
				if inked(picture.At((x+1)*cellSize-1, (y+1)*cellSize-1)) && !yield(life.Cell{X: int64(x), Y: int64(y)}) {
					return
				}
			}
		}
	})
}

func atOrigin(p life.Pattern) life.Pattern {
	box := p.Bounds()
	return p.MoveBig(box.X.Neg(box.X), box.Y.Neg(box.Y))
}

// clearOfEdges reports whether a picture shows cells, and none at its edge.
func clearOfEdges(picture image.Image) bool {
	box := cellsOf(picture, 1).Bounds()
	ink := image.Rect(0, 0, int(box.Width.Int64()), int(box.Height.Int64())).Add(image.Pt(int(box.X.Int64()), int(box.Y.Int64())))
	return !ink.Empty() && ink.In(picture.Bounds().Inset(1))
}

func TestWindowShowsExactlyItsCells(t *testing.T) {
	random := lifetest.Seeded(1)
	p := life.Pattern(lifetest.Soup(random, -70, -50, 130, 110, 0.4).Pattern())
	for range 40 {
		x, y, size := random.Int64N(160)-100, random.Int64N(160)-100, 1+random.IntN(9)
		window := life.NewRect(x, y, 1+random.Int64N(90), 1+random.Int64N(90))
		picture := decodedPNG(t, p, render.Options{Window: window, CellSize: size})
		if want := image.Pt(int(window.Width.Int64()), int(window.Height.Int64())).Mul(size); picture.Bounds().Size() != want {
			t.Fatalf("%v at %d: the size is %v, want %v", window, size, picture.Bounds().Size(), want)
		}
		if !cellsOf(picture, size).Move(x, y).Equal(p.Clip(window)) {
			t.Fatalf("%v at %d: wrong cells", window, size)
		}
	}
}

func TestZoomedOutWindowMarksExactlyItsLiveBlocks(t *testing.T) {
	world := lifetest.Soup(lifetest.Seeded(2), -300, -300, 600, 600, 0.002)
	const left, top, side, block = -203, -177, 400, 8
	picture := decodedPNG(t, life.Pattern(world.Pattern()), render.Options{Window: life.NewRect(left, top, side, side), Width: side / block})
	want := life.FromCells(func(yield func(life.Cell) bool) {
		for cell := range world {
			if x, y := cell.X-left, cell.Y-top; min(x, y) >= 0 && max(x, y) < side && !yield(life.Cell{X: x / block, Y: y / block}) {
				return
			}
		}
	})
	if got := cellsOf(picture, 1); !got.Equal(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDenserIsDarker(t *testing.T) {
	var p life.Pattern
	for i, density := range []float64{0.05, 0.3, 1} {
		p = p.Union(must(life.RandomSoup("shade", 64, 64, density)).Move(64*int64(i), 0))
	}
	picture := decodedPNG(t, p, render.Options{Window: life.NewRect(0, 0, 256, 64), Width: 4})
	if a, b, c, empty := brightness(picture.At(0, 0)), brightness(picture.At(1, 0)), brightness(picture.At(2, 0)), brightness(picture.At(3, 0)); empty <= a || a <= b || b <= c {
		t.Errorf("brightness %d, %d, %d, and %d where empty", a, b, c, empty)
	}
}

func TestDefaultsFitWithAMargin(t *testing.T) {
	u := must(life.NewUniverse(named("gosper-gun"), life.Options{}))
	defer u.Close()
	if err := u.AdvanceBig(t.Context(), new(big.Int).Exp(big.NewInt(10), big.NewInt(30), nil)); err != nil {
		t.Fatal(err)
	}
	for name, p := range map[string]life.Pattern{
		"glider": named("glider"), "gun": named("gosper-gun"), "gun at 10^30": u.Pattern(),
		"soup": must(life.RandomSoup("fit", 3000, 200, 0.3)), "far away": named("pulsar").Move(math.MaxInt64, math.MinInt64),
	} {
		picture := decodedPNG(t, p, render.Options{})
		if side := max(picture.Bounds().Dx(), picture.Bounds().Dy()); side < 200 || side > 1440 || !clearOfEdges(picture) {
			t.Errorf("%s: %v, clear of the edges: %v", name, picture.Bounds(), clearOfEdges(picture))
		}
	}
}

func TestLoneGliderStaysVisible(t *testing.T) {
	p := named("glider").Union(named("glider").Move(1e15, 1e15))
	picture := decodedPNG(t, p, render.Options{})
	marks, half := cellsOf(picture, 1), int64(picture.Bounds().Dx()/2)
	for _, corner := range []int64{0, half} {
		if marks.Clip(life.NewRect(corner, corner, half, half)).Population().Int64() < 9 {
			t.Errorf("no mark of 3×3 pixels in the quarter at %d", corner)
		}
	}
}

func TestSizeIsExact(t *testing.T) {
	for _, p := range []life.Pattern{{}, named("glider"), named("glider").Union(named("block").Move(1e9, -1e7))} {
		for _, size := range []image.Point{{1, 1}, {2, 500}, {333, 77}, {1920, 1080}} {
			if got := decodedPNG(t, p, render.Options{Width: size.X, Height: size.Y}).Bounds().Size(); got != size {
				t.Errorf("got %v, want %v", got, size)
			}
		}
	}
}

func TestGridAndThemes(t *testing.T) {
	window := life.NewRect(0, 0, 3, 3)
	hasGrid := func(o render.Options) bool {
		o.Window = window
		picture := decodedPNG(t, life.Pattern{}, o)
		return picture.At(o.CellSize, 1) != picture.At(1, 1)
	}
	if !hasGrid(render.Options{CellSize: 6}) || hasGrid(render.Options{CellSize: 5}) || hasGrid(render.Options{CellSize: 6, NoGrid: true}) {
		t.Error("the grid should start at cells of 6 pixels, and go with NoGrid")
	}
	dark := decodedPNG(t, named("glider"), render.Options{Window: window, CellSize: 1, Theme: render.Dark})
	if !cellsOf(dark, 1).Xor(named("glider")).Equal(must(life.Parse("3o$3o$3o!"))) {
		t.Error("the dark theme should have light cells on a dark ground")
	}
}

func TestBoundedGridIsShownWhole(t *testing.T) {
	p := named("glider").WithRule(must(life.ParseRule("B3/S23:T20,10")))
	picture := decodedPNG(t, p, render.Options{CellSize: 2})
	if picture.Bounds().Size() != image.Pt(40, 20) || !cellsOf(picture, 2).Equal(p.Move(10, 5)) {
		t.Errorf("got %v with %v", picture.Bounds(), cellsOf(picture, 2))
	}
}

func TestBadOptionsWriteNothing(t *testing.T) {
	wide := named("glider").Union(named("glider").Move(1e6, 0))
	writers := map[string]func(io.Writer, life.Pattern, render.Options) error{
		"PNG": render.PNG, "SVG": render.SVG,
		"GIF": func(w io.Writer, p life.Pattern, o render.Options) error { return render.GIF(t.Context(), w, p, o) },
	}
	for _, test := range []struct {
		options  render.Options
		tooLarge bool
	}{
		{render.Options{Width: -1}, false},
		{render.Options{Window: life.NewRect(1, 1, 0, 5)}, false},
		{render.Options{Theme: 7}, false},
		{render.Options{Step: big.NewInt(0)}, false},
		{render.Options{Speed: math.NaN()}, false},
		{render.Options{Speed: 51}, false},
		{render.Options{CellSize: 1}, true},
		{render.Options{CellSize: math.MaxInt, Width: 10, Height: 10}, true},
		{render.Options{Width: math.MaxInt, Height: math.MaxInt}, true},
		{render.Options{Width: 20_000, Height: 20_000}, true},
		{render.Options{Frames: 10_001}, true},
		{render.Options{Frames: 1000, Width: 1000, Height: 1000}, true},
	} {
		for name, write := range writers {
			var file bytes.Buffer
			if err := write(&file, wide, test.options); err == nil || errors.Is(err, life.ErrTooLarge) != test.tooLarge || file.Len() > 0 {
				t.Errorf("%s with %+v: %d bytes and the error %v", name, test.options, file.Len(), err)
			}
		}
	}
}
