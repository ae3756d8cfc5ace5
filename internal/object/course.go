package object

import "math"

// This file narrows down when objects can meet, by taking them for boxes in
// steady motion. It works in floating point and errs on the wide side; cells
// are then compared exactly.

// roundoff is far more than the relative error of the few operations made here.
const roundoff = 1.0 / (1 << 46)

type vector [2]float64

func vectorOf(c Cell) vector { return vector{float64(c.X), float64(c.Y)} }

func (v vector) dot(w vector) float64 { return v[0]*w[0] + v[1]*w[1] }

// gap says that two objects can be within reach at time t only if, along each
// axis, |start + rate·t| ≤ slack.
type gap struct{ start, rate, slack vector }

func gapBetween(a, b *Object) (g gap) {
	// Whole numbers first, so that equal speeds cancel exactly.
	closing := vectorOf(relativeMove(a, b))
	centerA, radiusA := a.course()
	centerB, radiusB := b.course()
	for axis := range 2 {
		g.start[axis] = centerB[axis] - centerA[axis]
		g.rate[axis] = closing[axis] / float64(a.Period*b.Period)
		g.slack[axis] = radiusA[axis] + radiusB[axis] + reach + 1
	}
	return g
}

// relativeMove returns how far b moves, as seen from a, in the product of their periods.
func relativeMove(a, b *Object) Cell { return minus(times(b.Move, a.Period), times(a.Move, b.Period)) }

// course returns a box that always holds o if it starts there at time 0, and
// moves at o's velocity.
func (o *Object) course() (center, radius vector) {
	low, high, move := vectorOf(plus(o.box.Min, o.offset)), vectorOf(plus(o.box.Max, o.offset)), vectorOf(o.Move)
	cycles := float64(o.delay)/float64(o.Period) + 0.5
	for axis := range 2 {
		traveled := move[axis] * cycles
		center[axis] = (low[axis]+high[axis])/2 - traveled
		radius[axis] = (high[axis]-low[axis]+math.Abs(move[axis]))/2 + (math.Abs(low[axis])+math.Abs(traveled))*roundoff
	}
	return center, radius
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
