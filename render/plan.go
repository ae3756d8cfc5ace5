package render

import (
	"cmp"
	"context"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// The most frames, unless the options ask for more.
const (
	loopFrames   = 500
	settleFrames = 300
	openFrames   = 200 // when the fate gives no end
)

// plan chooses what an animation of p shows, and lays out its first frame.
func (o Options) plan(ctx context.Context, p pattern.Pattern) (animation, layout, error) {
	if o.Frames > 0 {
		return o.frame(ctx, o.openAnimation(p))
	}
	fate, err := o.fate(ctx, p, identify.DefaultTimeout)
	if err != nil {
		return animation{}, layout{}, err
	}
	loop := o.loop(p, fate.Period, fate.DX, fate.DY)
	if _, windowed := o.window(); windowed && loop.moves() {
		return o.frame(ctx, o.openAnimation(p))
	}
	switch fate.Fate {
	case identify.StillLife, identify.Oscillator, identify.Spaceship:
		return o.frame(ctx, loop)
	case identify.Gun, identify.Puffer, identify.Rake:
		return o.frameStream(ctx, loop)
	case identify.Dies, identify.Settles:
		if fate.Lifespan > 0 || p.Empty() {
			return o.frameLifetime(ctx, p, fate)
		}
	}
	return o.frame(ctx, o.openAnimation(p))
}

// frame lays out a picture that holds all of an animation.
func (o Options) frame(ctx context.Context, f animation) (animation, layout, error) {
	if err := checkFrames(f.frames); err != nil {
		return f, layout{}, err
	}
	s, err := f.survey(ctx, o)
	if err != nil {
		return f, layout{}, err
	}
	l, err := o.layOut(s, f.frames)
	return f, l, err
}

// openAnimation returns an animation that takes no account of p's fate.
func (o Options) openAnimation(p pattern.Pattern) animation {
	return newAnimation(p, cmp.Or(o.Frames, o.affordable(openFrames)), cmp.Or(o.Step, bigInt(1)))
}

// loop returns an animation of one period, whose camera follows a move of (dx, dy).
// A step that does not divide the period takes several, if they are not too long.
func (o Options) loop(p pattern.Pattern, period, dx, dy int64) animation {
	length, most := big.NewInt(max(period, 1)), o.affordable(loopFrames)
	step := cmp.Or(o.Step, bigInt(1))
	f := newAnimation(p, atMost(geom.Div(length, new(big.Int).GCD(nil, nil, length, step)), most+1), step)
	if f.frames > most {
		if o.Step != nil {
			most = atMost(geom.DivUp(length, step), maxFrames+1)
		}
		f.frames, f.stride, f.per, f.last = most, length, bigInt(most), length
	}
	f.dx, f.dy, f.period = big.NewInt(dx), big.NewInt(dy), length
	return f
}

// frameLifetime animates a pattern until it dies or settles. The picture holds the
// ash, and lets the ships go.
func (o Options) frameLifetime(ctx context.Context, p pattern.Pattern, fate identify.Result) (animation, layout, error) {
	lifespan := big.NewInt(fate.Lifespan)
	step := cmp.Or(o.Step, geom.Max(geom.DivUp(lifespan, bigInt(o.affordable(settleFrames)-1)), bigInt(1)))
	f := newAnimation(p, atMost(geom.DivUp(lifespan, step), maxFrames+1)+1, step)
	f.last, f.ends = lifespan, true
	if len(fate.Objects) > 0 {
		// By then the ships have moved on, and nearly every oscillator is back.
		const later = 840
		settled, err := o.advance(ctx, p, lifespan)
		if err != nil {
			return f, layout{}, err
		}
		afterward, err := o.advance(ctx, settled, bigInt(later))
		if err != nil {
			return f, layout{}, err
		}
		area := union(p.Bounds(), settled.Combine(pattern.Intersection, afterward).Bounds())
		f.crop = new(grow(area, shareOfSide(area, 10, 12)))
	}
	return o.frame(ctx, f)
}

// affordable returns so many frames, or fewer if the size asked for leaves no room for them.
func (o Options) affordable(frames int) int {
	side := max(o.Width, o.Height, 1)
	return min(frames, max(maxTotalPixels/cmp.Or(o.Width, side)/cmp.Or(o.Height, side), 2))
}

// unwatched returns Run for work that is no part of the progress.
func (o Options) unwatched() life.Options {
	o.Run.Progress = nil
	return o.Run
}

func (o Options) advance(ctx context.Context, p pattern.Pattern, n *big.Int) (pattern.Pattern, error) {
	u, err := life.NewUniverse(life.Pattern(p), o.unwatched())
	if err != nil {
		return p, err
	}
	defer u.Close()
	err = u.AdvanceBig(ctx, n)
	return pattern.Pattern(u.Pattern()), err
}
