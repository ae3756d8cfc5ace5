package render

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/pattern"
)

// finalPause is how long the last frame of an animation that ends is shown, in
// hundredths of a second. It is chosen to give a viewer time to see the result.
const finalPause = 150

// GIF writes an animation of p that repeats forever. What it shows depends on
// the fate that [identify.Pattern] finds:
//
//   - An oscillator runs for exactly one period.
//   - So does a spaceship, while the camera follows it.
//   - So does a gun, a puffer or a rake, from a generation at which its stream
//     already runs off the edge.
//   - A pattern that settles or dies runs until it does. Ships may leave the picture.
//   - Any other runs for 200 frames.
//
// A frame is one generation, unless that would take over 500 frames for a period,
// or 300 to settle. A Window holds the camera still. With Frames the fate is not
// looked into: the animation starts from p, and the camera stands still.
func GIF(ctx context.Context, w io.Writer, p life.Pattern, o Options) error {
	if err := o.Check(); err != nil {
		return err
	}
	f, l, err := o.plan(ctx, pattern.Pattern(p))
	if err != nil {
		return err
	}
	var file gif.GIF
	var previous *image.Paletted
	palette := append(l.palette(), color.Transparent)
	err = f.eachFrame(ctx, f.withProgress(o.Run, 1), func(frame int, p pattern.Pattern) error {
		picture := f.camera(l, frame).paint(p)
		picture.Palette = palette
		// With a still camera only the changed pixels are stored. With a moving one
		// nearly all change, and the whole picture compresses better.
		if frame == 0 || f.moves() {
			file.Image = append(file.Image, picture)
		} else {
			file.Image = append(file.Image, changes(previous, picture))
		}
		previous = picture
		file.Disposal = append(file.Disposal, gif.DisposalNone)
		file.Delay = append(file.Delay, o.delay(f.frames))
		return nil
	})
	if err != nil {
		return err
	}
	if f.ends && o.Speed == 0 {
		file.Delay[f.frames-1] = finalPause
	}
	// With a global color table, the frames need none of their own.
	file.Config = image.Config{ColorModel: palette, Width: l.size.X, Height: l.size.Y}
	return gif.EncodeAll(cancelable{ctx, w}, &file)
}

// changes returns the smallest patch that turns one picture into the next when it is
// drawn over it. The palette's last color must be transparent.
func changes(from, to *image.Paletted) *image.Paletted {
	changed := image.Rectangle{}
	for y := range to.Rect.Dy() {
		was, is := from.Pix[y*to.Stride:][:to.Stride], to.Pix[y*to.Stride:][:to.Stride]
		if bytes.Equal(was, is) {
			continue
		}
		left, right := 0, len(is)
		for was[left] == is[left] {
			left++
		}
		for was[right-1] == is[right-1] {
			right--
		}
		changed = changed.Union(image.Rect(left, y, right, y+1))
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1) // a frame must have a pixel
	}
	patch := image.NewPaletted(changed, to.Palette)
	transparent := byte(len(to.Palette) - 1)
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		row := patch.Pix[patch.PixOffset(changed.Min.X, y):][:patch.Stride]
		start := to.PixOffset(changed.Min.X, y)
		for x := range row {
			row[x] = to.Pix[start+x]
			if row[x] == from.Pix[start+x] {
				row[x] = transparent
			}
		}
	}
	return patch
}

// delay returns the time that a frame is shown, in hundredths of a second.
func (o Options) delay(frames int) int {
	if o.Speed > 0 {
		return int(math.Round(100 / o.Speed))
	}
	// Short loops play slowly so that the eye can follow them. This gives about three
	// frames a second for a blinker, and twenty for a long run.
	return 5 + 60/frames
}

// cancelable is a writer that fails once its context is done.
type cancelable struct {
	ctx context.Context
	io.Writer
}

func (c cancelable) Write(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Writer.Write(data)
}
