package engine

import (
	"context"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/yield"
)

// HashLife meets every combination of the phases of nearby oscillators. With many different
// periods there are too many, and its time grows with the generations although nothing new
// happens. So a long run now and then asks whether its end can be calculated object by object.

// Extrapolator returns the cells that p has n generations later, if it can tell without running them.
type Extrapolator func(ctx context.Context, p pattern.Pattern, n *big.Int, memory *budget.Budget) (later pattern.Pattern, ok bool)

// These constants were set by hand. They affect only the time that a run takes.
const (
	// The first attempt comes after firstExtrapolation, and another each time the run has doubled in length.
	firstExtrapolation = 200 * time.Millisecond
	// An attempt may take one part in extrapolationShare of the time so far.
	extrapolationShare = 8
	// A run will soon end anyway if it has less left than farFactor times what its engines have made.
	farFactor = 16
	// mostExtrapolated cells take some milliseconds to list, which cannot be canceled.
	mostExtrapolated = 1 << 18
)

// extrapolationIsDue reports whether to try now to calculate the generations that are left.
func (r *Runner) extrapolationIsDue(left *big.Int) bool {
	return r.options.Extrapolate != nil && r.kind.memoizes() && r.copy.Rule().Plain() &&
		r.policy.running >= max(firstExtrapolation, 2*r.policy.extrapolatedAt) &&
		geom.Float(left) >= farFactor*geom.Float(geom.Sub(r.generation, r.opened))
}

// extrapolate makes all the generations that are left, or none. After the former no engine is open.
func (r *Runner) extrapolate(ctx context.Context, left *big.Int) {
	r.policy.extrapolatedAt = r.policy.running
	if geom.Float(r.Population()) > mostExtrapolated {
		return
	}
	ctx, cancel := yield.WithTimeout(ctx, r.policy.running/extrapolationShare)
	defer cancel()
	p, err := r.cells(ctx)
	if err != nil {
		return
	}
	copyBytes := r.copyBytes(p)
	r.dropCopy()
	defer r.freeGarbage(copyBytes)
	later, ok := r.options.Extrapolate(ctx, p, left, r.memory.UpTo(max(r.memory.Free()-copyBytes, 0)))
	if !ok {
		return
	}
	r.count(left)
	r.copy, r.hasCells = p.WithCells(later).WithGeneration(r.generation), true
	r.current.Close()
	r.current = nil
	r.closeIdle()
}
