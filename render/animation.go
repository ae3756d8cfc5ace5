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
	// crop, if set, is the part of the camera's plane that the picture should hold.
	crop *geom.Rect
	ends bool // whether the last frame does not lead back to the first
}

// newAnimation returns an animation of evenly spaced frames, whose camera stands still.
func newAnimation(start pattern.Pattern, frames int, step *big.Int) animation {
	return animation{
		start: start, frames: frames, stride: step, per: bigInt(1), last: geom.Mul(step, bigInt(frames-1)),
		dx: bigInt(0), dy: bigInt(0), period: bigInt(1),
	}
}

// elapsed returns the generations from the start to a frame.
func (f animation) elapsed(frame int) *big.Int {
	return geom.Min(geom.Div(geom.Mul(f.stride, bigInt(frame)), f.per), f.last)
}

func (f animation) moves() bool { return f.dx.Sign() != 0 || f.dy.Sign() != 0 }

// camera returns a frame's layout, given that of the first.
func (f animation) camera(first layout, frame int) layout {
	if !f.moves() {
		return first
	}
	return first.panned(geom.Mul(f.dx, f.elapsed(frame)), geom.Mul(f.dy, f.elapsed(frame)), f.period)
}

// inCameraFrame returns p, which is at a later generation than the start, moved back
// by as much as the camera has moved.
func (f animation) inCameraFrame(p pattern.Pattern) pattern.Pattern {
	elapsed := geom.Sub(p.Generation(), f.start.Generation())
	back := func(d *big.Int) *big.Int { return new(big.Int).Neg(geom.Div(geom.Mul(d, elapsed), f.period)) }
	return p.Move(back(f.dx), back(f.dy))
}

// eachFrame runs the pattern and shows each frame. Only one is held at a time, since
// a large pattern's would not all fit in memory.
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
		if err := show(frame, pattern.Pattern(u.Pattern())); err != nil {
			return err
		}
		if o.Progress != nil {
			o.Progress(life.Progress{Generation: generation})
		}
	}
	return ctx.Err()
}

// reporting returns options whose Progress counts a eachFrame as the first (0) or
// the second (1) half of the work.
func (f animation) reporting(o life.Options, half float64) life.Options {
	if report := o.Progress; report != nil {
		o.Progress = func(at life.Progress) {
			share, _ := new(big.Rat).SetFrac(geom.Sub(at.Generation, f.start.Generation()), geom.Max(f.last, bigInt(1))).Float64()
			report(life.Progress{Generation: at.Generation, Done: (half + share) / 2})
		}
	}
	return o
}

// survey returns the scene that holds every frame. It gives up as soon as that
// is too large for the options.
func (f animation) survey(ctx context.Context, o Options) (scene, error) {
	s := o.sceneOf(f.start)
	if s.exact {
		return s, nil
	}
	s = scene{area: geom.NewRect(0, 0, 0, 0)}
	err := f.eachFrame(ctx, f.reporting(o.Run, 0), func(_ int, p pattern.Pattern) error {
		if p = f.inCameraFrame(p); f.crop != nil {
			p = p.Clip(*f.crop)
		}
		s.area = union(s.area, p.Bounds())
		if p.Mass() > s.subject.Mass() {
			s.subject = p
		}
		if o.CellSize == 0 {
			return nil // the picture does not grow with the area
		}
		_, err := o.layOut(s, f.frames)
		return err
	})
	return s, err
}
