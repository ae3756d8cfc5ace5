package pattern

import (
	"math/big"

	"github.com/boundless-life/life/internal/geom"
)

// Square returns the cells of the square of the given level, at least
// LeafLevel, whose top-left cell is (x, y). Where the square is aligned with
// the nodes of p's own tree, those nodes are reused.
func (p Pattern) Square(x, y *big.Int, level int) *Node { return p.square(nil, x, y, level) }

func (p Pattern) square(m *Meter, x, y *big.Int, level int) *Node {
	around, at := p.locate(x, y, level)
	s := shifter{meter: m, offset: at, done: map[[4]*Node]*Node{}}
	return s.cut(around, level)
}

// offset is the place of a square within a 2×2 block of nodes of its own size.
// On each lower level the offset is the low bits of the same (x, y). So what is
// cut out of a block depends only on the block, and can be cached.
type offset struct {
	x, y    *big.Int
	aligned int // up to this level the offset is zero
}

// locate returns the block of p's nodes that a square lies in, and where.
func (p Pattern) locate(x, y *big.Int, level int) (around [4]*Node, at offset) {
	if p.root == nil {
		return around, offset{new(big.Int), new(big.Int), level}
	}
	x, y = geom.Sub(x, p.x), geom.Sub(y, p.y)
	column, row := new(big.Int).Rsh(x, uint(level)), new(big.Int).Rsh(y, uint(level))
	for quadrant := range around {
		around[quadrant] = p.root.at(level,
			geom.Add(column, big.NewInt(int64(alongX.half(quadrant)))),
			geom.Add(row, big.NewInt(int64(alongY.half(quadrant)))))
	}
	at = offset{x.Mod(x, geom.Pow2(level)), y.Mod(y, geom.Pow2(level)), level}
	if either := new(big.Int).Or(at.x, at.y); either.Sign() != 0 {
		at.aligned = int(either.TrailingZeroBits())
	}
	return around, at
}

// quadrant returns the block, a level down, that a quadrant of the square lies in.
func (o offset) quadrant(block [4]*Node, level, quadrant int) (inner [4]*Node) {
	for corner := range inner {
		// column and row count among the 4×4 children of the block's nodes.
		column := o.x.Bit(level-1) + alongX.half(quadrant) + alongX.half(corner)
		row := o.y.Bit(level-1) + alongY.half(quadrant) + alongY.half(corner)
		inner[corner] = block[column/2+row/2*2].Child(int(column%2 + row%2*2))
	}
	return inner
}

// leaf cuts the square out of a block of leaves.
func (o offset) leaf(block [4]*Node, rows *Leaf) {
	dx, dy := geom.Low64(o.x)%LeafSize, int(geom.Low64(o.y)%LeafSize)
	for y := range rows {
		west, row := (y+dy)/LeafSize*2, (y+dy)%LeafSize
		rows[y] = uint32((uint64(block[west].Rows()[row]) | uint64(block[west+1].Rows()[row])<<LeafSize) >> dx)
	}
}

// at returns the node of a level in the given column and row of such nodes,
// counted from n's top left.
func (n *Node) at(level int, column, row *big.Int) *Node {
	for n.Level < level {
		n = NewBranch([4]*Node{NW: n})
	}
	depth := n.Level - level
	if column.Sign() < 0 || row.Sign() < 0 || max(column.BitLen(), row.BitLen()) > depth {
		return nil
	}
	for bit := depth - 1; bit >= 0; bit-- {
		n = n.Child(int(column.Bit(bit) | row.Bit(bit)<<1))
	}
	return n
}

// shifter builds the nodes that are cut out of blocks.
type shifter struct {
	Interner
	offset
	meter *Meter
	done  map[[4]*Node]*Node
}

func (s *shifter) cut(block [4]*Node, level int) *Node {
	if level <= s.aligned || block == [4]*Node{} {
		return block[NW]
	}
	n, ok := s.done[block]
	if ok || !s.meter.visit(level) {
		return n
	}
	if level == LeafLevel {
		var rows Leaf
		s.leaf(block, &rows)
		n = s.Leaf(&rows)
	} else {
		var children [4]*Node
		for quadrant := range children {
			children[quadrant] = s.cut(s.quadrant(block, level, quadrant), level-1)
		}
		n = s.Branch(children)
	}
	s.done[block] = n
	return n
}

// Cover returns the corner and level of a square that holds both p's tree and
// the rectangle, and in which p's root is a node.
func (p Pattern) Cover(r geom.Rect) (x, y *big.Int, level int) {
	x, y, level = geom.OrZero(p.x), geom.OrZero(p.y), LeafLevel
	if p.root != nil {
		level = p.root.Level
	}
	right, bottom := r.Right(), r.Bottom()
	for ; ; level++ {
		side := geom.Pow2(level)
		growLeft, growUp := r.X.Cmp(x) < 0, r.Y.Cmp(y) < 0
		if !growLeft && !growUp && right.Cmp(geom.Add(x, side)) <= 0 && bottom.Cmp(geom.Add(y, side)) <= 0 {
			return x, y, level
		}
		if growLeft {
			x = geom.Sub(x, side)
		}
		if growUp {
			y = geom.Sub(y, side)
		}
	}
}
