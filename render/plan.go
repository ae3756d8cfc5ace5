package render

import (
	"cmp"
	"context"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// The most frames in an animation, unless the options ask for more. They are a
// matter of taste: at the default 20 frames a second they last 25, 15 and 10 seconds.
const (
	loopFrames   = 500 // for one period
	settleFrames = 300 // until the pattern settles or dies
	plainFrames  = 200 // for any other fate
)

// plan chooses what an animation of p shows, and lays out its first frame.
func (o Options) plan(ctx context.Context, p pattern.Pattern) (animation, layout, error) {
	if o.Frames > 0 {
		return o.fit(ctx, o.plainAnimation(p))
	}
	fate, err := o.fate(ctx, p, identify.DefaultTimeout)
	if err != nil {
		return animation{}, layout{}, err
	}
	loop := o.loop(p, fate.Period, fate.DX, fate.DY)
	// The marks of a History rule stay behind, so a camera that followed would never see them repeat.
	if _, windowed := o.window(); (windowed || p.Rule().Family() == rule.History) && loop.moves() {
		return o.fit(ctx, o.plainAnimation(p))
	}
	switch fate.Fate {
	case identify.StillLife, identify.Oscillator, identify.Spaceship:
		return o.fit(ctx, loop)
	case identify.Gun, identify.Puffer, identify.Rake:
		return o.frameStream(ctx, loop)
	case identify.Dies, identify.Settles:
		if fate.Lifespan > 0 || p.Empty() {
			return o.planLifetime(ctx, p, fate)
		}
	}
	return o.fit(ctx, o.plainAnimation(p))
}

// fit lays out a picture that holds every frame of an animation.
func (o Options) fit(ctx context.Context, f animation) (animation, layout, error) {
	if err := checkFrames(f.frames); err != nil {
		return f, layout{}, err
	}
	s, err := f.boundingScene(ctx, o)
	if err != nil {
		return f, layout{}, err
	}
	l, err := o.layOut(s, f.frames)
	return f, l, err
}

// plainAnimation returns an animation of p's next generations, whatever its fate.
func (o Options) plainAnimation(p pattern.Pattern) animation {
	return newAnimation(p, cmp.Or(o.Frames, o.framesThatFit(plainFrames)), cmp.Or(o.Step, geom.Big(1)))
}

// loop returns an animation of one period, whose camera follows a move of (dx, dy). If
// the step does not divide the period, the animation covers as many periods as it
// takes to return to the first frame. If that needs too many frames, it covers one
// period with evenly spaced frames.
func (o Options) loop(p pattern.Pattern, period, dx, dy int64) animation {
	length := big.NewInt(max(period, 1))
	most := o.framesThatFit(loopFrames)
	step := cmp.Or(o.Step, geom.Big(1))
	f := newAnimation(p, geom.AtMost(geom.Div(length, new(big.Int).GCD(nil, nil, length, step)), most+1), step)
	if f.frames > most {
		if o.Step != nil {
			most = geom.AtMost(geom.DivUp(length, step), maxFrames+1)
		}
		f.frames = most
		f.stride, f.per = length, geom.Big(most)
		f.last = length
	}
	f.dx, f.dy = big.NewInt(dx), big.NewInt(dy)
	f.period = length
	return f
}

// planLifetime animates a pattern until it dies or settles. The picture holds the
// pattern's start and the objects that stay, and escaping ships may leave it.
func (o Options) planLifetime(ctx context.Context, p pattern.Pattern, fate identify.Result) (animation, layout, error) {
	lifespan := big.NewInt(fate.Lifespan)
	step := cmp.Or(o.Step, geom.Max(geom.DivUp(lifespan, geom.Big(o.framesThatFit(settleFrames)-1)), geom.Big(1)))
	f := newAnimation(p, geom.AtMost(geom.DivUp(lifespan, step), maxFrames+1)+1, step)
	f.last = lifespan
	f.ends = true
	if len(fate.Objects) > 0 {
		// The objects that stay are found as the cells that are alive both at the end
		// and 840 generations later. That number is a multiple of every period up to
		// 8, and of 15 and 30, and by then the ships have moved on.
		const later = 840
		settled, err := o.advance(ctx, p, lifespan)
		if err != nil {
			return f, layout{}, err
		}
		afterward, err := o.advance(ctx, settled, geom.Big(later))
		if err != nil {
			return f, layout{}, err
		}
		area := p.StateBounds().Union(settled.Combine(pattern.Intersection, afterward).Bounds())
		f.crop = new(area.Grow(marginFor(area, 10, 12)))
	}
	return o.fit(ctx, f)
}

// framesThatFit returns the given number of frames, or fewer if that many of the size
// asked for would pass maxTotalPixels.
func (o Options) framesThatFit(frames int) int {
	side := max(o.Width, o.Height, 1)
	return min(frames, max(maxTotalPixels/cmp.Or(o.Width, side)/cmp.Or(o.Height, side), 2))
}

// withoutProgress returns o.Run for preparatory runs, which report no progress.
func (o Options) withoutProgress() life.Options {
	o.Run.Progress = nil
	return o.Run
}

func (o Options) advance(ctx context.Context, p pattern.Pattern, n *big.Int) (pattern.Pattern, error) {
	u, err := life.NewUniverse(life.Pattern(p), o.withoutProgress())
	if err != nil {
		return p, err
	}
	defer u.Close()
	if err := u.AdvanceBig(ctx, n); err != nil {
		return p, err
	}
	later, err := u.Snapshot(ctx)
	return pattern.Pattern(later), err
}
