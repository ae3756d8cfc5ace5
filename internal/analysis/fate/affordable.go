package fate

import (
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

// AffordableGenerations returns how far a [Search] without a deadline can follow
// p at little cost: a power of two, whose product with the population is at most
// maxWork. It returns 0 if p is too large, or grows too fast to settle or to be an emitter.
func AffordableGenerations(p pattern.Pattern, maxWork float64, advance object.AdvanceFunc) (int64, error) {
	const (
		// The emitter search needs this long to count its first window of generations.
		nearest = 2 * firstWindow
		// A methuselah is seen to have settled by the doubling after its end.
		furthest = 2 * methuselahAge
		// In one more doubling, quadratic growth multiplies the work by 2 × 4.
		quadraticWork = 8
	)
	var reached int64
	for next := int64(nearest); next <= furthest && p.Mass()*float64(next) <= maxWork; next *= 2 {
		later, err := advance(p, next-reached)
		if TooLarge(err) {
			return 0, nil
		}
		if err != nil {
			return 0, err
		}
		// Fast growth counts only near the limit, since a small pattern has such spurts by chance.
		if later.Mass() > superlinearRatio*p.Mass() && later.Mass()*float64(next)*quadraticWork > maxWork {
			return 0, nil
		}
		p = later
		reached = next
	}
	return reached, nil
}
