package engine

import (
	"context"
	"math/big"
)

type horizonKey struct{}

// WithHorizon marks advances as the legs of one run that will go on to a
// generation. The other engine then gets the trials that the whole run is
// worth, which no one leg may be.
func WithHorizon(ctx context.Context, generation *big.Int) context.Context {
	return context.WithValue(ctx, horizonKey{}, generation)
}

// ahead returns the generations still to come, of which left are in this advance.
func (r *Runner) ahead(ctx context.Context, left *big.Int) float64 {
	if horizon, ok := ctx.Value(horizonKey{}).(*big.Int); ok {
		return toFloat(new(big.Int).Sub(horizon, r.generation))
	}
	return toFloat(left)
}
