package render

import (
	"context"
	"errors"
	"math/big"

	"github.com/boundless-life/life/internal/analysis/fate"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// A gun, a puffer or a rake never repeats, because its stream of ships or debris
// keeps growing. But once the stream has run off the edge of the picture, the part
// that the camera sees does repeat, and can be animated as a loop.

var errNoLoop = errors.New("the picture does not repeat")

// frameStream animates one period of a gun, a puffer or a rake. If the picture
// never repeats, it animates the pattern without a loop.
func (o Options) frameStream(ctx context.Context, loop animation) (animation, layout, error) {
	f, l, err := o.frameLoopingStream(ctx, loop)
	if errors.Is(err, errNoLoop) {
		return o.fit(ctx, o.plainAnimation(loop.start))
	}
	return f, l, err
}

// frameLoopingStream crops the picture to the core and the beginning of its stream.
func (o Options) frameLoopingStream(ctx context.Context, f animation) (_ animation, l layout, err error) {
	// The margins are a matter of taste. A moving core gets a wider one, to show what it leaves behind.
	core := f.start.StateBounds()
	crop := core.Grow(marginFor(core, 3, 16))
	if f.moves() {
		core, err = o.movingCore(ctx, f)
		if err != nil {
			return f, l, err
		}
		crop = core.Grow(marginFor(core, 4, 50))
	}
	f, err = o.warmUp(ctx, f, crop)
	if err != nil {
		return f, l, err
	}
	f.crop = &crop
	f, l, err = o.fit(ctx, f)
	if err != nil {
		return f, l, err
	}
	// The fitted picture may show more than the crop, and all of it must repeat.
	f, err = o.warmUp(ctx, f, crop.Union(l.cells()))
	if err != nil {
		return f, l, err
	}
	return f, l, checkSize(geom.Big(l.size.X), geom.Big(l.size.Y), l.dot, f.frames)
}

// warmUp returns a loop like f that starts late enough for an area to repeat.
func (o Options) warmUp(ctx context.Context, f animation, area geom.Rect) (_ animation, err error) {
	const (
		// An oscillator nearby can make the picture's period a multiple of the core's.
		// This covers the common periods up to 6, and keeps the loop short.
		mostPeriods = 6
		// The wait is given up after both of these generous allowances: one for a
		// seed to become an emitter, and one for a ship at c/100 to cross the area.
		seedGenerations  = 100_000
		slowestShipDelay = 100
	)
	// crossing is the time that light takes to cross the area, in whole periods.
	crossing := geom.Mul(geom.DivUp(geom.Max(area.Width, area.Height), f.period), f.period)
	longestWait := geom.Add(geom.Big(seedGenerations), geom.Mul(crossing, geom.Big(slowestShipDelay)))
	start := f.start
	for wait := crossing; wait.Cmp(longestWait) < 0; wait = geom.Add(wait, wait) {
		seen := start.Clip(area)
		later := start
		for periods := int64(1); periods <= mostPeriods; periods++ {
			later, err = o.follow(ctx, f, later, f.period)
			if err != nil {
				return f, err
			}
			if later.Clip(area).Equal(seen) {
				return o.loop(start, periods*f.period.Int64(), periods*f.dx.Int64(), periods*f.dy.Int64()), nil
			}
		}
		start, err = o.follow(ctx, f, start, wait)
		if err != nil {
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

// movingCore returns where the camera finds the core of a puffer or a rake.
func (o Options) movingCore(ctx context.Context, f animation) (geom.Rect, error) {
	// The core only places the picture, so the search for it is kept short.
	limits := fate.Limits{Generations: 1 << 17, Cells: 200_000}
	core, ok, err := fate.LocateCore(ctx, f.start, f.period.Int64(), limits, o.memory(), o.advancer(ctx))
	if !ok {
		return f.start.Bounds(), err
	}
	return core, nil
}
