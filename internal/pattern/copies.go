package pattern

// This file counts, lists and draws the copies that find.go finds.

import (
	"iter"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
)

// Copy is where a template fits: the place of its anchor, and its index.
type Copy struct {
	X, Y     *big.Int
	Template int
}

// Count returns the number of copies, as a new integer.
func (c Copies) Count() *big.Int { return c.root.count(map[*copyNode]*big.Int{}) }

func (n *copyNode) count(done map[*copyNode]*big.Int) *big.Int {
	switch {
	case n == nil:
		return new(big.Int)
	case n.mass < 1<<53:
		return big.NewInt(int64(n.mass))
	case done[n] == nil:
		sum := new(big.Int)
		for _, child := range n.children {
			sum.Add(sum, child.count(done))
		}
		done[n] = sum
	}
	return done[n]
}

// All yields each copy, quadrant by quadrant. There may be 10^99, so check [Copies.Count] first.
func (c Copies) All() iter.Seq[Copy] {
	return func(yield func(Copy) bool) { c.root.each(geom.OrZero(c.x), geom.OrZero(c.y), c.level, yield) }
}

// each yields the copies of a node whose top-left cell is (x, y). It returns false once yield has.
func (n *copyNode) each(x, y *big.Int, level int, yield func(Copy) bool) bool {
	if n == nil || level < 64 {
		return n.eachWithin(geom.Cell{}, level, func(c anchored) bool {
			anchorX, anchorY := big.NewInt(c.at.X), big.NewInt(c.at.Y)
			return yield(Copy{anchorX.Add(anchorX, x), anchorY.Add(anchorY, y), c.template})
		})
	}
	half := geom.Pow2(level - 1)
	columns, rows := [2]*big.Int{x, geom.Add(x, half)}, [2]*big.Int{y, geom.Add(y, half)}
	for quadrant, child := range n.children {
		if !child.each(columns[alongX.half(quadrant)], rows[alongY.half(quadrant)], level-1, yield) {
			return false
		}
	}
	return true
}

// eachWithin is each for a node that is small enough for int64 coordinates.
func (n *copyNode) eachWithin(corner geom.Cell, level int, yield func(anchored) bool) bool {
	if n == nil {
		return true
	}
	for _, c := range n.copies {
		if !yield(anchored{corner.Add(c.at), c.template}) {
			return false
		}
	}
	for quadrant, child := range n.children {
		if !child.eachWithin(corner.Add(cornerOf(quadrant, level)), level-1, yield) {
			return false
		}
	}
	return true
}

// leastDrawnLevel makes a canvas 1,024 cells wide, so that the cost of starting one is
// shared among many copies where they are dense.
const leastDrawnLevel = 10

// Draw returns the union of a stamp for each copy: stamps[i] for those of template i, with
// its cell (0, 0) on the anchor. Each stamp must be small enough to list, and within 2^59 of (0, 0).
//
// The copies of a node are drawn in a square of twice its side, with the node in the
// middle. Each quadrant of that square is a layer. The layers of neighbors overlap, but the
// same layer of all nodes tiles the plane, and so makes a tree. The result is the union of four such trees.
func (m *Meter) Draw(c Copies, stamps []Pattern) Pattern {
	if !m.descend(c.level) {
		return Pattern{}
	}
	d := drawer{meter: m, stamps: stamps, level: max(c.lowest, leastDrawnLevel), done: map[*copyNode]layers{nil: {}}}
	for _, stamp := range stamps {
		box := stamp.Bounds()
		for _, edge := range []*big.Int{box.X, box.Y, box.Right(), box.Bottom()} {
			d.level = max(d.level, edge.BitLen()+1)
		}
	}
	root, level := c.root, c.level
	for ; root != nil && level < d.level; level++ {
		root = &copyNode{children: [4]*copyNode{NW: root}}
	}
	var union Pattern
	for quadrant, tree := range d.draw(root, level) {
		x, y := d.layerCorner(quadrant)
		union = m.Combine(union, Union, New(tree, geom.Add(c.x, x), geom.Add(c.y, y)))
	}
	return union
}

// layers are the four trees that the copies of one node are drawn in.
type layers [4]*Node

type drawer struct {
	Interner
	meter  *Meter
	stamps []Pattern
	level  int // that of the nodes whose copies are drawn on one canvas
	done   map[*copyNode]layers
}

// layerCorner returns the top-left cell of a layer, relative to that of its node.
func (d *drawer) layerCorner(quadrant int) (x, y *big.Int) {
	corner := cornerOf(quadrant, d.level+1).Sub(cornerOf(SE, d.level))
	return big.NewInt(corner.X), big.NewInt(corner.Y)
}

func (d *drawer) draw(n *copyNode, level int) layers {
	drawn, ok := d.done[n]
	if ok || !d.meter.Spend(int64(len(drawn))*(BranchBytes+tableBytes)) {
		return drawn
	}
	if level == d.level {
		drawn = d.drawCells(n)
	} else {
		var children [len(drawn)][4]*Node
		for quadrant, child := range n.children {
			for layer, tree := range d.draw(child, level-1) {
				children[layer][quadrant] = tree
			}
		}
		for layer := range drawn {
			drawn[layer] = d.Branch(children[layer])
		}
	}
	d.done[n] = drawn
	return drawn
}

func (d *drawer) drawCells(n *copyNode) (drawn layers) {
	var canvas Canvas
	n.eachWithin(geom.Cell{}, d.level, func(c anchored) bool {
		before := canvas.Leaves()
		for at, word := range d.stamps[c.template].Words() {
			canvas.SetWord(c.at.X+at.X, c.at.Y+at.Y, uint64(word))
		}
		return d.meter.Spend(int64(canvas.Leaves()-before) * (LeafBytes + BranchBytes))
	})
	x, y := d.layerCorner(NW)
	if square := canvas.Pattern().Square(x, y, d.level+1); square != nil {
		drawn = square.Children
	}
	return drawn
}
