package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/draw/raster"
)

const formatHelp = `The format is that of --format, else of the file's extension (.gz compresses),
else the input's own.`

// output is where, and in what format, a command writes a pattern.
type output struct {
	path   string
	format choiceFlag
	window windowFlag
	noCrop bool
	board  *boardFlags
	memory *bytesFlag // --memory, which is not yet parsed when an output is made
}

func newOutput(c *common) *output {
	o := &output{board: &c.board, memory: &c.memory}
	for _, f := range life.Formats() {
		o.format.words = append(o.format.words, string(f))
	}
	return o
}

// addFlags adds --format, --window and --no-crop.
func (o *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().VarP(&o.format, "format", "f", either(o.format.words))
	cmd.Flags().Var(&o.window, "window", "keep only this rectangle: left, top, width, height")
	cmd.Flags().BoolVar(&o.noCrop, "no-crop", false, "write the whole window, dead cells included, in json, grid, csv or cells")
	offer(cmd, "format", o.format.words...)
	offer(cmd, "window")
}

func (o *output) addPathFlag(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE`, not to standard output")
}

// check finds what is wrong with the destination. Call it before the work, so that none is wasted.
func (o *output) check() error {
	if o.format.word == "" {
		switch extension := strings.ToLower(filepath.Ext(o.path)); extension {
		case ".png", ".svg", ".gif", ".jpg", ".jpeg":
			return usagef("%s: %s is not a pattern format; 'life render' draws pictures", o.path, extension)
		}
		if _, err := life.FormatOf(o.path); err != nil {
			return usagef("%s: that format is only read; write %s", o.path, either(o.format.words))
		}
	}
	return checkWritable(o.path)
}

// choose returns the format to write a pattern in that was read in the format input.
func (o *output) choose(input life.Format) life.Format {
	if o.format.word != "" {
		return life.Format(o.format.word)
	}
	if f, _ := life.FormatOf(o.path); f != "" {
		return f
	}
	// An apgcode is not kept, because it cannot tell one generation from another.
	if slices.Contains(life.Formats(), input) && input != life.Apgcode {
		return input
	}
	return life.RLE
}

// checkFormat finds what is wrong with the format, which may be that of the input.
func (o *output) checkFormat(input life.Format) error {
	if f := o.choose(input); o.noCrop && !f.HoldsDeadCells() {
		return usagef("--no-crop needs a format that has dead cells, and %s has none: give -f json, grid, csv or cells", f)
	}
	return nil
}

// checkWindow finds --no-crop without a window, which only a pattern on a board can do without.
func (o *output) checkWindow(p life.Pattern) error {
	if _, onBoard := p.Rule().GridRect(); o.noCrop && o.window.rect == nil && !onBoard {
		return usagef("--no-crop writes the whole window: give one, as in --window 0,0,10,10")
	}
	return nil
}

func (o *output) onTerminal() bool { return isStdout(o.path) && isTerminal(os.Stdout) }

// write writes p with a progress bar, and prints the warnings.
func (o *output) write(ctx context.Context, p life.Pattern, input life.Format) error {
	if err := cmp.Or(o.checkWindow(p), o.checkFormat(input)); err != nil {
		return err
	}
	bar := startProgress("writing")
	if o.onTerminal() {
		bar.stop() // The bar would be drawn in the middle of the result.
	}
	warnings, err := o.writeQuietly(ctx, p, o.choose(input))
	bar.stop()
	for _, warning := range warnings {
		warnf("%s", warning)
	}
	return withWindowAdvice(err)
}

// withWindowAdvice adds --window to the error for a pattern that is too large, if that would help.
func withWindowAdvice(err error) error {
	tooLarge, ok := errors.AsType[*life.TooLargeError](err)
	switch {
	case !ok || tooLarge.WholeGrid:
		return err
	case len(tooLarge.Alternatives) > 0:
		return fmt.Errorf("%w, or keep a part with --window", err)
	}
	return fmt.Errorf("%w; keep a part with --window", err)
}

// prepare applies the flags, and returns the pattern to write with the options for that.
func (o *output) prepare(p life.Pattern, f life.Format) (life.Pattern, life.WriteOptions) {
	p = o.window.clip(p)
	options := life.WriteOptions{Format: f, Memory: budget.Writer.Of(int64(*o.memory))}
	if o.noCrop || o.board.given() && f.HoldsDeadCells() {
		options.Window, _ = p.Rule().GridRect()
	}
	if o.board.given() && f.HoldsDeadCells() {
		// The matrix has the board's size, and the same flag reads it again, so no warning
		// about the board is due. The format would drop it anyway.
		p = p.WithRule(p.Rule().OnPlane())
	}
	if o.noCrop && o.window.rect != nil {
		options.Window = *o.window.rect
	}
	return p, options
}

// writeQuietly writes p, and prints nothing on standard error.
func (o *output) writeQuietly(ctx context.Context, p life.Pattern, f life.Format) (warnings []string, err error) {
	p, options := o.prepare(p, f)
	// A context alone cannot end a write that is waiting for a pipe.
	switch {
	case isStdout(o.path):
		return interruptible(ctx, func() ([]string, error) { return options.Write(ctx, os.Stdout, p) })
	case isPipeOrDevice(o.path):
		return interruptible(ctx, func() ([]string, error) { return options.Save(ctx, o.path, p) })
	}
	// Saving to a file is waited for, so that it can remove its temporary file.
	return options.Save(ctx, o.path, p)
}

// draws reports whether the output is a terminal and no flag asks for a format.
func (o *output) draws() bool { return o.path == "" && o.format.word == "" && isTerminal(os.Stdout) }

// writeOrDraw is like write, but draws p if the output draws.
func (o *output) writeOrDraw(ctx context.Context, p life.Pattern, input life.Format) error {
	if !o.draws() {
		return o.write(ctx, p, input)
	}
	return writeFile(ctx, "-", func(w io.Writer) error {
		p = o.window.clip(p)
		box := p.StateBounds()
		_, err := fmt.Fprintf(w, "%sgeneration %s, population %s, size %s × %s\n", o.sketch(p, o.noCrop || o.board.given()),
			count.Short(p.Generation()), count.Short(p.Population()), count.Short(box.Width), count.Short(box.Height))
		return err
	})
}

// sketch draws p to fit the terminal. With whole it draws all of the window or else of
// the board, if there is either, and otherwise just the live cells.
func (o *output) sketch(p life.Pattern, whole bool) string {
	columns, rows := terminalSize(os.Stdout)
	const otherRows = 3 // the command that was typed, the line of figures, and the next prompt
	rows -= otherRows
	area, ok := p.Rule().GridRect()
	if o.window.rect != nil {
		area, ok = *o.window.rect, true
	}
	if whole && ok {
		return raster.SketchRect(p, area, columns, rows)
	}
	return raster.Sketch(p, columns, rows)
}
