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

func TestOscillatorLoopsOverOnePeriod(t *testing.T) {
	for name, period := range map[string]int{"block": 1, "blinker": 2, "pentadecathlon": 15} {
		frames, _ := decodedGIF(t, named(name), render.Options{CellSize: 1})
		first := cellsOf(frames[0], 1)
		if len(frames) != period || !atOrigin(first).Equal(named(name)) {
			t.Errorf("%s: %d frames from %v", name, len(frames), first)
		}
		for i, frame := range frames {
			if !clearOfEdges(frame) || !cellsOf(frame, 1).Equal(must(first.Advance(int64(i)))) {
				t.Errorf("%s: frame %d is wrong", name, i)
			}
		}
	}
	// Steps of 6 return to the first frame after two periods of 15.
	if frames, _ := decodedGIF(t, named("pentadecathlon"), render.Options{Step: big.NewInt(6)}); len(frames) != 5 {
		t.Errorf("%d frames with a step", len(frames))
	}
}

func TestLongPeriodIsSampled(t *testing.T) {
	const period = 4 * 19 * 20
	p := named("glider").WithRule(must(life.ParseRule("B3/S23:T19,20")))
	frames, _ := decodedGIF(t, p, render.Options{CellSize: 1})
	if len(frames) != 500 {
		t.Fatalf("%d frames", len(frames))
	}
	for i, frame := range frames {
		if !cellsOf(frame, 1).Move(-9, -10).Equal(p) {
			t.Fatalf("frame %d is wrong", i)
		}
		p = must(p.Advance(int64((i+1)*period/500 - i*period/500)))
	}
}

func TestCameraFollowsAShip(t *testing.T) {
	// With cells of 4 pixels a glider's camera moves by a pixel a frame.
	for quarters, way := range []image.Point{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		p := named("glider").Turn(quarters)
		frames, _ := decodedGIF(t, p, render.Options{CellSize: 4})
		if len(frames) != 4 {
			t.Fatalf("%d frames", len(frames))
		}
		corner := cellsOf(frames[0], 1).Bounds()
		for i, frame := range frames {
			now := must(p.Advance(int64(i)))
			x := corner.X.Int64() + 4*(now.Bounds().X.Int64()-p.Bounds().X.Int64()) - int64(i*way.X)
			y := corner.Y.Int64() + 4*(now.Bounds().Y.Int64()-p.Bounds().Y.Int64()) - int64(i*way.Y)
			want := cellsOf(decodedPNG(t, now, render.Options{Window: now.Bounds(), CellSize: 4}), 1).Move(x, y)
			if !clearOfEdges(frame) || !cellsOf(frame, 1).Equal(want) {
				t.Errorf("toward %v: frame %d is wrong", way, i)
			}
		}
	}
}

func TestStreamsLoopAndRunOffTheEdge(t *testing.T) {
	for _, test := range []struct {
		name          string
		width, period int
	}{
		{"gosper-gun", 0, 30}, {"gosper-gun", 150, 30}, {"simkin-gun", 0, 120},
		{"space-rake", 0, 20}, {"blinker-puffer", 0, 8}, {"5x5-infinite-growth", 0, 288},
	} {
		frames, _ := decodedGIF(t, named(test.name), render.Options{CellSize: 1, Width: test.width, Height: test.width})
		if len(frames) != test.period || !slices.ContainsFunc(frames, func(frame image.Image) bool { return !clearOfEdges(frame) }) {
			t.Fatalf("%s: %d frames, or nothing at the edge", test.name, len(frames))
		}
		// Away from the edge each frame leads to the next, and the last to the first.
		size := frames[0].Bounds().Size()
		inside := life.NewRect(2, 2, int64(size.X-4), int64(size.Y-4))
		for i, frame := range frames {
			want, next := must(cellsOf(frame, 1).Advance(1)), cellsOf(frames[(i+1)%len(frames)], 1).Clip(inside)
			follows := false
			for pan := range int64(9) {
				follows = follows || want.Move(pan%3-1, pan/3-1).Clip(inside).Equal(next)
			}
			if !follows || next.Population().Sign() == 0 {
				t.Fatalf("%s: frame %d does not lead to the next", test.name, i)
			}
		}
	}
}

func TestGunLoopsWithItsNeighbor(t *testing.T) {
	p := named("gosper-gun").Union(named("figure-eight").Move(0, -15))
	if frames, _ := decodedGIF(t, p, render.Options{CellSize: 1}); len(frames) != 120 {
		t.Errorf("%d frames for the periods 30 and 8", len(frames))
	}
}

func TestMethuselahPlaysUntilItSettles(t *testing.T) {
	frames, delays := decodedGIF(t, named("r-pentomino"), render.Options{CellSize: 1})
	last := len(frames) - 1
	x, y := cellsOf(frames[0], 1).Bounds().X, cellsOf(frames[0], 1).Bounds().Y
	settled, shown := must(named("r-pentomino").MoveBig(x, y).Advance(1103)), cellsOf(frames[last], 1)
	// Only the six gliders have left.
	if len(frames) > 300 || !shown.Difference(settled).Equal(life.Pattern{}) || shown.Population().Int64() != 116-6*5 || delays[last] <= delays[0] {
		t.Errorf("%d frames, of which the last has %v and the delay %d", len(frames), shown, delays[last])
	}

	frames, _ = decodedGIF(t, named("diehard"), render.Options{CellSize: 1})
	if len(frames) != 131 || !clearOfEdges(frames[129]) || cellsOf(frames[130], 1).Population().Sign() != 0 {
		t.Errorf("diehard has %d frames, or does not die in the last", len(frames))
	}
	if frames, _ = decodedGIF(t, life.Pattern{}, render.Options{}); len(frames) != 1 {
		t.Errorf("nothing takes %d frames", len(frames))
	}
	if err := render.GIF(t.Context(), io.Discard, named("rabbits"), render.Options{Step: big.NewInt(1)}); !errors.Is(err, life.ErrTooLarge) {
		t.Errorf("every generation of rabbits gave %v", err)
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
