package object

import (
	"math"

	"github.com/boundless-life/life/internal/geom"
)

// This file narrows down when objects can meet, by taking them for boxes in
// steady motion. It works in floating point and errs on the wide side; cells
// are then compared exactly.

// roundoff is far more than the relative error of the few operations made here.
const roundoff = 1.0 / (1 << 46)

type vector [2]float64

func vectorOf(c geom.Cell) vector { return vector{float64(c.X), float64(c.Y)} }

func (v vector) dot(w vector) float64 { return v[0]*w[0] + v[1]*w[1] }

// gap says that two objects can be within reach at time t only if, along each
// axis, |start + rate·t| ≤ slack.
type gap struct{ start, rate, slack vector }

func gapBetween(a, b *Object) gap { return newGap(a.course(), b.course(), closingRate(a, b)) }

func newGap(a, b course, rate vector) gap {
	g := gap{rate: rate}
	for axis := range 2 {
		g.start[axis] = b.center[axis] - a.center[axis]
		g.slack[axis] = a.radius[axis] + b.radius[axis] + reach + 1
	}
	return g
}

// closed returns the times, from one on, that the gap allows.
func (g gap) closed(from int64) interval {
	when := interval{float64(from), math.Inf(1)}
	for axis := range 2 {
		when = when.where(g.start[axis], g.rate[axis], g.slack[axis]).where(-g.start[axis], -g.rate[axis], g.slack[axis])
	}
	return when
}

// closingRate returns b's velocity as seen from a.
func closingRate(a, b *Object) vector {
	// Whole numbers first, so that equal speeds cancel exactly.
	move, time := vectorOf(relativeMove(a, b)), float64(a.Period*b.Period)
	return vector{move[0] / time, move[1] / time}
}

// relativeMove returns how far b moves, as seen from a, in the product of their periods.
func relativeMove(a, b *Object) geom.Cell {
	return b.Move.Mul(a.Period).Sub(a.Move.Mul(b.Period))
}

// course is a box that always holds an object, or several, if it starts there
// at time 0 and moves at their velocity.
type course struct{ center, radius vector }

func (c course) union(d course) course {
	for axis := range 2 {
		low := min(c.center[axis]-c.radius[axis], d.center[axis]-d.radius[axis])
		high := max(c.center[axis]+c.radius[axis], d.center[axis]+d.radius[axis])
		c.center[axis], c.radius[axis] = (low+high)/2, (high-low)/2+(math.Abs(low)+math.Abs(high))*roundoff
	}
	return c
}

func (o *Object) course() (c course) {
	low, high, move := vectorOf(o.box.Min.Add(o.offset)), vectorOf(o.box.Max.Add(o.offset)), vectorOf(o.Move)
	cycles := float64(o.delay)/float64(o.Period) + 0.5
	for axis := range 2 {
		traveled := move[axis] * cycles
		c.center[axis] = (low[axis]+high[axis])/2 - traveled
		c.radius[axis] = (high[axis]-low[axis]+math.Abs(move[axis]))/2 + (math.Abs(low[axis])+math.Abs(traveled))*roundoff
	}
	return c
}

type interval struct{ low, high float64 }

func (i interval) empty() bool { return i.low > i.high }

// where narrows the interval to the t for which start + rate·t ≤ most.
func (i interval) where(start, rate, most float64) interval {
	switch {
	case rate > 0:
		i.high = min(i.high, (most-start)/rate)
	case rate < 0:
		i.low = max(i.low, (most-start)/rate)
	case start > most:
		i.high = math.Inf(-1)
	}
	return i
}

// integers returns whole numbers, none beyond Forever, that enclose the interval.
func (i interval) integers() (first, last int64) {
	low, high := i.low-math.Abs(i.low)*roundoff, i.high+math.Abs(i.high)*roundoff
	return int64(min(math.Floor(low), Forever)), int64(min(math.Ceil(high), Forever))
}
