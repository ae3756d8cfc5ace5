package fate

import (
	"errors"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// MaxGenerations is the furthest that a pattern can be run. Ages are compared
// as floating-point numbers, which are exact up to here.
const MaxGenerations int64 = 1 << 53

// Limits bound the work on a pattern, in units that are the same on every machine.
type Limits struct {
	// Generations is how far the pattern is run.
	Generations int64
	// Cells is the largest population that is separated into objects.
	Cells int64
}

// Kind is a kind of fate.
type Kind int

// The kinds of fate.
const (
	Unknown  Kind = iota // a limit was reached first
	Dies                 // becomes empty
	Periodic             // is a still life, an oscillator or a spaceship from the start
	Settles              // becomes periodic objects that never meet again, or enters a cycle
	Emits                // becomes a gun, a puffer or a rake
	Grows                // grows in another way
)

// Result is a pattern's fate. A field that does not apply is zero.
type Result struct {
	Kind Kind
	// Proved is false if the fate was only observed, or is unknown.
	Proved bool

	// Ash is what a pattern settles into, or the parts of a periodic one if they are known. It is nil for a cycle that cannot be
	// separated into objects, because it is too large or its grid is bounded.
	Ash *Ash
	// Final is the first generation that is empty or has settled. [Follow] leaves
	// it out, since finding it takes longer than the rest: see [Ash.FirstSettled].
	Final pattern.Pattern

	// Period is that of a periodic pattern, or of a final cycle that has no Ash.
	Period int64
	// Move is how far the pattern moves in that Period.
	Move geom.Cell

	// Emitter is the gun, the puffer or the rake.
	Emitter *Emitter
	// Onset is the first generation that is only the emitter and loose objects. Only [Search] finds it.
	Onset int64
	// Code is the name that a census gives to a pattern that never settles: a yl
	// or zz code, or PATHOLOGICAL. [Search] gives a code only to an emitter.
	Code string

	// Growth is what [Search] saw the population do. It is also [Linear] for an
	// unknown fate, if an emitter was neither found nor ruled out.
	Growth Growth
	// ObservedUntil is the last generation that an observed fate rests on.
	ObservedUntil int64
}

// TooLarge reports whether an error says only that one method cannot hold the
// pattern. Another method may still find its fate.
func TooLarge(err error) bool {
	return errors.Is(err, budget.ErrOutOfMemory) || errors.Is(err, pattern.ErrTooLarge)
}

// Inconclusive reports whether an error of the package object says only that nothing was found.
func Inconclusive(err error) bool { return errors.Is(err, object.ErrNotPeriodic) || TooLarge(err) }

func generationOf(p pattern.Pattern) int64 { return p.Generation().Int64() }

func isPowerOfTwo(n int64) bool { return n&(n-1) == 0 }
