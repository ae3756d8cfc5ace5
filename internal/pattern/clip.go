package pattern

import (
	"math/big"

	"github.com/boundless-life/life/internal/geom"
)

// Clip returns p without the cells outside r.
func (p Pattern) Clip(r geom.Rect) Pattern {
	if p.marks != nil {
		return p.mapPlanes(func(q Pattern) Pattern { return q.Clip(r) })
	}
	root := p.root.trim(alongX, geom.Sub(r.X, p.x), 1).trim(alongX, geom.Sub(r.Right(), p.x), 0).
		trim(alongY, geom.Sub(r.Y, p.y), 1).trim(alongY, geom.Sub(r.Bottom(), p.y), 0)
	return p.withTree(root, p.x, p.y)
}

// trim keeps the cells before (keep 0) or from (keep 1) a coordinate.
func (n *Node) trim(a axis, at *big.Int, keep uint) *Node {
	if n == nil {
		return nil
	}
	allAfter := at.Sign() <= 0
	if allAfter || at.BitLen() > n.Level {
		if allAfter == (keep == 1) {
			return n
		}
		return nil
	}
	t := trimmer{a, at, keep, map[*Node]*Node{nil: nil}}
	return t.trim(n)
}

// trimmer cuts a tree along a line. It visits only the nodes that the line crosses. The
// line crosses all those of one level at the same offset, so results can be cached by node.
type trimmer struct {
	axis axis
	at   *big.Int
	keep uint
	done map[*Node]*Node
}

func (t *trimmer) trim(n *Node) *Node {
	trimmed, ok := t.done[n]
	if ok {
		return trimmed
	}
	if n.Level == LeafLevel {
		trimmed = t.trimLeaf(*n.Leaf)
	} else {
		var children [4]*Node
		for quadrant, child := range n.Children {
			switch t.axis.half(quadrant) {
			case t.at.Bit(n.Level - 1):
				children[quadrant] = t.trim(child)
			case t.keep:
				children[quadrant] = child
			}
		}
		trimmed = NewBranch(children)
	}
	t.done[n] = trimmed
	return trimmed
}

func (t *trimmer) trimLeaf(rows Leaf) *Node {
	kept := uint32(1)<<(geom.Low64(t.at)%LeafSize) - 1
	if t.keep == 1 {
		kept = ^kept
	}
	for y := range rows {
		if t.axis == alongX {
			rows[y] &= kept
		} else if kept>>y&1 == 0 {
			rows[y] = 0
		}
	}
	return NewLeaf(&rows)
}
