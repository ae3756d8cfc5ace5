package main

import (
	"context"
	"errors"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/render"
)

// renderFlags are the flags of life render.
type renderFlags struct {
	out                    pictureOutput
	generations, step      countFlag
	window                 windowFlag
	size                   sizeFlag
	cell, frames           intFlag
	speed                  float64
	columns                intFlag
	noGrid, sheet          bool
	changes, counts, label bool
}

func renderCommand(c *common) *cobra.Command {
	positive := intFlag{min: 1, max: math.MaxInt32}
	f := renderFlags{cell: positive, frames: positive, columns: positive}
	cmd := &cobra.Command{
		Use:   "render PATTERN -o FILE",
		Short: "Draw a pattern as PNG, SVG or an animated GIF",
		Long: `Draw a pattern as PNG, SVG or an animated GIF.

A GIF needs no flags: an oscillator, a spaceship or a gun loops over one period,
and a pattern that settles plays until it does.

With --sheet, a PNG or SVG has successive generations side by side, as on a worksheet.

` + patternHelp + "\n\n" + countHelp,
		Example: `  life render gosper-gun -o gun.gif
  life render acorn -n 1000 --theme dark --size 1200x630 -o acorn.png
  life render glider --sheet --frames 5 --changes --counts --theme print -o sheet.svg
  life render r-pentomino --window -60,-60,120,120 --frames 100 --step 5 -o r.gif`,
		Args:              atMost(1),
		ValidArgsFunction: completePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			format, options, err := f.check(cmd.Flags().Changed)
			if err != nil {
				return err
			}
			doc, err := c.load(ctx, args)
			if err != nil {
				return err
			}
			p, err := c.advance(ctx, doc.Pattern, f.generations.n)
			if err != nil {
				return err
			}
			if f.window.rect != nil && format != "gif" && !f.sheet && hasCells(p) && !hasCells(f.window.clip(p)) {
				warnf("nothing lives in the window; the cells are in %v", p.StateBounds())
			}
			options.Run = c.options()
			return f.write(ctx, format, p, options)
		},
	}
	f.out.addFlags(cmd, "png", "svg", "gif")
	flags := cmd.Flags()
	flags.VarP(&f.generations, "generations", "n", "first advance by N generations")
	flags.Var(&f.window, "window", "show this rectangle of cells: left, top, width, height")
	flags.Var(&f.size, "size", "the picture's size in pixels (default one that suits the pattern)")
	flags.Var(&f.cell, "cell", "the side of a cell in pixels (default as large as fits)")
	flags.BoolVar(&f.noGrid, "no-grid", false, "leave out the grid lines")
	flags.BoolVar(&f.changes, "changes", false, "mark the cells that are about to be born and to die")
	flags.BoolVar(&f.counts, "counts", false, "write each cell's number of live neighbors, where cells are large enough")
	flags.BoolVar(&f.label, "label", false, "write the generation and the population below the cells")
	flags.BoolVar(&f.sheet, "sheet", false, "lay successive generations out in one PNG or SVG")
	flags.Var(&f.frames, "frames", "GIF or sheet: the number of frames (default what the pattern's fate calls for, or 6)")
	flags.Var(&f.step, "step", "GIF or sheet: the generations from one frame to the next")
	flags.Var(&f.columns, "columns", "sheet: the frames in a row (default what suits a landscape page)")
	flags.Var((*numberFlag)(&f.speed), "speed", "GIF: the `FRAMES` a second, up to 50")
	return cmd
}

// hasCells reports whether any cell is not in state 0.
func hasCells(p life.Pattern) bool { return p.StateBounds().Width.Sign() > 0 }

// check returns the format and the options, or what is wrong with the flags.
func (f *renderFlags) check(given func(flag string) bool) (string, render.Options, error) {
	o := render.Options{
		Width: f.size.width, Height: f.size.height, CellSize: int(f.cell.n), NoGrid: f.noGrid,
		Frames: int(f.frames.n), Step: f.step.n, Speed: f.speed, Columns: int(f.columns.n),
		Changes: f.changes, Counts: f.counts, Label: f.label,
		Theme: map[string]render.Theme{"light": render.Light, "dark": render.Dark, "print": render.Print}[f.out.theme.word],
	}
	if f.window.rect != nil {
		o.Window = *f.window.rect
	}
	format, err := f.out.choose("png")
	if err != nil {
		return "", o, err
	}
	for _, flag := range []string{"frames", "step"} {
		if given(flag) && format != "gif" && !f.sheet {
			return "", o, usagef("--%s is for an animation or a sheet: write a .gif file, or add --sheet", flag)
		}
	}
	switch {
	case f.sheet && format == "gif":
		return "", o, usagef("a sheet does not move: write a .png or .svg file, or leave out --sheet")
	case given("columns") && !f.sheet:
		return "", o, usagef("--columns is for a sheet: add --sheet")
	case given("speed") && format != "gif":
		return "", o, usagef("--speed is for an animation: write a .gif file")
	case given("speed") && f.speed == 0:
		return "", o, usagef("the speed must be more than 0")
	}
	toCheck := o
	if f.sheet {
		toCheck.Frames = 0 // Check would take them for the frames of an animation.
	}
	err = toCheck.Check()
	if err != nil && !errors.Is(err, life.ErrTooLarge) {
		err = usageError{err}
	}
	return format, o, err
}

func (f *renderFlags) write(ctx context.Context, format string, p life.Pattern, o render.Options) error {
	bar := startProgress("drawing")
	if f.out.onTerminal() {
		bar.stop() // The bar would be drawn in the middle of the result.
	}
	o.Run.Progress = func(at life.Progress) { bar.set(at.Done, "drawing generation "+count.Short(at.Generation)) }
	var warnings []string
	o.Warn = func(warning string) { warnings = append(warnings, warning) }
	err := writeFile(ctx, f.out.path, func(w io.Writer) error {
		switch {
		case format == "gif":
			return render.GIF(ctx, w, p, o)
		case f.sheet && format == "svg":
			return render.SheetSVG(ctx, w, p, o)
		case f.sheet:
			return render.SheetPNG(ctx, w, p, o)
		case format == "svg":
			return render.SVG(w, p, o)
		}
		return render.PNG(w, p, o)
	})
	bar.stop()
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		warnf("%s", warning)
	}
	return nil
}
