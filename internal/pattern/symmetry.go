package pattern

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/rule"
)

// Symmetry is one of the eight ways to turn or flip the plane about cell
// (0, 0): any sum of the three below, with Transpose done first.
type Symmetry uint8

// The parts of a Symmetry.
const (
	FlipX     Symmetry = 1 << iota // x becomes -x
	FlipY                          // y becomes -y
	Transpose                      // x and y change places

	// Symmetries is how many there are, from 0, which changes nothing.
	Symmetries
)

// Turn returns the symmetry that makes so many quarter turns clockwise.
func Turn(quarters int) Symmetry {
	return [4]Symmetry{0, Transpose | FlipX, FlipX | FlipY, Transpose | FlipY}[quarters&3]
}

// TurnAndFlip returns the quarter turns clockwise, from 0 to 3, and whether a FlipX must
// follow them, that together make s.
func (s Symmetry) TurnAndFlip() (quarters int, flip bool) {
	for Turn(quarters)&^FlipX != s&^FlipX {
		quarters++
	}
	return quarters, Turn(quarters) != s
}

// Apply returns where s takes the cell (x, y).
func (s Symmetry) Apply(x, y int64) (int64, int64) {
	if s&Transpose != 0 {
		x, y = y, x
	}
	if s&FlipX != 0 {
		x = -x
	}
	if s&FlipY != 0 {
		y = -y
	}
	return x, y
}

// Preserves reports whether a rule treats every neighborhood as it does the image under s.
func (s Symmetry) Preserves(r rule.Rule) bool {
	for neighborhood := range rule.Neighborhoods {
		image := 0
		for i := range int64(9) {
			x, y := i%3-1, i/3-1
			if neighborhood&rule.NeighborBit(x, y) != 0 {
				image |= rule.NeighborBit(s.Apply(x, y))
			}
		}
		if r.Next(image) != r.Next(neighborhood) {
			return false
		}
	}
	return true
}

// Inverse returns the symmetry that undoes s. Only the two quarter turns do not undo themselves.
func (s Symmetry) Inverse() Symmetry {
	if s == Turn(1) || s == Turn(3) {
		return s ^ (FlipX | FlipY)
	}
	return s
}

// Transform returns p turned or flipped about cell (0, 0).
func (p Pattern) Transform(s Symmetry) Pattern { return (*Meter)(nil).Transform(p, s) }

// Transform is [Pattern.Transform] within m's limits.
func (m *Meter) Transform(p Pattern, s Symmetry) Pattern {
	if p.marks != nil {
		return p.mapPlanes(func(q Pattern) Pattern { return m.Transform(q, s) })
	}
	if p.root == nil || s == 0 || !m.descend(p.root.Level) {
		return p
	}
	x, y := p.x, p.y
	if s&Transpose != 0 {
		x, y = y, x
	}
	if s&FlipX != 0 {
		x = geom.Sub(big.NewInt(1), geom.Add(x, geom.Pow2(p.root.Level)))
	}
	if s&FlipY != 0 {
		y = geom.Sub(big.NewInt(1), geom.Add(y, geom.Pow2(p.root.Level)))
	}
	return p.withTree(s.node(m, p.root, map[*Node]*Node{nil: nil}), x, y)
}

func (s Symmetry) node(m *Meter, n *Node, done map[*Node]*Node) *Node {
	image, ok := done[n]
	if ok || !m.visit(n.Level) {
		return image
	}
	if n.Level == LeafLevel {
		image = s.leaf(*n.Leaf)
	} else {
		from := n.Children
		if s&Transpose != 0 {
			from[NE], from[SW] = from[SW], from[NE]
		}
		var children [4]*Node
		for quadrant, child := range from {
			children[quadrant^int(s&(FlipX|FlipY))] = s.node(m, child, done)
		}
		image = NewBranch(children)
	}
	done[n] = image
	return image
}

func (s Symmetry) leaf(rows Leaf) *Node {
	if s&Transpose != 0 {
		var columns Leaf
		for y, row := range rows {
			for ; row != 0; row &= row - 1 {
				columns[bits.TrailingZeros32(row)] |= 1 << y
			}
		}
		rows = columns
	}
	if s&FlipX != 0 {
		for y, row := range rows {
			rows[y] = bits.Reverse32(row)
		}
	}
	if s&FlipY != 0 {
		slices.Reverse(rows[:])
	}
	return NewLeaf(&rows)
}
