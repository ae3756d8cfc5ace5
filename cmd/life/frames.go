package main

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
)

// frames is the work of life run --every: the pattern as given, and then the
// generations at equal intervals.
type frames struct {
	*common
	out    *output
	format life.Format
	start  life.Pattern
	every  *big.Int
	length *big.Int // from the first frame to the last
}

func (c *common) newFrames(out *output, doc life.Document, n, every *big.Int) *frames {
	length := new(big.Int).Sub(n, new(big.Int).Mod(n, every))
	// The name and the comments would only be repeated in each frame.
	start := doc.Pattern.WithName("").WithComments()
	return &frames{common: c, out: out, format: out.choose(doc.Format), start: start, every: every, length: length}
}

// write writes each frame as soon as it is made.
func (f *frames) write(ctx context.Context) error {
	// Golly would misread such a file without a word. A pipe may still carry the frames to life identify --each.
	if f.format == life.Macrocell && !isStdout(f.out.path) {
		return usagef("a macrocell file holds one pattern, and --every writes several: give another format, such as -f rle")
	}
	shared := f.out.noCrop || f.out.draws()
	if _, onBoard := f.start.Rule().GridRect(); shared && f.out.window.rect == nil && !onBoard {
		if err := f.findWindow(ctx); err != nil {
			return err
		}
	}
	var warnings []string
	err := writeFile(ctx, f.out.path, func(w io.Writer) error {
		first := true
		return f.each(ctx, f.out.onTerminal(), func(p life.Pattern) error {
			more, err := f.writeFrame(ctx, w, p, first)
			first = false
			for _, warning := range more {
				if !slices.Contains(warnings, warning) {
					warnings = append(warnings, warning)
				}
			}
			return err
		})
	})
	if err != nil {
		return withWindowAdvice(err)
	}
	for _, warning := range warnings {
		warnf("%s", warning)
	}
	return nil
}

// findWindow sets the output's window to the smallest that holds every frame. That
// takes a run of its own, since the frames are not kept.
func (f *frames) findWindow(ctx context.Context) error {
	start := f.start
	all := life.NewRect(0, 0, 0, 0)
	err := f.each(ctx, false, func(p life.Pattern) error {
		all = all.Union(p.StateBounds())
		if f.out.draws() {
			return nil
		}
		// A window that has outgrown the format ends the run at once.
		_, err := life.WriteOptions{Format: f.format, Window: all}.Check(life.Pattern{})
		return err
	})
	f.start = start
	if all.Width.Sign() > 0 {
		f.out.window.rect = &all
	}
	return withWindowAdvice(err)
}

// each runs the pattern and calls show for each frame. With noBar there is no progress
// bar, which would be drawn among printed frames.
func (f *frames) each(ctx context.Context, noBar bool, show func(life.Pattern) error) error {
	r, err := f.startRun(ctx, f.start, new(big.Int).Add(f.start.Generation(), f.length))
	if err != nil {
		return err
	}
	defer r.end()
	f.start = life.Pattern{} // The memory cap leaves no room for the start beside the engines.
	if noBar {
		r.bar.stop()
	}
	for p, err := range r.Generations(ctx, f.length, life.SampleOptions{Every: f.every}) {
		if err == nil {
			err = show(p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeFrame writes a line of JSON, or else the frame under its generation's number.
func (f *frames) writeFrame(ctx context.Context, w io.Writer, p life.Pattern, first bool) (warnings []string, err error) {
	if f.format != life.JSON || f.out.draws() {
		if !first {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "Generation %v\n", p.Generation())
	}
	if f.out.draws() {
		_, err = io.WriteString(w, f.out.sketch(p, true))
	} else {
		cells, options := f.out.prepare(p, f.format)
		warnings, err = options.Write(ctx, w, cells)
	}
	// A person or a program may be waiting for this frame, and the next may take long.
	if buffer, ok := w.(interface{ Flush() error }); ok && err == nil && isStdout(f.out.path) {
		err = buffer.Flush()
	}
	return warnings, err
}
