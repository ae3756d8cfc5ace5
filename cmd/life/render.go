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
	out               pictureOutput
	generations, step countFlag
	window            windowFlag
	size              sizeFlag
	cell, frames      intFlag
	speed             float64
	noGrid            bool
}

func renderCommand(c *common) *cobra.Command {
	f := renderFlags{cell: intFlag{min: 1, max: math.MaxInt32}, frames: intFlag{min: 1, max: math.MaxInt32}}
	cmd := &cobra.Command{
		Use:   "render PATTERN -o FILE",
		Short: "Draw a pattern as PNG, SVG or an animated GIF",
		Long: `Draw a pattern as PNG, SVG or an animated GIF.

A GIF needs no flags: an oscillator, a spaceship or a gun loops over one period,
and a pattern that settles plays until it does.

` + patternHelp + "\n\n" + countHelp,
		Example: `  life render gosper-gun -o gun.gif
  life render acorn -n 1000 --theme dark --size 1200x630 -o acorn.png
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
			if f.window.rect != nil && format != "gif" && p.Population().Sign() > 0 && f.window.clip(p).Population().Sign() == 0 {
				warnf("nothing lives in the window; the cells are in %v", p.Bounds())
			}
			options.Run = c.options()
			return writePicture(ctx, f.out, format, p, options)
		},
	}
	f.out.addFlags(cmd, "png", "svg", "gif")
	flags := cmd.Flags()
	flags.VarP(&f.generations, "generations", "n", "first advance by N generations")
	flags.Var(&f.window, "window", "show this rectangle of cells: left, top, width, height")
	flags.Var(&f.size, "size", "the picture's size in pixels (default one that suits the pattern)")
	flags.Var(&f.cell, "cell", "the side of a cell in pixels (default as large as fits)")
	flags.BoolVar(&f.noGrid, "no-grid", false, "leave out the grid lines")
	flags.Var(&f.frames, "frames", "GIF: the number of frames (default what the pattern's fate calls for)")
	flags.Var(&f.step, "step", "GIF: the generations from one frame to the next")
	flags.Var((*numberFlag)(&f.speed), "speed", "GIF: the `FRAMES` a second, up to 50")
	return cmd
}

// check returns the format and the options, or what is wrong with the flags.
func (f *renderFlags) check(given func(flag string) bool) (string, render.Options, error) {
	o := render.Options{
		Width: f.size.width, Height: f.size.height, CellSize: int(f.cell.n), NoGrid: f.noGrid,
		Frames: int(f.frames.n), Step: f.step.n, Speed: f.speed,
	}
	if f.window.rect != nil {
		o.Window = *f.window.rect
	}
	if f.out.dark() {
		o.Theme = render.Dark
	}
	format, err := f.out.choose("png")
	if err != nil {
		return "", o, err
	}
	for _, flag := range []string{"frames", "step", "speed"} {
		if given(flag) && format != "gif" {
			return "", o, usagef("--%s is for an animation: write a .gif file", flag)
		}
	}
	if given("speed") && f.speed == 0 {
		return "", o, usagef("the speed must be more than 0")
	}
	err = o.Check()
	if err != nil && !errors.Is(err, life.ErrTooLarge) {
		err = usageError{err}
	}
	return format, o, err
}

func writePicture(ctx context.Context, out pictureOutput, format string, p life.Pattern, o render.Options) error {
	bar := startProgress("drawing")
	defer bar.stop()
	if out.onTerminal() {
		bar.stop() // The bar would be drawn in the middle of the result.
	}
	o.Run.Progress = func(at life.Progress) { bar.set(at.Done, "drawing generation "+count.Short(at.Generation)) }
	return writeFile(ctx, out.path, func(w io.Writer) error {
		switch format {
		case "gif":
			return render.GIF(ctx, w, p, o)
		case "svg":
			return render.SVG(w, p, o)
		}
		return render.PNG(w, p, o)
	})
}
