package main

import (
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
	memory *bytesFlag // --memory, which is not yet parsed when an output is made
}

func newOutput(c *common) *output {
	o := &output{memory: &c.memory}
	for _, f := range life.Formats() {
		o.format.words = append(o.format.words, string(f))
	}
	return o
}

// addFlags adds --format and --window.
func (o *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().VarP(&o.format, "format", "f", either(o.format.words))
	cmd.Flags().Var(&o.window, "window", "keep only this rectangle: left, top, width, height")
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

// write writes p with a progress bar, and prints the warnings.
func (o *output) write(ctx context.Context, p life.Pattern, input life.Format) error {
	bar := startProgress("writing")
	if isStdout(o.path) && isTerminal(os.Stdout) {
		bar.stop() // The bar would be drawn in the middle of the result.
	}
	warnings, err := o.writeQuietly(ctx, p, o.choose(input))
	bar.stop()
	if tooLarge, ok := errors.AsType[*life.TooLargeError](err); ok && !tooLarge.WholeGrid {
		if len(tooLarge.Alternatives) > 0 {
			return fmt.Errorf("%w, or keep a part with --window", err)
		}
		return fmt.Errorf("%w; keep a part with --window", err)
	}
	for _, warning := range warnings {
		warnf("%s", warning)
	}
	return err
}

// writeQuietly writes p, and prints nothing on standard error.
func (o *output) writeQuietly(ctx context.Context, p life.Pattern, f life.Format) (warnings []string, err error) {
	p = o.window.clip(p)
	options := life.WriteOptions{Format: f, Memory: budget.Writer.Of(int64(*o.memory))}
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

// writeOrDraw is like write, but draws p if the output is a terminal and no flag asks for a format.
func (o *output) writeOrDraw(ctx context.Context, p life.Pattern, input life.Format) error {
	if o.path != "" || o.format.word != "" || !isTerminal(os.Stdout) {
		return o.write(ctx, p, input)
	}
	return writeFile(ctx, "-", func(w io.Writer) error {
		p = o.window.clip(p)
		box := p.Bounds()
		columns, rows := terminalSize(os.Stdout)
		const otherRows = 3 // the command that was typed, the line below the drawing, and the next prompt
		_, err := fmt.Fprintf(w, "%sgeneration %s, population %s, size %s × %s\n",
			raster.Sketch(p, columns, max(rows-otherRows, 1)),
			count.Short(p.Generation()), count.Short(p.Population()), count.Short(box.Width), count.Short(box.Height))
		return err
	})
}
