package render

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"io"
	"math"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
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
// or 300 to settle. A Window or a History rule holds the camera still. With Frames the
// fate is not sought: the animation starts from p, and the camera stands still.
//
// Each frame is written when it has been drawn, so after an error w may have part of a file.
func GIF(ctx context.Context, w io.Writer, p life.Pattern, o Options) error {
	if err := o.Check(); err != nil {
		return err
	}
	panel, err := o.forPanel(o.singleForm())
	if err != nil {
		return err
	}
	f, l, err := panel.plan(ctx, pattern.Pattern(p))
	if err != nil {
		return err
	}
	pg, err := o.newPage(o.singleForm(), l, f.lastGeneration(), f.start)
	if err != nil {
		return err
	}
	if err := checkSize(geom.Big(pg.size.X), geom.Big(pg.size.Y), l.dot, f.frames); err != nil {
		return err
	}
	// The last picture, this one and their difference are held at once.
	o.Run, err = o.runBeside(3 * pg.pixels())
	if err != nil {
		return err
	}

	file := gifWriter{w: w, size: pg.size, palette: append(pg.palette(), color.Transparent), loops: f.frames > 1}
	var previous *image.Paletted
	err = f.eachFrame(ctx, f.withProgress(o.Run, 1), func(frame int, p pattern.Pattern) error {
		picture := pg.paint(f.camera(pg.layout, frame), p)
		picture.Palette = file.palette
		// With a still camera only the changed pixels are stored. With a moving one
		// nearly all change, and the whole picture compresses better.
		stored := picture
		if frame > 0 && !f.moves() {
			stored = changes(previous, picture)
		}
		previous = picture
		if f.ends && o.Speed == 0 && frame == f.frames-1 {
			return file.add(stored, finalPause)
		}
		return file.add(stored, o.delay(f.frames))
	})
	if err != nil {
		return err
	}
	return file.end()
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
