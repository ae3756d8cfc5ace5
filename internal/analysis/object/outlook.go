package object

import (
	"cmp"
	"math"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// CollisionCheck is what lies ahead of an emitter.
type CollisionCheck struct {
	// Collides says that two things will disturb each other, first at the time When.
	Collides bool
	When     int64
	// Proved says that each will go on forever as it would alone. If neither is
	// set, there are close passes without end, and none was found to do harm.
	Proved bool
}

// sampledShips is how many ships of a stream are tried, if all pass an object closely.
const sampledShips = 64

// CheckCollisions follows the core, all that it will ever emit, and the objects around it.
func (an *Analyzer) CheckCollisions(e *Emitter) (CollisionCheck, error) {
	c := forecast{CollisionCheck: CollisionCheck{When: Forever, Proved: true}, analyzer: an, core: e.Core, grazed: map[*Object]bool{}}
	period := e.Core.Period
	c.among(e.others, 0, e.span)
	c.among(e.Emits, period, Forever)
	for _, o := range e.others {
		c.pair(e.Core, o, 0)
	}
	// Every period is like the first, so its output stands for that of any other.
	for _, emitted := range e.Emits {
		c.pair(e.Core, emitted, period)
		for _, o := range e.Emits {
			c.stream(o, emitted, 1)
		}
		for _, o := range e.others {
			c.stream(o, emitted, 0)
		}
	}
	if c.Proved && len(c.grazed) > 0 && c.err == nil {
		c.Proved, c.err = an.rehearse(e, c.grazed, c.lastGraze)
	}
	return c.CollisionCheck, c.err
}

// forecast gathers an outlook, pair by pair. After an error it does nothing.
type forecast struct {
	CollisionCheck
	analyzer *Analyzer
	core     *Object
	// grazed has the objects that come within reach of another and are none the
	// worse. Each way in which they do has been seen by the time lastGraze.
	grazed    map[*Object]bool
	lastGraze int64
	err       error
}

// among checks objects, of which those that move together are known to be
// undisturbed for span generations.
func (c *forecast) among(objects []*Object, from, span int64) {
	for a, b := range crossingPairs(objects, from, &c.When) {
		c.pair(a, b, from)
	}
	for _, fleet := range byVelocity(objects) {
		for a, b := range unverifiedPairs(fleet, span) {
			c.pair(a, b, from)
		}
	}
}

// pair checks two objects from a time on.
func (c *forecast) pair(a, b *Object, from int64) {
	if c.err != nil {
		return
	}
	for t := range encounters(a, b, from, c.When) {
		if t == Forever || c.clash(a, b, t) {
			c.Proved, c.Collides, c.When = false, true, t
			return
		}
		c.grazed[a], c.grazed[b], c.lastGraze = true, true, max(c.lastGraze, t)
	}
}

// clash reports whether two objects have an effect on each other at a time, or
// are stuck together, as the pieces of a wick are.
func (c *forecast) clash(a, b *Object, t int64) bool {
	step := func(s Shape) Shape {
		if c.err == nil {
			s, c.err = c.analyzer.Advance(s, 1)
		}
		return s
	}
	// Only the part of a that is beside b matters.
	phase, offset := a.place(t)
	small := b.At(t).Moved(offset.Mul(-1))
	large := a.Phases[phase].within(small.Box().Grow(reach), math.MaxInt)
	both, stuck := union(large, small), false
	if a.velocity() == b.velocity() {
		pairs(large, small, 1, func(int, int) { stuck = true })
	}
	return stuck || len(both) < len(large)+len(small) || !slices.Equal(step(both), union(step(large), step(small))) || c.err != nil
}

// stream checks o against the copies of an emitted object, of which the core
// makes one each period, from so many periods after the first.
func (c *forecast) stream(o, emitted *Object, skip int64) {
	period := c.core.Period
	delays := c.delaysThatMayMeet(o, emitted)
	if delays.empty() {
		return
	}
	first, last := delays.integers()
	first, last = max(first/period, skip), last/period+1
	if math.IsInf(delays.high, 1) {
		last = first + sampledShips
		// Beside a core that it keeps pace with, o sees the same each time it returns.
		escorts := o.velocity() == c.core.velocity() && o.Period/geom.GCD(o.Period, period) < sampledShips
		c.Proved = c.Proved && (escorts || c.lanesAreClear(o, emitted))
	} else if last*period >= Forever {
		c.Proved, c.Collides = false, true
		return
	}
	for k := first; k <= last && k*period < c.When && c.err == nil; k++ {
		c.pair(o, emitted.later(k*period, c.core.Move.Mul(k)), (k+1)*period)
	}
}

// lanesAreClear reports whether o is out of reach of a whole stream that runs
// past it. That can be shown if some later copy passes just as the first does.
func (c *forecast) lanesAreClear(o, emitted *Object) bool {
	period := c.core.Period
	// In each step of time both are in their first phase, and emitted has gained on o.
	step := LCM(o.Period, emitted.Period)
	gain := emitted.Move.Mul(step / emitted.Period).Sub(o.Move.Mul(step / o.Period))
	for k := int64(1); k <= sampledShips; k++ {
		copied := emitted.later((k-1)*period, c.core.Move.Mul(k-1))
		for range encounters(o, copied, -Forever/4, Forever) {
			return false
		}
		if k*period%emitted.Period == 0 {
			lead := c.core.Move.Mul(k).Sub(emitted.Move.Mul(k * period / emitted.Period))
			if n := cmp.Or(lead.X, lead.Y) / cmp.Or(gain.X, gain.Y, 1); lead == gain.Mul(n) {
				return true
			}
		}
	}
	return false
}

// delaysThatMayMeet bounds the delays of those copies that can come near o. As
// seen from o, a copy is at start + delay·u + age·w, where u is the core's
// velocity and w its own. Along any direction in which it does not come nearer
// with age, it must be near enough at age 0.
func (c *forecast) delaysThatMayMeet(o, emitted *Object) interval {
	g := gapBetween(o, emitted)
	u, w := vectorOf(relativeMove(o, c.core)), vectorOf(relativeMove(o, emitted))
	period := float64(c.core.Period)
	delays := interval{0, math.Inf(1)}
	for _, n := range [...]vector{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {w[1], -w[0]}, {-w[1], w[0]}} {
		if n.dot(w) >= 0 {
			slack := vector{math.Abs(n[0]), math.Abs(n[1])}.dot(g.slack)
			delays = delays.where(n.dot(g.start)+n.dot(g.rate)*period, n.dot(u)/(float64(o.Period)*period), slack)
		}
	}
	return delays
}
