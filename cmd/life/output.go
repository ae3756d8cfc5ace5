package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/pattern"
)

const formatHelp = `The format is that of --format, else of the file's extension (.gz compresses),
else the input's own.`

// output is where, and in what format, a command writes a pattern.
type output struct {
	path   string
	format choiceFlag
	window windowFlag
	memory *bytesFlag
}

// addFlags adds --format and --window.
func (o *output) addFlags(cmd *cobra.Command, c *common) {
	o.memory = &c.memory
	o.format.words = format.Names()
	cmd.Flags().VarP(&o.format, "format", "f", either(o.format.words))
	cmd.Flags().Var(&o.window, "window", "keep only this rectangle: left, top, width, height")
	offer(cmd, "format", o.format.words...)
	offer(cmd, "window")
}

func (o *output) addPathFlag(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE`, not to standard output")
}

// check finds what is wrong with the destination, before the work is done.
func (o *output) check() error {
	if o.format.word == "" {
		switch extension := strings.ToLower(filepath.Ext(o.path)); extension {
		case ".png", ".svg", ".gif", ".jpg", ".jpeg":
			return usagef("%s: %s is not a pattern format; 'life render' draws pictures", o.path, extension)
		}
		if f, _ := format.ByExtension(o.path); f != "" && !f.Writable() || strings.EqualFold(filepath.Ext(o.path), ".zip") {
			return usagef("%s: that format is only read; write %s", o.path, either(o.format.words))
		}
	}
	return checkWritable(o.path)
}

// choose returns the format for a pattern that came in the format input.
func (o *output) choose(input format.Format) format.Format {
	if f, ok := format.ByName(o.format.word); ok {
		return f
	}
	if f, _ := format.ByExtension(o.path); f != "" {
		return f
	}
	if input.Writable() && input != format.Apgcode {
		return input
	}
	return format.RLE
}

func (o *output) write(ctx context.Context, p pattern.Pattern, input format.Format) error {
	f, bar := o.choose(input), startProgress("writing")
	defer bar.stop()
	if isStdout(o.path) && isTerminal(os.Stdout) {
		bar.stop() // It would be drawn among the result.
	}
	warnings, err := o.save(ctx, p, f)
	if bar.stop(); err != nil {
		if _, named := errors.AsType[*fs.PathError](err); !named && !isStdout(o.path) {
			err = fmt.Errorf("%s: %w", o.path, err)
		}
		return err
	}
	for _, warning := range warnings {
		warnf("%s", warning)
	}
	return nil
}

// save is write without a word on standard error.
func (o *output) save(ctx context.Context, p pattern.Pattern, f format.Format) ([]string, error) {
	var warnings []string
	err := writeFile(ctx, o.path, func(w io.Writer) (err error) {
		p = o.window.clip(p)
		if warnings, err = format.Check(p, f); err != nil {
			return err
		}
		apgcode := func(p pattern.Pattern) (string, error) { return object.Apgcode(ctx, p) }
		return format.WriteOptions{Apgcode: apgcode, Memory: writerMemory(int64(*o.memory))}.Write(w, p, f)
	})
	if err != nil {
		return nil, err
	}
	return warnings, nil
}

// writeOrDraw draws p if nothing says how to write it and a person is looking.
func (o *output) writeOrDraw(ctx context.Context, p pattern.Pattern, input format.Format) error {
	if o.path != "" || o.format.word != "" || !isTerminal(os.Stdout) {
		return o.write(ctx, p, input)
	}
	return writeFile(ctx, "-", func(w io.Writer) error {
		p = o.window.clip(p)
		box := p.Bounds()
		columns, rows := terminalSize(os.Stdout)
		// Room is left for the command, the line below and the next prompt.
		_, err := fmt.Fprintf(w, "%sgeneration %s, population %s, size %s × %s\n",
			raster.Sketch(life.Pattern(p), columns, max(rows-3, 1)),
			count.Short(p.Generation()), count.Short(p.Population()), count.Short(box.Width), count.Short(box.Height))
		return err
	})
}
