package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/quote"
	"github.com/boundless-life/life/internal/rule"
)

const (
	sheetFrames    = 6    // unless the options say otherwise
	maxSheetFrames = 1000 // a round number; no one reads more on one page

	// Without a size, a sheet fits in the shape of a landscape page of A4.
	sheetWidth, sheetHeight = 1600, 1130
	sheetEm                 = 20
	// A sheet with more frames than fit in leastSlot pixels each grows instead.
	leastSlot = 200
)

// SheetImage returns one picture of successive generations, starting with p. They stand
// in rows, each above its number, and all show the same cells of the plane, so that
// motion can be seen. The title is p's name, with its rule if that is not Conway's, and its board.
func SheetImage(ctx context.Context, p life.Pattern, o Options) (image.Image, error) {
	f, pg, err := o.planSheet(ctx, pattern.Pattern(p))
	if err != nil {
		return nil, err
	}
	o.Run, err = o.runBeside(pg.pixels())
	if err != nil {
		return nil, err
	}
	s := newPixelSurface(pg)
	if err := pg.drawSheet(ctx, s, f, o.Run); err != nil {
		return nil, err
	}
	return s.picture, nil
}

// SheetPNG writes the picture that [SheetImage] returns.
func SheetPNG(ctx context.Context, w io.Writer, p life.Pattern, o Options) error {
	picture, err := SheetImage(ctx, p, o)
	if err != nil {
		return err
	}
	return png.Encode(w, picture)
}

// SheetSVG writes the same picture as [SheetPNG] does, within the limit of [SVG].
func SheetSVG(ctx context.Context, w io.Writer, p life.Pattern, o Options) error {
	f, pg, err := o.planSheet(ctx, pattern.Pattern(p))
	if err != nil {
		return err
	}
	s := o.newSVGSurface(pg, p)
	o.Run.Memory = o.memory().Limit() / 2 // The text of the SVG may take the other half.
	if err := pg.drawSheet(ctx, s, f, o.Run); err != nil {
		return err
	}
	return s.finish(w)
}

func (pg *page) drawSheet(ctx context.Context, s surface, f animation, run life.Options) error {
	pg.drawPaper(s)
	return f.eachFrame(ctx, f.withProgress(run, 1), func(frame int, p pattern.Pattern) error {
		pg.drawPanel(s, frame, pg.layout, p)
		return s.err()
	})
}

// planSheet runs p once to find the cells that its frames cover, and lays out the page.
func (o Options) planSheet(ctx context.Context, p pattern.Pattern) (animation, *page, error) {
	frames := cmp.Or(o.Frames, sheetFrames)
	if frames > maxSheetFrames {
		return animation{}, nil, fmt.Errorf("%w for a sheet: over %s frames; take fewer frames and a larger step",
			life.ErrTooLarge, count.FormatInt(maxSheetFrames))
	}
	o.Frames = min(o.Frames, 0) // The limits on an animation's frames do not apply.
	if err := o.Check(); err != nil {
		return animation{}, nil, err
	}
	f := newAnimation(p, frames, cmp.Or(o.Step, geom.Big(1)))
	s, err := f.boundingScene(ctx, Options{Window: o.Window, Run: o.Run})
	if err != nil {
		return f, nil, err
	}
	size := o.sheetSize(frames)
	form := o.sheetForm(p, s, frames, size)
	panel, err := o.forPanel(form)
	if err != nil {
		return f, nil, err
	}
	room := form.room(size)
	s.room = image.Pt(max(room.X, leastSlot/2), max(room.Y, leastSlot/2))
	l, err := panel.layOut(s, 1)
	if err != nil {
		return f, nil, err
	}
	pg, err := o.newPage(form, l, f.lastGeneration(), s.subject)
	return f, pg, err
}

// sheetSize returns the size of the page that the frames are fitted to.
func (o Options) sheetSize(frames int) image.Point {
	const shape = float64(sheetWidth) / sheetHeight
	height := max(sheetHeight, int(leastSlot*math.Sqrt(float64(frames))))
	height = cmp.Or(o.Height, int(float64(o.Width)/shape), height)
	return image.Pt(cmp.Or(o.Width, int(float64(height)*shape)), height)
}

// sheetForm returns the form of a sheet. Unless the options give the number of columns,
// it takes that which makes the cells largest without leaving many slots empty.
func (o Options) sheetForm(p pattern.Pattern, s scene, frames int, size image.Point) form {
	f := form{em: o.em(sheetEm, 48), title: sheetTitle(life.Pattern(p)), captionLines: 1, population: o.Label, key: o.wantedAnnotations()}
	if o.Label {
		f.captionLines = 2
	}
	withColumns := func(columns int) form {
		f.columns, f.rows = columns, (frames+columns-1)/columns
		return f
	}
	if o.Columns > 0 {
		return withColumns(min(o.Columns, frames))
	}
	area := s.withMargin()
	largest := math.Inf(1)
	if o.Width == 0 && o.Height == 0 {
		largest = float64(cmp.Or(o.CellSize, largestCell))
	}
	best, bestScore := withColumns(1), math.Inf(-1)
	for columns := 1; columns <= frames; columns++ {
		candidate := withColumns(columns)
		room := candidate.room(size)
		// An area beyond float64 counts as a square.
		cell := min(float64(room.X)/min(geom.Float(area.Width), 1e300), float64(room.Y)/min(geom.Float(area.Height), 1e300), largest)
		filled := float64(frames) / float64(columns*candidate.rows)
		if score := cell * filled; score >= bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

// sheetTitle describes a plain board in words, since a class cannot read B3/S23:T5,4.
func sheetTitle(p life.Pattern) string {
	var parts []string
	if p.Name() != "" {
		parts = append(parts, quote.Controls(p.Name()))
	}
	r := rule.Rule(p.Rule())
	grid, board := r.Grid(), ""
	if grid.Wraps() {
		r, board = r.OnPlane(), "that wraps around"
	} else if grid.Walled() && grid.Width > 0 && grid.Height > 0 {
		r, board = r.OnPlane(), "with walls"
	}
	if r != (rule.Rule{}) {
		parts = append(parts, "Rule "+r.String())
	}
	if board != "" {
		parts = append(parts, fmt.Sprintf("%d × %d board %s", grid.Width, grid.Height, board))
	}
	return strings.Join(parts, "  ·  ")
}
