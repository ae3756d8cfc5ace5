package object

import (
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// AdvanceFunc returns p, n generations later.
type AdvanceFunc func(p pattern.Pattern, n int64) (pattern.Pattern, error)

// Returns reports whether p has the same cells n generations later, and how far
// they have moved. On a bounded grid the cells must be in the same place.
func Returns(p pattern.Pattern, n int64, advance AdvanceFunc) (move geom.Cell, ok bool, err error) {
	later, err := advance(p, n)
	if err != nil {
		return move, false, err
	}
	if p.Rule().Grid().Bounded() {
		return move, later.Equal(p), nil
	}
	from, to := p.Bounds(), later.Bounds()
	dx, dy := geom.Sub(to.X, from.X), geom.Sub(to.Y, from.Y)
	return geom.Cell{X: dx.Int64(), Y: dy.Int64()}, later.Equal(p.Move(dx, dy)), nil
}

// LeastPeriod returns p's period and its move in one period, if the period
// divides n. Otherwise the period returned is 0. It makes a few jumps and looks
// at no generation between them, so n may be huge.
func LeastPeriod(p pattern.Pattern, n int64, advance AdvanceFunc) (period int64, move geom.Cell, err error) {
	move, ok, err := Returns(p, n, advance)
	if !ok || err != nil {
		return 0, move, err
	}
	for _, prime := range geom.PrimeFactors(n) {
		// If the period is n/parts, then parts divides the move as well as n.
		parts := int64(1)
		for common := divisorOf(move, n); common%prime == 0; common /= prime {
			parts *= prime
		}
		// The shortest jump is the cheapest, so it is tried first.
		for ; parts > 1; parts /= prime {
			_, ok, err := Returns(p, n/parts, advance)
			if err != nil {
				return 0, move, err
			}
			if ok {
				break
			}
		}
		n /= parts
		move = geom.Cell{X: move.X / parts, Y: move.Y / parts}
	}
	return n, move, nil
}

// divisorOf returns the greatest number that divides a time and both coordinates of a move.
func divisorOf(move geom.Cell, time int64) int64 {
	return geom.GCD(time, geom.GCD(max(move.X, -move.X), max(move.Y, -move.Y)))
}
