// Package patterns holds the functions on a [life.Pattern] that the viewers need
// and other programs do not, so that the public API need not grow for them.
//
// It is the only part of the viewer that looks at a pattern's quadtree or a
// rule's table. The linter keeps the other parts to the public API.
package patterns

import (
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/pattern"
)

func tree(p life.Pattern) pattern.Pattern { return pattern.Pattern(p) }

// Empty reports whether every cell of p is in state 0.
func Empty(p life.Pattern) bool { return tree(p).Empty() }

// RoughCells returns about how many cells are not in state 0, in constant time. A cell
// with a mark may count several times. It is infinite past the range of a float64.
func RoughCells(p life.Pattern) float64 { return tree(p).StateMass() }

// Identical reports whether p and q are the same quadtrees, in the same place,
// rule and generation. Unlike [life.Pattern.Equal] it takes constant time, but
// it reports false for equal cells that were built separately.
func Identical(p, q life.Pattern) bool {
	for i := range max(tree(p).Planes(), tree(q).Planes()) {
		pRoot, px, py := tree(p).Plane(i).Tree()
		qRoot, qx, qy := tree(q).Plane(i).Tree()
		if pRoot != qRoot || pRoot != nil && (px.Cmp(qx) != 0 || py.Cmp(qy) != 0) {
			return false
		}
	}
	return p.Rule() == q.Rule() && p.Generation().Cmp(q.Generation()) == 0
}

// Population is [life.Pattern.Population], in constant time if there are under 2^53 cells.
func Population(p life.Pattern) *big.Int {
	if rough := tree(p).Mass(); rough < 1<<53 {
		return big.NewInt(int64(rough))
	}
	return p.Population()
}

// FirstCell returns the leftmost cell of p's top row, among those that are not in state 0.
func FirstCell(p life.Pattern) (x, y *big.Int, found bool) {
	row := p.StateBounds()
	row.Height = big.NewInt(1)
	return p.Clip(row).StateBounds().X, row.Y, !Empty(p)
}
