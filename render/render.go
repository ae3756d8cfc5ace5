// Package render makes pictures and animations of Life patterns.
//
// [Image], [PNG] and [SVG] show one generation, and [GIF] shows the pattern
// running. [SheetImage], [SheetPNG] and [SheetSVG] lay successive generations out
// side by side, as on a worksheet. With the zero [Options] each fits the pattern with a margin, at a
// size that suits a web page, and draws grid lines when the cells are large.
//
// A pattern with more cells across than the picture has pixels is shaded by
// density, and every live cell still leaves a mark. Drawing takes time in proportion
// to the pixels, not the cells, so a pattern of 10^99 cells is as quick as any other.
//
// If the pattern's rule has more than two states, each has a color.
package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Past these limits the error is [life.ErrTooLarge]. They are round numbers that keep
// a picture within what other programs can open, and its drawing within seconds.
const (
	maxSide        = 32_768 // within GIF's 16-bit sizes
	maxPixels      = 100_000_000
	maxFrames      = 10_000
	maxTotalPixels = 500_000_000
	maxSVGShapes   = 2_000_000 // a run takes about 20 bytes
)

// These bound the frames a second. A GIF's delay is a 16-bit number of hundredths of a
// second, and browsers ignore a delay below 2.
const slowest, fastest = 0.01, 50

// Options say what to show, and how. The zero value is right for most uses.
//
// A picture may have 32,768 pixels on a side and 100 million in all. An
// animation may have 10,000 frames and 500 million pixels in all. Past these
// limits the error is [life.ErrTooLarge].
type Options struct {
	// Window is the rectangle of cells to show, with no margin. The zero Rect
	// stands for the whole pattern.
	Window life.Rect
	// Width and Height are the picture's size in pixels. One that is 0 follows
	// from what is shown.
	Width, Height int
	// CellSize is the side of a cell in pixels; 0 means as large as fits. If
	// Width or Height leaves too little room for it, the middle is shown.
	CellSize int
	Theme    Theme
	// NoGrid leaves out the lines between cells of 6 pixels or more.
	NoGrid bool

	// Changes colors the cells that are about to be born and to die, unless the
	// picture is so far zoomed out that a pixel stands for several cells.
	Changes bool
	// Counts writes in each cell how many live neighbors it has, if cells have 12 pixels or more.
	Counts bool
	// Label writes the generation and the population below the cells, and a key to
	// Changes and Counts. A sheet has the generations and the key even without it.
	Label bool
	// Warn, if set, is told when Changes or Counts are left out because the cells are too small.
	Warn func(warning string)

	// The rest are for a GIF or a sheet.

	// Frames is the number of frames. For a GIF, 0 means as many as the pattern's
	// fate calls for. For a sheet it means 6, and the most is 1,000.
	Frames int
	// Step is the generations from one frame to the next. With nil it is 1,
	// unless Frames is 0 and that would make an animation too long.
	Step *big.Int
	// Columns is the number of frames in a row of a sheet; 0 means one that suits a landscape page.
	Columns int
	// Speed is in frames a second, from 0.01 to 50; 0 means one that suits their number.
	Speed float64
	// Run has the options for running the pattern. Its Progress is told how much of
	// the whole animation is done. Its Memory covers the frames too. It also limits an
	// SVG, and a PNG that has labels, changes or counts or is in the theme [Print].
	Run life.Options
}

// Check returns the error that the options would give whatever the pattern. It
// lets a caller fail before a long run.
func (o Options) Check() error {
	window, windowed := o.window()
	switch {
	case min(o.Width, o.Height, o.CellSize, o.Frames, o.Columns) < 0:
		return errors.New("a size or a number of frames or columns cannot be negative")
	case windowed && (window.Width.Sign() <= 0 || window.Height.Sign() <= 0):
		return fmt.Errorf("the window, %v, has no cells", o.Window)
	case !o.Theme.known():
		return fmt.Errorf("there is no theme %d", o.Theme)
	case o.Step != nil && o.Step.Sign() <= 0:
		return errors.New("the step must be at least 1")
	case o.Speed != 0 && !(o.Speed >= slowest && o.Speed <= fastest):
		return fmt.Errorf("the speed must be from %v to %v frames a second", slowest, fastest)
	case o.Frames > maxFrames:
		return checkFrames(o.Frames)
	}
	smallest := scene{area: geom.NewRect(0, 0, 1, 1), exact: true}
	if windowed {
		smallest.area = window
	}
	if _, err := o.forPanel(o.singleForm()); err != nil {
		return err
	}
	_, err := o.layOut(smallest, max(o.Frames, 1))
	return err
}

// memory returns a budget of the whole cap.
func (o Options) memory() *budget.Budget { return budget.New(cmp.Or(o.Run.Memory, life.DefaultMemory)) }

// runBeside returns the options for running a pattern while so many pixels are held, at
// a byte each. It fails if they are more than their share of the memory.
func (o Options) runBeside(pixels int64) (life.Options, error) {
	memory := o.memory()
	if pixels > budget.Picture.Of(memory.Limit()) {
		return o.Run, memory.Exceeded()
	}
	o.Run.Memory = memory.Limit() - min(pixels, memory.Limit()/2)
	return o.Run, nil
}

// window returns Window without nil fields, and whether there is one.
func (o Options) window() (r geom.Rect, given bool) {
	w := o.Window
	r = geom.Rect{X: geom.OrZero(w.X), Y: geom.OrZero(w.Y), Width: geom.OrZero(w.Width), Height: geom.OrZero(w.Height)}
	return r, o.Window != life.Rect{}
}

// Image returns a picture of p.
func Image(p life.Pattern, o Options) (image.Image, error) {
	pg, err := o.still(pattern.Pattern(p))
	if err != nil {
		return nil, err
	}
	return pg.paint(pg.layout, pattern.Pattern(p)), nil
}

// PNG writes a picture of p. Unless the picture has labels, changes or counts, or is in the
// theme [Print], PNG holds only a few rows of it at a time.
func PNG(w io.Writer, p life.Pattern, o Options) error {
	pg, err := o.still(pattern.Pattern(p))
	if err != nil {
		return err
	}
	if pg.plain() {
		return png.Encode(w, lazyImage{pg.layout.newPainter(pattern.Pattern(p)), pg.palette()})
	}
	if _, err := o.runBeside(pg.pixels()); err != nil {
		return err
	}
	return png.Encode(w, pg.paint(pg.layout, pattern.Pattern(p)))
}

// still lays out a picture of one generation.
func (o Options) still(p pattern.Pattern) (*page, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	panel, err := o.forPanel(o.singleForm())
	if err != nil {
		return nil, err
	}
	l, err := panel.layOut(o.sceneOf(p), 1)
	if err != nil {
		return nil, err
	}
	return o.newPage(o.singleForm(), l, p.Generation(), p)
}
