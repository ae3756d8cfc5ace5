package identify

import (
	"fmt"
	"math/big"
	"strconv"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
)

// Fate is what a pattern is, or what becomes of it.
type Fate string

// The fates. A bounded grid has no Spaceship, Gun, Puffer, Rake or Grows.
const (
	Dies       Fate = "dies"       // becomes empty
	StillLife  Fate = "still-life" // never changes
	Oscillator Fate = "oscillator" // returns in place
	Spaceship  Fate = "spaceship"  // returns moved
	Settles    Fate = "settles"    // becomes periodic objects that never meet again
	Gun        Fate = "gun"        // a fixed periodic core sends out ships
	Puffer     Fate = "puffer"     // a moving periodic core leaves stationary debris, and perhaps ships
	Rake       Fate = "rake"       // a moving periodic core leaves only ships
	Grows      Fate = "growth"     // grows in another way
	Unknown    Fate = "unknown"    // a [Limit] was reached first
)

// Growth is how the population rises with time.
type Growth string

// The kinds of growth.
const (
	Linear      Growth = "linear"
	Quadratic   Growth = "quadratic"
	OtherGrowth Growth = "other"
)

// Limit is what can end a search before it has an answer.
type Limit string

// The limits.
const (
	TimeLimit       Limit = "timeout"
	GenerationLimit Limit = "generations"
	MemoryLimit     Limit = "memory"
)

// Result is what [Pattern] found. A field that does not apply is zero.
// Generations are counted from the pattern as given.
type Result struct {
	Fate Fate
	// Proved says that the fate follows from exact comparison of cells, with
	// every later collision ruled out. Otherwise it was only observed.
	Proved bool
	// Name is set if the pattern is a built-in one, in any position and orientation.
	Name string
	// Apgcode is the canonical code of a periodic pattern, unless that is huge,
	// or the yl code of a gun, a puffer or a rake.
	Apgcode string

	// Period is the least time after which the same cells return, moved by
	// (DX, DY). For a gun, a puffer or a rake it is the period of the core, which is
	// the part that repeats. For a pattern that settles and has no Objects, these are
	// those of the final cycle.
	Period, DX, DY int64
	// Mod is the least time after which the cells return in any orientation.
	Mod int64
	// Stats is nil if examining every generation of a period takes too much time or memory.
	Stats *Stats
	// Rules are the birth/survival rules in which a periodic pattern runs the same, and
	// IsotropicRules those with Hensel's letters. Either is nil if there is no such
	// rule, or if the pattern is too large to examine.
	Rules, IsotropicRules *RuleRange

	// Lifespan is the first generation that is empty, or that has settled.
	Lifespan int64
	// FinalPopulation is the population of a pattern that settles, at Lifespan.
	FinalPopulation *big.Int
	// Objects are what it settles into, or what a periodic pattern consists of, the commonest
	// first. There are none on a bounded grid, or for a cycle too large to take apart.
	Objects []Object

	// Emits is what a gun, a puffer or a rake adds each period.
	Emits []Object
	// Onset is the generation from which the pattern is a gun, a puffer or a rake, if that is
	// proved. From then on it is only its core, what the core has emitted, and other objects,
	// each evolving as it would alone.
	Onset int64
	// Growth is set if the fate is [Grows]. It is also [Linear] for an [Unknown]
	// pattern that grows linearly, and may or may not be a gun, a puffer or a rake.
	Growth Growth

	// Generations is how far the pattern was followed, if nothing is proved.
	Generations int64
	// Limit is what ran out, if the fate is [Unknown].
	Limit Limit
	// RefutedPeriod is [Options.Period], if the pattern does not return after that.
	RefutedPeriod int64
}

// Stats describe one period of a still life, an oscillator or a spaceship.
type Stats struct {
	MinPopulation, MaxPopulation int64
	// Width and Height are those of the box that covers all phases.
	Width, Height int64
	// Heat is the mean of the births and deaths in a generation.
	Heat float64
	// Rotor counts the cells of an oscillator that change, and Stator those that always live.
	Rotor, Stator int64
	// Volatility is Rotor divided by Rotor plus Stator. StrictVolatility counts
	// only those cells of the rotor whose own period is the oscillator's.
	Volatility, StrictVolatility float64
}

// RuleRange is all the rules that have every birth and survival of Min, and none that Max lacks.
type RuleRange struct{ Min, Max life.Rule }

// Object is a kind of still life, oscillator or spaceship, and how many there are.
type Object struct {
	// Apgcode is canonical. For a huge object it is ov_s, ov_p or ov_q, and its population or period.
	Apgcode string
	// Name is "" unless the object is a built-in pattern.
	Name   string
	Count  int64
	Period int64
	// DX and DY are how far an emitted ship flies in its period. Ships that
	// fly different ways are listed apart in [Result.Emits], and only there.
	DX, DY int64
	// Population is the least of any phase.
	Population int64
	// Speed is that of a spaceship, as [Result.Speed] gives it.
	Speed string
}

// Speed returns the speed of a spaceship, a puffer or a rake, as in
// "c/4 diagonal" or "(2,1)c/6 oblique", and otherwise "".
func (r Result) Speed() string { return speed(r.DX, r.DY, r.Period) }

func speed(dx, dy, period int64) string {
	x, y := max(dx, -dx), max(dy, -dy)
	far, near := max(x, y), min(x, y)
	if far == 0 || period <= 0 {
		return ""
	}
	// The speed is given in lowest terms.
	d := geom.GCD(geom.GCD(far, near), period)
	far, near = far/d, near/d
	speed := "c"
	if period > d {
		speed += "/" + strconv.FormatInt(period/d, 10)
	}
	if near != 0 && near != far {
		return fmt.Sprintf("(%d,%d)%s oblique", far, near, speed)
	}
	if far > 1 {
		speed = strconv.FormatInt(far, 10) + speed
	}
	if near == 0 {
		return speed + " orthogonal"
	}
	return speed + " diagonal"
}
