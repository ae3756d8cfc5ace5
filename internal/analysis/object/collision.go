package object

import (
	"cmp"
	"math"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// CollisionCheck says whether anything will ever disturb an emitter or its output.
type CollisionCheck struct {
	// Collides says that two things will interact, first at the time When.
	Collides bool
	When     int64
	// Proved says that everything will go on forever as it would alone. If neither
	// this nor Collides is set, no interaction was found, but there are near
	// misses that could not all be checked.
	Proved bool
}

// sampledShips is how many ships of a stream are checked against an object that
// the whole stream passes closely. It is a round number. A higher one would prove
// a few more emitters, and would never make a proof wrong.
const sampledShips = 64

// CheckCollisions checks the core, all that it will ever emit, and the objects
// around it against each other, for all time.
func (an *Analyzer) CheckCollisions(e *Emitter) (CollisionCheck, error) {
	c := collisionChecker{
		CollisionCheck: CollisionCheck{When: Forever, Proved: true},
		analyzer:       an,
		core:           e.Core,
		nearMisses:     map[*Object]bool{},
	}
	period := e.Core.Period
	c.checkAmong(e.others, 0, e.span)
	c.checkAmong(e.Emits, period, Forever)
	for _, o := range e.others {
		c.checkPair(e.Core, o, 0)
	}
	// Every period is like the first, so its output stands for that of any other.
	for _, emitted := range e.Emits {
		c.checkPair(e.Core, emitted, period)
		for _, o := range e.Emits {
			c.checkStream(o, emitted, 1)
		}
		for _, o := range e.others {
			c.checkStream(o, emitted, 0)
		}
	}
	if c.Proved && len(c.nearMisses) > 0 && c.err == nil {
		c.Proved, c.err = an.verifyByRunning(e, c.nearMisses, c.lastNearMiss)
	}
	return c.CollisionCheck, cmp.Or(c.err, an.ctx.Err())
}

// collisionChecker builds a CollisionCheck, pair by pair. After an error it does nothing.
type collisionChecker struct {
	CollisionCheck
	analyzer *Analyzer
	core     *Object
	// nearMisses has the objects that come within reach of another without any
	// effect. Every kind of near miss has occurred by the time lastNearMiss.
	nearMisses   map[*Object]bool
	lastNearMiss int64
	err          error
}

// checkAmong checks all pairs of some objects, from a time on. Those of one
// velocity are already known to leave each other alone for span generations.
func (c *collisionChecker) checkAmong(objects []*Object, from, span int64) {
	for a, b := range crossingPairs(objects, from, &c.When) {
		c.checkPair(a, b, from)
		if c.err != nil {
			return
		}
	}
	for _, group := range byVelocity(objects) {
		for a, b := range unverifiedPairs(group, span) {
			c.checkPair(a, b, from)
			if c.err != nil {
				return
			}
		}
	}
}

// checkPair checks two objects from a time on.
func (c *collisionChecker) checkPair(a, b *Object, from int64) {
	c.err = cmp.Or(c.err, c.analyzer.ctx.Err())
	if c.err != nil {
		return
	}
	for t := range c.analyzer.encounters(a, b, from, c.When) {
		if t == Forever || c.interact(a, b, t) {
			c.CollisionCheck = CollisionCheck{Collides: true, When: t}
			return
		}
		c.nearMisses[a], c.nearMisses[b] = true, true
		c.lastNearMiss = max(c.lastNearMiss, t)
	}
}

// interact reports whether two objects have an effect on each other at a time.
// Objects that touch and move together count too: they are pieces of one thing,
// such as a wick, and not separate objects.
func (c *collisionChecker) interact(a, b *Object, t int64) bool {
	step := func(s Shape) Shape {
		if c.err == nil {
			s, c.err = c.analyzer.Advance(s, 1)
		}
		return s
	}
	// Only the part of a that is beside b matters, and a may be a large core.
	phase, offset := a.place(t)
	cellsB := b.At(t).Moved(offset.Mul(-1))
	cellsA := a.Phases[phase].within(cellsB.Box().Grow(reach), math.MaxInt)
	attached := false
	if a.velocity() == b.velocity() {
		closePairs(cellsA, cellsB, 1, func(int, int) { attached = true })
	}
	both := union(cellsA, cellsB)
	if attached || len(both) < len(cellsA)+len(cellsB) {
		return true
	}
	return !slices.Equal(step(both), union(step(cellsA), step(cellsB))) || c.err != nil
}

// checkStream checks o against the stream of an emitted object. The core makes one
// copy of that object each period, and the first skip copies are left out.
func (c *collisionChecker) checkStream(o, emitted *Object, skip int64) {
	period := c.core.Period
	delays := c.delaysThatMayMeet(o, emitted)
	if delays.empty() {
		return
	}
	first, last := delays.integers()
	first, last = max(first/period, skip), last/period+1
	if math.IsInf(delays.high, 1) {
		// Infinitely many copies come close to o, so only a sample can be checked.
		// That is a proof if o keeps pace with the core, and the two are back in
		// the same phases within the sample, for then the encounters repeat.
		last = first + sampledShips
		repeats := o.velocity() == c.core.velocity() && o.Period/geom.GCD(o.Period, period) < sampledShips
		c.Proved = c.Proved && (repeats || c.lanesAreClear(o, emitted))
	} else if last*period >= Forever {
		c.Proved, c.Collides = false, true
		return
	}
	for k := first; k <= last && k*period < c.When && c.err == nil; k++ {
		c.checkPair(o, emitted.repeatedBy(c.core, k), (k+1)*period)
	}
}

// lanesAreClear reports whether o is out of reach of a whole stream that runs past
// it. That is proved if the first k copies never come within reach, and the next
// one passes o on exactly the path of the first.
func (c *collisionChecker) lanesAreClear(o, emitted *Object) bool {
	period := c.core.Period
	// After their joint period both objects are in their first phases again, and
	// emitted has moved by gain relative to o.
	joint := LCM(o.Period, emitted.Period)
	gain := emitted.Move.Mul(joint / emitted.Period).Sub(o.Move.Mul(joint / o.Period))
	for k := int64(1); k <= sampledShips; k++ {
		for range c.analyzer.encounters(o, emitted.repeatedBy(c.core, k-1), -Forever/4, Forever) {
			return false
		}
		if k*period%emitted.Period == 0 {
			// Copy k is in the phase of the first copy, at this offset from it.
			// The two are on one path if the offset is a multiple of gain.
			offset := c.core.Move.Mul(k).Sub(emitted.Move.Mul(k * period / emitted.Period))
			multiple := cmp.Or(offset.X, offset.Y) / cmp.Or(gain.X, gain.Y, 1)
			if offset == gain.Mul(multiple) {
				return true
			}
		}
	}
	return false
}

// delaysThatMayMeet bounds the delays, after the first, of those copies of an
// emitted object that can come within reach of o.
//
// Seen from o, a copy is at start + delay·u + age·w, where u is the core's
// velocity and w is the copy's own. Take any direction n in which the copy does
// not come nearer with age. Along n it must be near enough at age 0, which is a
// linear inequality in the delay.
func (c *collisionChecker) delaysThatMayMeet(o, emitted *Object) interval {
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
