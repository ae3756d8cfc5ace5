package format

import (
	"slices"

	"github.com/boundless-life/life/internal/pattern"
)

// rowCanvas is a [pattern.Canvas] for cells that come in reading order, from
// (0, 0). Knowing the order, it needs no hashing, which is most of a Canvas's time.
//
// It draws on one band of leaves at a time. Each row passes along the band's
// sorted leaves, moving them from ahead to behind and adding those it lacks.
type rowCanvas struct {
	y             int64
	behind, ahead []openLeaf
	spare         []openLeaf // the memory of ahead
	free          []*pattern.Leaf
	closed        []placedNode // the leaves of earlier bands, in reading order
}

type openLeaf struct {
	column int64
	rows   *pattern.Leaf
}

// placedNode is a node and its place among the nodes of its level.
type placedNode struct {
	column, row int64
	node        *pattern.Node
}

// SetWord makes the cell (x+i, y) live for each bit i of word.
func (c *rowCanvas) SetWord(x, y int64, word uint64) {
	column, shift := x>>pattern.LeafLevel, uint(x)%pattern.LeafSize
	parts := [3]uint32{uint32(word << shift), uint32(word << shift >> 32), uint32(word >> 32 << shift >> 32)}
	c.setAligned(column, y, parts[:])
}

// setAligned adds a row's cells to successive leaves.
func (c *rowCanvas) setAligned(column, y int64, parts []uint32) {
	if y != c.y {
		c.startRow(y)
	}
	for i, part := range parts {
		if part != 0 {
			c.leaf(column + int64(i))[uint(y)%pattern.LeafSize] |= part
		}
	}
}

func (c *rowCanvas) leaf(column int64) *pattern.Leaf {
	for len(c.ahead) > 0 && c.ahead[0].column <= column {
		c.behind, c.ahead = append(c.behind, c.ahead[0]), c.ahead[1:]
	}
	if n := len(c.behind); n > 0 && c.behind[n-1].column == column {
		return c.behind[n-1].rows
	}
	if len(c.free) == 0 {
		c.free = append(c.free, new(pattern.Leaf))
	}
	rows := c.free[len(c.free)-1]
	c.free, c.behind = c.free[:len(c.free)-1], append(c.behind, openLeaf{column, rows})
	return rows
}

func (c *rowCanvas) startRow(y int64) {
	band := append(c.behind, c.ahead...) //nolint:gocritic // behind takes other memory below
	if y>>pattern.LeafLevel != c.y>>pattern.LeafLevel {
		var node *pattern.Node
		for _, leaf := range band {
			if *leaf.rows != *node.Rows() { // in a long run, which a few bytes can draw, they are all alike
				node = pattern.NewLeaf(leaf.rows)
			}
			c.closed = append(c.closed, placedNode{leaf.column, c.y >> pattern.LeafLevel, node})
			*leaf.rows, c.free = pattern.Leaf{}, append(c.free, leaf.rows)
		}
		band = band[:0]
	}
	c.y, c.behind, c.ahead, c.spare = y, c.spare[:0], band, band
}

// Leaves returns how many leaves have been touched.
func (c *rowCanvas) Leaves() int { return len(c.closed) + len(c.behind) + len(c.ahead) }

// Pattern returns the cells, and leaves the canvas empty.
func (c *rowCanvas) Pattern() pattern.Pattern {
	c.startRow(c.y + pattern.LeafSize)
	nodes := c.closed
	if *c = (rowCanvas{}); len(nodes) == 0 {
		return pattern.Pattern{}
	}
	for len(nodes) > 1 || nodes[0].column|nodes[0].row != 0 {
		nodes = parents(nodes)
	}
	return pattern.New(nodes[0].node, nil, nil)
}

// parents returns the next level up. Both levels are in reading order.
func parents(nodes []placedNode) []placedNode {
	above := make([]placedNode, 0, len(nodes)/4+1)
	var parent *pattern.Node
	for len(nodes) > 0 {
		row := nodes[0].row / 2
		var halves [2][]placedNode // north and south
		for south := range halves {
			end := slices.IndexFunc(nodes, func(n placedNode) bool { return n.row != 2*row+int64(south) })
			if end < 0 {
				end = len(nodes)
			}
			halves[south], nodes = nodes[:end], nodes[end:]
		}
		for len(halves[0])+len(halves[1]) > 0 {
			column := min(firstColumn(halves[0]), firstColumn(halves[1])) / 2
			var children [4]*pattern.Node
			for south := range halves {
				for ; firstColumn(halves[south])/2 == column; halves[south] = halves[south][1:] {
					child := halves[south][0]
					children[2*south+int(child.column%2)] = child.node
				}
			}
			if parent == nil || parent.Children != children {
				parent = pattern.NewBranch(children)
			}
			above = append(above, placedNode{column, row, parent})
		}
	}
	return above
}

func firstColumn(nodes []placedNode) int64 {
	if len(nodes) == 0 {
		return maxCount // past every leaf
	}
	return nodes[0].column
}
