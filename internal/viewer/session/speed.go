package session

import (
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
)

// Speed is how fast a pattern plays: 2^Speed generations a second, or as near
// as the engine comes. The last one is [Doubling].
type Speed int

// The ends of the scale, and the speed at which a player starts. The default of 16
// generations a second and the length of the scale are a matter of taste.
const (
	Slowest      Speed = 0
	DefaultSpeed Speed = 4
	// Doubling makes each step twice as long as the one before, without end.
	Doubling Speed = 25
)

const (
	// Up to this speed every generation is shown. It makes 64 steps a second, about
	// a screen's refresh rate, so faster speeds take longer steps instead of more.
	everyGeneration Speed = 6
	// At the speed Doubling, steps come slowly enough to watch the pattern grow.
	doublingInterval = time.Second / 8
)

// String returns a label such as "1,024/s".
func (s Speed) String() string {
	if s == Doubling {
		return "doubling"
	}
	return count.FormatInt(1<<s) + "/s"
}

// interval returns the time from the start of one step to that of the next.
func (s Speed) interval() time.Duration {
	if s == Doubling {
		return doublingInterval
	}
	return time.Second >> min(s, everyGeneration)
}

// step returns the number of generations in the next step, given how many steps
// have been taken at this speed.
func (s Speed) step(taken uint) *big.Int {
	exponent := uint(max(s-everyGeneration, 0))
	if s == Doubling {
		exponent += taken
	}
	return geom.Pow2(int(exponent))
}
