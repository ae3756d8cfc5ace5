package object

import (
	"math"

	"github.com/boundless-life/life/internal/geom"
)

// This file narrows down when objects can meet, by treating them as boxes that
// move at constant velocity. It works in floating point, and rounds so that an
// interval of time is never too short. The cells are then compared exactly.

// roundoff bounds the relative error. It is 128 times that of one float64
// operation, and no result here takes more than a few dozen.
const roundoff = 1.0 / (1 << 46)

type vector [2]float64

func vectorOf(c geom.Cell) vector { return vector{float64(c.X), float64(c.Y)} }

func (v vector) dot(w vector) float64 { return v[0]*w[0] + v[1]*w[1] }

// gap says that two objects can be within reach at time t only if, along each
// axis, |start + rate·t| ≤ slack.
type gap struct{ start, rate, slack vector }

func gapBetween(a, b *Object) gap {
	return newGap(a.movingBox(), b.movingBox(), relativeVelocity(a, b))
}

func newGap(a, b movingBox, rate vector) gap {
	g := gap{rate: rate}
	for axis := range 2 {
		g.start[axis] = b.center[axis] - a.center[axis]
		g.slack[axis] = a.radius[axis] + b.radius[axis] + reach + 1
	}
	return g
}

// timesInReach returns the times, from the given one on, that the gap allows.
func (g gap) timesInReach(from int64) interval {
	when := interval{float64(from), math.Inf(1)}
	for axis := range 2 {
		when = when.where(g.start[axis], g.rate[axis], g.slack[axis]).where(-g.start[axis], -g.rate[axis], g.slack[axis])
	}
	return when
}

// relativeVelocity returns b's velocity as seen from a.
func relativeVelocity(a, b *Object) vector {
	// Subtracting in integers makes equal velocities cancel exactly.
	move := vectorOf(relativeMove(a, b))
	time := float64(a.Period * b.Period)
	return vector{move[0] / time, move[1] / time}
}

// relativeMove returns how far b moves, as seen from a, in the product of their periods.
func relativeMove(a, b *Object) geom.Cell {
	return b.Move.Mul(a.Period).Sub(a.Move.Mul(b.Period))
}

// movingBox is a box at time 0. If it moves at the velocity of its object, or of
// its several objects, it holds them at all times.
type movingBox struct{ center, radius vector }

func (c movingBox) union(d movingBox) movingBox {
	for axis := range 2 {
		low := min(c.center[axis]-c.radius[axis], d.center[axis]-d.radius[axis])
		high := max(c.center[axis]+c.radius[axis], d.center[axis]+d.radius[axis])
		c.center[axis] = (low + high) / 2
		c.radius[axis] = (high-low)/2 + (math.Abs(low)+math.Abs(high))*roundoff
	}
	return c
}

// movingBox returns the box of the envelope, widened by the move of one period,
// since an object advances in steps and its box advances smoothly.
func (o *Object) movingBox() (c movingBox) {
	low, high, move := vectorOf(o.box.Min.Add(o.offset)), vectorOf(o.box.Max.Add(o.offset)), vectorOf(o.Move)
	cycles := float64(o.delay)/float64(o.Period) + 0.5
	for axis := range 2 {
		traveled := move[axis] * cycles
		c.center[axis] = (low[axis]+high[axis])/2 - traveled
		c.radius[axis] = (high[axis]-low[axis]+math.Abs(move[axis]))/2 + (math.Abs(low[axis])+math.Abs(traveled))*roundoff
	}
	return c
}

// interval is the times from low to high.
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
