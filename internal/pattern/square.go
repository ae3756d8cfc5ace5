package pattern

import "math/big"

// Square returns the cells of the square of the given level, at least
// LeafLevel, whose top-left cell is (x, y). Where the square lies on the grid
// of p's own tree, that tree's nodes are reused.
func (p Pattern) Square(x, y *big.Int, level int) *Node {
	if p.root == nil {
		return nil
	}
	x, y = sub(x, p.x), sub(y, p.y)
	column, row := new(big.Int).Rsh(x, uint(level)), new(big.Int).Rsh(y, uint(level))
	var around [4]*Node
	for quadrant := range around {
		around[quadrant] = p.root.at(level,
			add(column, big.NewInt(int64(alongX.half(quadrant)))),
			add(row, big.NewInt(int64(alongY.half(quadrant)))))
	}
	s := shifter{x: x.Mod(x, Side(level)), y: y.Mod(y, Side(level)), done: map[[4]*Node]*Node{}}
	s.aligned = level
	if either := new(big.Int).Or(s.x, s.y); either.Sign() != 0 {
		s.aligned = int(either.TrailingZeroBits())
	}
	return s.cut(around, level)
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

// shifter cuts nodes out of 2×2 blocks of nodes. At each level the offset into
// the block is the low bits of (x, y), so the block alone decides the result.
type shifter struct {
	Interner
	x, y    *big.Int
	aligned int // up to this level the offset is zero
	done    map[[4]*Node]*Node
}

func (s *shifter) cut(block [4]*Node, level int) *Node {
	if level <= s.aligned || block == [4]*Node{} {
		return block[NW]
	}
	n, ok := s.done[block]
	if ok {
		return n
	}
	if level == LeafLevel {
		n = s.cutLeaf(block)
	} else {
		n = s.cutBranch(block, level)
	}
	s.done[block] = n
	return n
}

func (s *shifter) cutBranch(block [4]*Node, level int) *Node {
	var children [4]*Node
	for quadrant := range children {
		var inner [4]*Node
		for corner := range inner {
			// Among the block's 4×4 children.
			column := s.x.Bit(level-1) + alongX.half(quadrant) + alongX.half(corner)
			row := s.y.Bit(level-1) + alongY.half(quadrant) + alongY.half(corner)
			inner[corner] = block[column/2+row/2*2].Child(int(column%2 + row%2*2))
		}
		children[quadrant] = s.cut(inner, level-1)
	}
	return s.Branch(children)
}

func (s *shifter) cutLeaf(block [4]*Node) *Node {
	dx, dy := low64(s.x)%LeafSize, int(low64(s.y)%LeafSize)
	var rows Leaf
	for y := range rows {
		west, row := (y+dy)/LeafSize*2, (y+dy)%LeafSize
		rows[y] = uint32((uint64(block[west].Rows()[row]) | uint64(block[west+1].Rows()[row])<<LeafSize) >> dx)
	}
	return s.Leaf(&rows)
}

// Cover returns the corner and level of a square that holds both p's tree and
// the rectangle, and in which p's root is a node.
func (p Pattern) Cover(r Rect) (x, y *big.Int, level int) {
	x, y, level = orZero(p.x), orZero(p.y), LeafLevel
	if p.root != nil {
		level = p.root.Level
	}
	right, bottom := r.Right(), r.Bottom()
	for ; ; level++ {
		side := Side(level)
		growLeft, growUp := r.X.Cmp(x) < 0, r.Y.Cmp(y) < 0
		if !growLeft && !growUp && right.Cmp(add(x, side)) <= 0 && bottom.Cmp(add(y, side)) <= 0 {
			return x, y, level
		}
		if growLeft {
			x = sub(x, side)
		}
		if growUp {
			y = sub(y, side)
		}
	}
}
