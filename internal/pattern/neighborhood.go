package pattern

import (
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/rule"
)

// Neighborhood returns the 3×3 cells around (x, y), as [rule.Rule.Next] takes them.
// On a bounded grid, (x, y) must be one of its cells.
func (p Pattern) Neighborhood(x, y *big.Int) (neighborhood int) {
	for i := range int64(9) {
		dx, dy := i%3-1, i/3-1
		if p.aliveAcrossEdges(geom.Add(x, big.NewInt(dx)), geom.Add(y, big.NewInt(dy))) {
			neighborhood |= rule.NeighborBit(dx, dy)
		}
	}
	return neighborhood
}

// aliveAcrossEdges reports whether a cell lives. A cell just off a bounded grid
// stands for the cell on the edge that is joined to that one, if there is any.
func (p Pattern) aliveAcrossEdges(x, y *big.Int) bool {
	grid := p.Rule().Grid()
	if !grid.Bounded() {
		return p.Alive(x, y)
	}
	// Along an axis without an end, a coordinate may be of any size and is never joined.
	joinedX, joinedY, ok := grid.Join(x.Int64(), y.Int64())
	if grid.Width > 0 {
		x = big.NewInt(joinedX)
	}
	if grid.Height > 0 {
		y = big.NewInt(joinedY)
	}
	return ok && p.Alive(x, y)
}
