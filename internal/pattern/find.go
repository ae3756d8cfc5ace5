package pattern

// This file finds copies of small patterns in a large one.
//
// The place of a copy is that of its anchor, its first cell in reading order. Take nodes at
// least as large as a copy with its margin. The copies anchored in such a node then depend
// only on it and its eight neighbors, so each distinct neighborhood is searched once. The
// results form a tree of the pattern's shape, with subtrees shared in the same way.

import (
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
)

// MaxMargin is the widest margin of a [Template]. A cell and its margins fit in one word.
const MaxMargin = 31

// Template is some live cells, and the cells around them that must be dead.
type Template struct {
	// Anchor is the first live cell of the pattern that the template was made from.
	Anchor geom.Cell
	words  []templateWord
	// cared and live are a copy of the cells near the anchor, in the layout of [neighborhood.near].
	// Comparing those takes one step, and rules out nearly every template that does not fit.
	cared, live uint64
	side        int64 // the longer side, margins included
}

// templateWord is up to 32 cells of one row: those that matter, and which of them live.
type templateWord struct {
	at          geom.Cell // relative to the anchor
	cared, live uint32
}

// NewTemplate returns the template of p, with every other cell within margin of a live one
// dead. The margin is from 1 to [MaxMargin]. p must have a cell, and be small enough to list.
func (m *Meter) NewTemplate(p Pattern, margin int64) Template {
	// At (margin, margin) a small pattern takes one word for each row.
	box := p.Bounds()
	corner := geom.Cell{X: box.X.Int64() - margin, Y: box.Y.Int64() - margin}
	t := Template{side: max(box.Width.Int64(), box.Height.Int64()) + 2*margin}
	var cared Canvas
	live := map[geom.Cell]uint32{}
	for c := range p.Cells() {
		if len(live) == 0 {
			t.Anchor = c
		}
		c = c.Sub(corner)
		live[geom.Cell{X: c.X &^ (LeafSize - 1), Y: c.Y}] |= 1 << (c.X % LeafSize)
		for y := c.Y - margin; y <= c.Y+margin; y++ {
			cared.SetWord(c.X-margin, y, 1<<(2*margin+1)-1)
		}
	}
	for at, word := range cared.Pattern().Words() {
		w := templateWord{at.Add(corner).Sub(t.Anchor), word, live[at]}
		t.words = append(t.words, w)
		t.cared |= nearPart(w.at, w.cared)
		t.live |= nearPart(w.at, w.live)
	}
	m.Spend(int64(cap(t.words)) * templateWordBytes)
	return t
}

// The cells near an anchor fill one word. They are nearRows rows from the anchor's own
// down, each nearWidth cells wide, with the anchor in the middle of the first.
const nearRows, nearWidth = 4, 16

// nearPart returns those cells of a word that are near the anchor, in their places in one word.
func nearPart(at geom.Cell, word uint32) uint64 {
	x := at.X + nearWidth/2
	if at.Y < 0 || at.Y >= nearRows || x <= -LeafSize || x >= nearWidth {
		return 0
	}
	return uint64(word) << (x + LeafSize) >> LeafSize % (1 << nearWidth) << (at.Y * nearWidth)
}

// The sizes of a templateWord and of an anchored.
const templateWordBytes, anchoredBytes = 24, 24

// Copies are the places where templates fit in a pattern.
type Copies struct {
	root   *copyNode
	x, y   *big.Int // the root's top-left cell
	level  int      // the root's
	lowest int      // the level of the nodes that list copies
}

// copyNode has the copies that are anchored in a square. It is nil if there are none.
type copyNode struct {
	children [4]*copyNode // above the level at which the search compares cells
	copies   []anchored   // at that level
	mass     float64      // how many there are, rounded as [Node.Mass] is
}

// anchored is one copy: its anchor within a copyNode's square, and the index of its template.
type anchored struct {
	at       geom.Cell
	template int
}

// Find returns where the templates fit in p.
func (m *Meter) Find(p Pattern, templates []Template) Copies {
	if p.root == nil || !m.descend(p.root.Level) {
		return Copies{}
	}
	f := finder{meter: m, templates: templates, level: LeafLevel, done: map[neighborhood]*copyNode{}}
	for _, t := range templates {
		f.level = max(f.level, bits.Len64(uint64(t.side-1)))
	}
	level := max(p.root.Level, f.level)
	return Copies{f.search(neighborhood{1: {1: p.Square(p.x, p.y, level)}}, level), p.x, p.y, level, f.level}
}

// neighborhood is a node, at [1][1], and the eight around it, by row and column.
type neighborhood [3][3]*Node

// ofQuadrant returns the neighborhood of a quadrant of the middle node.
func (n *neighborhood) ofQuadrant(quadrant int) (inner neighborhood) {
	for i := range uint(3) {
		for j := range uint(3) {
			// row and column count among the 6×6 children of the nodes.
			row, column := 1+alongY.half(quadrant)+i, 1+alongX.half(quadrant)+j
			inner[i][j] = n[row/2][column/2].Child(int(column%2 + row%2*2))
		}
	}
	return inner
}

// row returns the row of a leaf that has the cell (x, y), counted from the top left of the
// middle node. The nodes have the given level.
func (n *neighborhood) row(level int, x, y int64) uint32 {
	node := n[y>>level+1][x>>level+1]
	for level--; level >= LeafLevel; level-- {
		node = node.Child(int(x>>level&1 | y>>level&1<<1))
	}
	return node.Rows()[y&(LeafSize-1)]
}

// word returns cells from (x, y) rightward: those that are set in cared, and no others.
func (n *neighborhood) word(level int, x, y int64, cared uint32) uint32 {
	shift := x & (LeafSize - 1)
	cells := n.row(level, x, y) >> shift
	if cared>>(LeafSize-shift) != 0 {
		cells |= n.row(level, x+LeafSize-shift, y) << (LeafSize - shift)
	}
	return cells & cared
}

// near returns the cells near an anchor: see [nearRows].
func (n *neighborhood) near(level int, anchor geom.Cell) (cells uint64) {
	for y := range int64(nearRows) {
		cells |= uint64(n.word(level, anchor.X-nearWidth/2, anchor.Y+y, 1<<nearWidth-1)) << (y * nearWidth)
	}
	return cells
}

// fits reports whether a template fits with its anchor at a cell of the middle node.
func (n *neighborhood) fits(level int, t *Template, anchor geom.Cell) bool {
	for _, w := range t.words {
		if n.word(level, anchor.X+w.at.X, anchor.Y+w.at.Y, w.cared) != w.live {
			return false
		}
	}
	return true
}

// cornerOf returns the top-left cell of a quadrant within a node, whose level must be under 64.
func cornerOf(quadrant, level int) geom.Cell {
	return geom.Cell{X: int64(alongX.half(quadrant)), Y: int64(alongY.half(quadrant))}.Mul(1 << (level - 1))
}

type finder struct {
	meter     *Meter
	templates []Template
	level     int // the lowest whose nodes are as large as every template
	done      map[neighborhood]*copyNode
}

// search returns the copies that are anchored in the middle node.
func (f *finder) search(around neighborhood, level int) *copyNode {
	if around[1][1] == nil {
		return nil
	}
	if level == f.level {
		if copies := f.compare(nil, &around, around[1][1], geom.Cell{}); copies != nil {
			return &copyNode{copies: copies, mass: float64(len(copies))}
		}
		return nil
	}
	found, ok := f.done[around]
	if ok || !f.meter.visit(level) {
		return found
	}
	for quadrant := range 4 {
		if child := f.search(around.ofQuadrant(quadrant), level-1); child != nil {
			if found == nil {
				found = new(copyNode)
			}
			found.children[quadrant] = child
			found.mass += child.mass
		}
	}
	f.done[around] = found
	return found
}

// compare appends the copies that are anchored in n, which lies at corner in the middle node.
func (f *finder) compare(copies []anchored, around *neighborhood, n *Node, corner geom.Cell) []anchored {
	if n == nil || f.meter.err != nil {
		return copies
	}
	if n.Level > LeafLevel {
		for quadrant, child := range n.Children {
			copies = f.compare(copies, around, child, corner.Add(cornerOf(quadrant, n.Level)))
		}
		return copies
	}
	room := cap(copies)
	var above uint32
	for y, row := range n.Leaf {
		// No neighbor of an anchor comes before it in reading order, which rules out most cells.
		for anchors := row &^ (row<<1 | above | above<<1 | above>>1); anchors != 0; anchors &= anchors - 1 {
			at := corner.Add(geom.Cell{X: int64(bits.TrailingZeros32(anchors)), Y: int64(y)})
			near := around.near(f.level, at)
			for i := range f.templates {
				if t := &f.templates[i]; near&t.cared == t.live && around.fits(f.level, t, at) {
					copies = append(copies, anchored{at, i})
				}
			}
		}
		above = row
	}
	f.meter.Spend(int64(cap(copies)-room) * anchoredBytes)
	return copies
}
