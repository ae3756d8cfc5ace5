package pattern

import (
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
)

// Bounds returns the smallest rectangle that holds the live cells, all zero
// when there are none. The caller may change its integers.
func (p Pattern) Bounds() geom.Rect {
	if p.root == nil {
		return geom.NewRect(0, 0, 0, 0)
	}
	left, right := p.root.extreme(alongX, 0), p.root.extreme(alongX, 1)
	top, bottom := p.root.extreme(alongY, 0), p.root.extreme(alongY, 1)
	length := func(first, last *big.Int) *big.Int { return geom.Add(geom.Sub(last, first), big.NewInt(1)) }
	return geom.Rect{X: geom.Add(p.x, left), Y: geom.Add(p.y, top), Width: length(left, right), Height: length(top, bottom)}
}

// StateBounds is [Pattern.Bounds] for the cells in every state but 0.
func (p Pattern) StateBounds() geom.Rect {
	box := p.Bounds()
	for i := 1; i < p.Planes(); i++ {
		box = box.Union(p.Plane(i).Bounds())
	}
	return box
}

// An axis is x or y. Its value says which bit of a quadrant's number tells the two halves apart.
type axis int

const (
	alongX axis = iota
	alongY
)

// half returns 0 for a quadrant that comes first along the axis, and 1 for the others.
func (a axis) half(quadrant int) uint { return uint(quadrant >> a & 1) }

// extreme returns the least (end 0) or greatest (end 1) coordinate of a live
// cell. It goes down the tree a level at a time, keeping only the nodes that lie furthest
// in that direction, and finds one bit of the coordinate on each level.
func (n *Node) extreme(a axis, end uint) *big.Int {
	at := new(big.Int)
	outermost := []*Node{n}
	for level := n.Level - 1; level >= LeafLevel; level-- {
		half := end
		next := childrenIn(outermost, a, half)
		if len(next) == 0 {
			half ^= 1
			next = childrenIn(outermost, a, half)
		}
		at.SetBit(at, level, half)
		outermost = next
	}
	var occupied uint32
	for _, leaf := range outermost {
		for y, row := range leaf.Leaf {
			if a == alongX {
				occupied |= row
			} else if row != 0 {
				occupied |= 1 << y
			}
		}
	}
	within := bits.TrailingZeros32(occupied)
	if end == 1 {
		within = bits.Len32(occupied) - 1
	}
	return at.Add(at, big.NewInt(int64(within)))
}

// childrenIn returns the distinct children in one half of the nodes.
func childrenIn(nodes []*Node, a axis, half uint) []*Node {
	var children []*Node
	seen := map[*Node]bool{nil: true}
	for _, n := range nodes {
		for quadrant, child := range n.Children {
			if a.half(quadrant) == half && !seen[child] {
				seen[child] = true
				children = append(children, child)
			}
		}
	}
	return children
}

// GridRect returns the cells of p's bounded grid. Along an axis on which the grid
// is unbounded, the rectangle spans the [Pattern.StateBounds].
func (p Pattern) GridRect() geom.Rect {
	r := p.StateBounds()
	grid := p.rule.Grid()
	if grid.Width > 0 {
		r.X, r.Width = big.NewInt(-(grid.Width / 2)), big.NewInt(grid.Width)
	}
	if grid.Height > 0 {
		r.Y, r.Height = big.NewInt(-(grid.Height / 2)), big.NewInt(grid.Height)
	}
	return r
}

// CheckGrid returns an [*OffGridError] if a cell that is not in state 0 lies off p's bounded grid.
func (p Pattern) CheckGrid() error {
	if !p.rule.Grid().Bounded() {
		return nil
	}
	grid := p.GridRect()
	cells := p.StateBounds()
	if p.Empty() || grid.Union(cells).Equal(grid) {
		return nil
	}
	return &OffGridError{Rule: p.rule.String(), Cells: cells, Grid: grid}
}
