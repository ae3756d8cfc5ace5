package render

import (
	"context"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// animation says which generations an animation shows, and how its camera moves.
type animation struct {
	start  pattern.Pattern
	frames int
	// Frame i is i×stride/per generations after the start, but at most last.
	stride, per, last *big.Int
	// The camera moves by (dx, dy) cells in period generations.
	dx, dy, period *big.Int
	// crop, if set, limits the cells that the picture must hold. Its coordinates are
	// those of the first frame, and it moves with the camera.
	crop *geom.Rect
	ends bool // whether the animation has an end, and so does not loop smoothly
}

// newAnimation returns an animation of evenly spaced frames, whose camera stands still.
func newAnimation(start pattern.Pattern, frames int, step *big.Int) animation {
	return animation{
		start: start, frames: frames, stride: step, per: geom.Big(1), last: geom.Mul(step, geom.Big(frames-1)),
		dx: geom.Big(0), dy: geom.Big(0), period: geom.Big(1),
	}
}

// elapsed returns the generations from the start to a frame.
func (f animation) elapsed(frame int) *big.Int {
	return geom.Min(geom.Div(geom.Mul(f.stride, geom.Big(frame)), f.per), f.last)
}

func (f animation) lastGeneration() *big.Int { return geom.Add(f.start.Generation(), f.last) }

func (f animation) moves() bool { return f.dx.Sign() != 0 || f.dy.Sign() != 0 }

// camera returns a frame's layout, given that of the first.
func (f animation) camera(first layout, frame int) layout {
	if !f.moves() {
		return first
	}
	return first.panned(geom.Mul(f.dx, f.elapsed(frame)), geom.Mul(f.dy, f.elapsed(frame)), f.period)
}

// inCameraFrame takes a later generation of the animation's pattern, and moves it back
// by as much as the camera has moved since the start.
func (f animation) inCameraFrame(p pattern.Pattern) pattern.Pattern {
	elapsed := geom.Sub(p.Generation(), f.start.Generation())
	back := func(d *big.Int) *big.Int { return geom.Neg(geom.Div(geom.Mul(d, elapsed), f.period)) }
	return p.Move(back(f.dx), back(f.dy))
}

// eachFrame runs the pattern and calls show for each frame. Only one generation is
// held at a time, since those of a large pattern would not all fit in memory.
func (f animation) eachFrame(ctx context.Context, o life.Options, show func(frame int, p pattern.Pattern) error) error {
	u, err := life.NewUniverse(life.Pattern(f.start), o)
	if err != nil {
		return err
	}
	defer u.Close()
	for frame := range f.frames {
		generation := geom.Add(f.start.Generation(), f.elapsed(frame))
		if err := u.AdvanceBig(ctx, geom.Sub(generation, u.Generation())); err != nil {
			return err
		}
		p, err := u.Snapshot(ctx)
		if err != nil {
			return err
		}
		if err := show(frame, pattern.Pattern(p)); err != nil {
			return err
		}
		if o.Progress != nil {
			o.Progress(life.Progress{Generation: generation})
		}
	}
	return ctx.Err()
}

// withProgress returns options for one of the two runs that an animation takes: the
// first (half 0) finds its area, and the second (half 1) draws it. Their Progress
// reports the fraction of both runs together.
func (f animation) withProgress(o life.Options, half float64) life.Options {
	if report := o.Progress; report != nil {
		o.Progress = func(at life.Progress) {
			fraction, _ := new(big.Rat).SetFrac(geom.Sub(at.Generation, f.start.Generation()), geom.Max(f.last, geom.Big(1))).Float64()
			report(life.Progress{Generation: at.Generation, Done: (half + fraction) / 2})
		}
	}
	return o
}

// boundingScene returns the scene that holds every frame. It gives up as soon as that
// is too large for the options.
func (f animation) boundingScene(ctx context.Context, o Options) (scene, error) {
	s := o.sceneOf(f.start)
	if s.exact {
		return s, nil
	}
	s = scene{area: geom.NewRect(0, 0, 0, 0), subject: f.start.WithCells(pattern.Pattern{})}
	err := f.eachFrame(ctx, f.withProgress(o.Run, 0), func(_ int, p pattern.Pattern) error {
		p = f.inCameraFrame(p)
		if f.crop != nil {
			p = p.Clip(*f.crop)
		}
		s.area = s.area.Union(p.StateBounds())
		if p.Mass() > s.subject.Mass() {
			s.subject = p
		}
		if o.CellSize == 0 {
			return nil // the zoom adapts to the area, so the picture cannot get too large
		}
		_, err := o.layOut(s, f.frames)
		return err
	})
	return s, err
}
