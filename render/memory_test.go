package render_test

import (
	"errors"
	"image"
	"io"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/render"
)

func TestAPictureOfSeveralBandsHasEveryCell(t *testing.T) {
	// The window has over twice the dots of a band, and the soups straddle every row.
	var p life.Pattern
	for y := int64(0); y < 1200; y += 16 {
		p = p.Union(life.Soup("band").Move(3*y, y))
	}
	o := render.Options{Window: life.NewRect(0, 0, 3700, 1200), CellSize: 1}
	for _, picture := range []image.Image{decodedPNG(t, p, o), must(render.Image(p, o))} {
		if !cellsOf(picture, 1).Equal(p) {
			t.Errorf("the %T has other cells", picture)
		}
	}
}

func TestWhatCannotBeStreamedIsRefused(t *testing.T) {
	small := life.Options{Memory: 1 << 20}
	err := render.GIF(t.Context(), io.Discard, named("blinker"), render.Options{Width: 2000, Height: 2000, Run: small})
	if !errors.Is(err, life.ErrOutOfMemory) {
		t.Errorf("GIF: %v", err)
	}
	p := life.Soup("svg")
	for side := int64(16); side < 512; side *= 2 {
		p = p.Union(p.Move(side, 0))
		p = p.Union(p.Move(0, side))
	}
	if err := render.SVG(io.Discard, p, render.Options{Run: small}); !errors.Is(err, life.ErrOutOfMemory) {
		t.Errorf("SVG: %v", err)
	}
}
