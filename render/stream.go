package render

import (
	"context"
	"errors"
	"math/big"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// A gun, a puffer or a rake never repeats. But once its stream runs off the
// edge, all that the camera sees does.

var errNoLoop = errors.New("the picture does not repeat")

// frameStream animates one period of such a pattern, or else animates it without a loop.
func (o Options) frameStream(ctx context.Context, loop animation) (animation, layout, error) {
	f, l, err := o.frameLoopingStream(ctx, loop)
	if errors.Is(err, errNoLoop) {
		return o.fit(ctx, o.plainAnimation(loop.start))
	}
	return f, l, err
}

func (o Options) frameLoopingStream(ctx context.Context, f animation) (_ animation, l layout, err error) {
	core := f.start.Bounds()
	crop := core.Grow(marginFor(core, 3, 16))
	if f.moves() {
		if core, err = o.movingCore(ctx, f); err != nil {
			return f, l, err
		}
		crop = core.Grow(marginFor(core, 4, 50))
	}
	if f, err = o.warmUp(ctx, f, crop); err != nil {
		return f, l, err
	}
	f.crop = &crop
	if f, l, err = o.fit(ctx, f); err != nil {
		return f, l, err
	}
	// The picture may reach past the crop.
	if f, err = o.warmUp(ctx, f, crop.Union(l.cells())); err != nil {
		return f, l, err
	}
	return f, l, checkSize(geom.Big(l.size.X), geom.Big(l.size.Y), l.dot, f.frames)
}

// warmUp returns a loop like f that starts late enough for an area to repeat.
func (o Options) warmUp(ctx context.Context, f animation, area geom.Rect) (_ animation, err error) {
	// An oscillator nearby can make the picture's period a multiple of the core's.
	const mostPeriods = 6
	// Light crosses the area in these whole periods. Patience allows for slow ships and a long youth.
	crossing := geom.Mul(geom.DivUp(geom.Max(area.Width, area.Height), f.period), f.period)
	patience := geom.Add(geom.Big(100_000), geom.Mul(crossing, geom.Big(100)))
	start := f.start
	for wait := crossing; wait.Cmp(patience) < 0; wait = geom.Add(wait, wait) {
		seen, later := start.Clip(area), start
		for periods := int64(1); periods <= mostPeriods; periods++ {
			if later, err = o.follow(ctx, f, later, f.period); err != nil {
				return f, err
			}
			if later.Clip(area).Equal(seen) {
				return o.loop(start, periods*f.period.Int64(), periods*f.dx.Int64(), periods*f.dy.Int64()), nil
			}
		}
		if start, err = o.follow(ctx, f, start, wait); err != nil {
			return f, err
		}
	}
	return f, errNoLoop
}

// follow advances p by a multiple of f's period, and moves it back under the camera.
func (o Options) follow(ctx context.Context, f animation, p pattern.Pattern, n *big.Int) (pattern.Pattern, error) {
	later, err := o.advance(ctx, p, n)
	f.start = p
	return f.inCameraFrame(later), err
}

// movingCore returns where the camera finds the engine of a puffer or a rake.
// That can be far from a seed that takes long to become one.
func (o Options) movingCore(ctx context.Context, f animation) (geom.Rect, error) {
	const leastSpan, mostCells, latest = 60, 200_000, 1 << 17
	analyzer, err := object.NewAnalyzer(ctx, f.start.Rule(), budget.New(object.DefaultMemory))
	if err != nil {
		return geom.Rect{}, err
	}
	period, p := f.period.Int64(), f.start
	span := (leastSpan + period - 1) / period * period
	for wait := span; wait < latest && p.Mass() < mostCells; wait *= 2 {
		box := p.Bounds()
		if geom.Max(box.Width, box.Height).Cmp(big.NewInt(object.MaxCoordinate)) > 0 {
			break
		}
		// Any error but ctx's, which the next advance meets too, only means that it is too soon.
		e, err := analyzer.FindEmitter(object.ShapeOf(p.AtOrigin()), span)
		if err == nil && e.Core.Period == period {
			core := e.CoreBox()
			width, height := core.Size()
			r := geom.NewRect(core.Min.X-e.Core.Move.X*e.Start/period, core.Min.Y-e.Core.Move.Y*e.Start/period, width, height)
			r.X, r.Y = geom.Add(r.X, box.X), geom.Add(r.Y, box.Y)
			return r, nil
		}
		if p, err = o.follow(ctx, f, p, big.NewInt(wait)); err != nil {
			return box, err
		}
	}
	return f.start.Bounds(), nil
}
