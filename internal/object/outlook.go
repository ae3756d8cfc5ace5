package object

import (
	"math"
	"slices"
)

// Outlook is what lies ahead of an emitter.
type Outlook struct {
	// Collides says that two things will disturb each other, first at the time When.
	Collides bool
	When     int64
	// Proved says that no two will ever come within reach. If neither is set,
	// some do come within reach, and no pair was found that is the worse for it.
	Proved bool
}

// sampledShips is how many ships of a stream are tried, if all pass an object closely.
const sampledShips = 64

// Outlook follows the core, all that it will ever emit, and the objects around it.
func (l *Lab) Outlook(e *Emitter) (Outlook, error) {
	c := forecast{Outlook: Outlook{When: Forever, Proved: true}, lab: l, core: e.Core}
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
	return c.Outlook, c.err
}

// forecast gathers an outlook, pair by pair. After an error it does nothing.
type forecast struct {
	Outlook
	lab  *Lab
	core *Object
	err  error
}

// among checks objects, of which those that move together are known to be
// undisturbed for span generations.
func (c *forecast) among(objects []*Object, from, span int64) {
	for a, b := range crossingPairs(objects) {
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
		c.Proved = false
		if t == Forever || c.clash(a, b, t) {
			c.Collides, c.When = true, t
			return
		}
	}
}

// clash reports whether two objects have an effect on each other at a time.
func (c *forecast) clash(a, b *Object, t int64) bool {
	step := func(s Shape) Shape {
		if c.err == nil {
			s, c.err = c.lab.Advance(s, 1)
		}
		return s
	}
	// Only the part of a that is beside b matters.
	phase, offset := a.place(t)
	small := b.At(t).Moved(times(offset, -1))
	large := a.Phases[phase].within(small.Box().grown(reach), math.MaxInt)
	both := union(large, small)
	return len(both) < len(large)+len(small) || !slices.Equal(step(both), union(step(large), step(small))) || c.err != nil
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
		c.Proved = c.Proved && o.velocity() == c.core.velocity() && o.Period <= sampledShips
	} else if last*period >= Forever {
		c.Proved, c.Collides = false, true
		return
	}
	for k := first; k <= last && k*period < c.When && c.err == nil; k++ {
		c.pair(o, emitted.later(k*period, times(c.core.Move, k)), (k+1)*period)
	}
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
