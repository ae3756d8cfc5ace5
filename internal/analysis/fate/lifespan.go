package fate

import (
	"math/bits"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

// History gives back the past of a pattern, which cannot be run backward.
type History interface {
	// Before returns whichever earlier generation is convenient, or for
	// generation 0, that generation itself.
	Before(generation int64) (pattern.Pattern, error)
	// Advance returns p, n generations later.
	Advance(p pattern.Pattern, n int64) (pattern.Pattern, error)
}

// FirstSettled returns the first generation from which a pattern is always just
// the objects of its ash, each run backward. The number of that generation is
// the lifespan. The pattern must be known to have settled by generation settledBy.
func (a *Ash) FirstSettled(analyzer *object.Analyzer, history History, settledBy int64) (pattern.Pattern, error) {
	// Go back until early does not match the objects, and late does.
	late := settledBy
	early, err := history.Before(late)
	for err == nil && generationOf(early) > 0 && a.matches(early) {
		late = generationOf(early)
		early, err = history.Before(late)
	}
	if err != nil {
		return pattern.Pattern{}, err
	}
	// Bisection needs every generation that matches to be followed only by ones
	// that match. Ships that are run backward may pass through other objects, and
	// that condition holds only after the last time that they do.
	when, interacts, err := analyzer.LastInteraction(a.Objects, generationOf(early)-a.Generation, settledBy-a.Generation)
	if err == nil && interacts {
		after := a.Generation + when + 1
		if after > late {
			late = settledBy
		}
		early, err = history.Advance(early, after-generationOf(early))
	}
	if err != nil {
		return pattern.Pattern{}, err
	}
	return bisect(history.Advance, early, late, func(p pattern.Pattern) (bool, error) { return a.matches(p), nil })
}

// bisect returns the earliest generation, from low's to last, that passes a test.
// Generation last must pass, and so must every generation after one that passes.
func bisect(advance object.AdvanceFunc, low pattern.Pattern, last int64, passes func(pattern.Pattern) (bool, error)) (pattern.Pattern, error) {
	passed, err := passes(low)
	if passed || err != nil {
		return low, err
	}
	// From here on low fails and last passes. Each jump is the power of two, which
	// HashLife makes fastest, that is between one third and two thirds of the way.
	for last-generationOf(low) > 1 {
		middle, err := advance(low, floorPowerOfTwo((last-generationOf(low))*2/3))
		if err != nil {
			return low, err
		}
		passed, err := passes(middle)
		if err != nil {
			return low, err
		}
		if passed {
			last = generationOf(middle)
		} else {
			low = middle
		}
	}
	return advance(low, 1)
}

// floorPowerOfTwo returns the largest power of two that is at most n, which must be positive.
func floorPowerOfTwo(n int64) int64 { return 1 << (bits.Len64(uint64(n)) - 1) }
