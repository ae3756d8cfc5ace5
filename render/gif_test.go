package render_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"math/big"
	"slices"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/render"
)

// decodedGIF returns the frames as a viewer shows them, and their delays.
func decodedGIF(t *testing.T, p life.Pattern, o render.Options) (frames []image.Image, delays []int) {
	t.Helper()
	var file bytes.Buffer
	if err := render.GIF(t.Context(), &file, p, o); err != nil {
		t.Fatal(err)
	}
	animation := must(gif.DecodeAll(&file))
	if len(animation.Image) > 1 && animation.LoopCount != 0 {
		t.Errorf("the loop count is %d", animation.LoopCount)
	}
	screen := image.NewRGBA(image.Rect(0, 0, animation.Config.Width, animation.Config.Height))
	for _, patch := range animation.Image {
		screen = &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect}
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		frames = append(frames, screen)
	}
	return frames, animation.Delay
}

func TestGIFFramesAreTheGenerations(t *testing.T) {
	p, window := life.Soup("gif"), life.NewRect(-20, -20, 56, 56)
	var done []float64
	frames, delays := decodedGIF(t, p, render.Options{
		Window: window, CellSize: 6, Frames: 25, Step: big.NewInt(7), Speed: 4,
		Run: life.Options{Progress: func(at life.Progress) { done = append(done, at.Done) }},
	})
	if !slices.Equal(delays, slices.Repeat([]int{25}, 25)) {
		t.Errorf("the delays are %v", delays)
	}
	if !slices.IsSorted(done) || done[len(done)-1] != 1 {
		t.Errorf("the progress was %v", done)
	}
	for i, frame := range frames {
		if !cellsOf(frame, 6).Move(-20, -20).Equal(must(p.Advance(7 * int64(i))).Clip(window)) {
			t.Fatalf("frame %d is wrong", i)
		}
	}
}

func TestGIFHoldsEveryFrame(t *testing.T) {
	frames, _ := decodedGIF(t, named("glider"), render.Options{Frames: 40, CellSize: 1})
	first := cellsOf(frames[0], 1)
	for i, frame := range frames {
		if !clearOfEdges(frame) || !cellsOf(frame, 1).Equal(must(first.Advance(int64(i)))) {
			t.Fatalf("frame %d is wrong", i)
		}
	}
}

func TestGIFCanBeCanceled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := render.GIF(ctx, io.Discard, named("acorn"), render.Options{Run: life.Options{Progress: func(life.Progress) { cancel() }}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
