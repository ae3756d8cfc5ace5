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

// Empty reports whether p has no live cell.
func Empty(p life.Pattern) bool { return tree(p).Empty() }

// Alive is [life.Pattern.Alive] for coordinates of any size.
func Alive(p life.Pattern, x, y *big.Int) bool { return tree(p).Alive(x, y) }

// RoughPopulation returns the population in constant time. It is rounded past
// 2^53, and infinite past the range of a float64.
func RoughPopulation(p life.Pattern) float64 { return tree(p).Mass() }

// Identical reports whether p and q are the same quadtree, in the same place,
// rule and generation. Unlike [life.Pattern.Equal] it takes constant time, but
// it reports false for equal cells that were built separately.
func Identical(p, q life.Pattern) bool {
	pRoot, px, py := tree(p).Tree()
	qRoot, qx, qy := tree(q).Tree()
	sameCells := pRoot == qRoot && (pRoot == nil || px.Cmp(qx) == 0 && py.Cmp(qy) == 0)
	return sameCells && p.Rule() == q.Rule() && p.Generation().Cmp(q.Generation()) == 0
}

// Population is [life.Pattern.Population], in constant time if there are under 2^53 cells.
func Population(p life.Pattern) *big.Int {
	if rough := RoughPopulation(p); rough < 1<<53 {
		return big.NewInt(int64(rough))
	}
	return p.Population()
}

// FirstCell returns the leftmost live cell of p's top row, if any cell lives.
func FirstCell(p life.Pattern) (x, y *big.Int, found bool) {
	row := p.Bounds()
	row.Height = big.NewInt(1)
	return p.Clip(row).Bounds().X, row.Y, !Empty(p)
}
