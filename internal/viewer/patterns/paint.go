package patterns

import (
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// State is [life.Pattern.State] for coordinates of any size.
func State(p life.Pattern, x, y *big.Int) int {
	return tree(p).Move(geom.Neg(x), geom.Neg(y)).State(0, 0)
}

// Paint returns p with the live cells of stroke in a state, which p's rule must have. State 0 erases them.
func Paint(p, stroke life.Pattern, state int) life.Pattern {
	r := tree(p).Rule()
	planes := make([]pattern.Pattern, r.Planes())
	for i := range planes {
		op := pattern.Difference
		if r.Bits(state)>>i&1 != 0 {
			op = pattern.Union
		}
		planes[i] = tree(p).Plane(i).Combine(op, tree(stroke).Plane(0))
	}
	return life.Pattern(tree(p).WithPlanes(planes...))
}
