package session

import (
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/count"
)

// Speed is how fast a pattern plays: 2^Speed generations a second, or as near
// as the engine comes. The last one is [Doubling].
type Speed int

// The ends of the scale, and where a player starts.
const (
	Slowest      Speed = 0
	DefaultSpeed Speed = 4
	// Doubling makes each step twice as long as the one before, without end.
	Doubling Speed = 25
)

const (
	// Up to this speed every generation is shown; past it the steps grow.
	everyGeneration Speed = 6
	// Slow enough to watch the pattern grow.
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

// step returns the generations in a step, after so many steps at this speed.
func (s Speed) step(taken uint) *big.Int {
	exponent := uint(max(s-everyGeneration, 0))
	if s == Doubling {
		exponent += taken
	}
	return new(big.Int).Lsh(big.NewInt(1), exponent)
}
