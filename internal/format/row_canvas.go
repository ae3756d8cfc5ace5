package format

import (
	"context"
	"slices"

	"github.com/boundless-life/life/internal/pattern"
)

// rowCanvas is a [pattern.Canvas] for cells that come in reading order, from
// (0, 0). Knowing the order, it needs no hashing, which is most of a Canvas's time.
//
// A band is a row of leaves, and only the current band is open for drawing. Its
// leaves are sorted by column and split between two slices, like the text in a gap
// buffer. As a row of cells is drawn from left to right, leaves move from ahead
// to behind, and a new leaf is simply appended to behind.
type rowCanvas struct {
	y             int64
	behind, ahead []openLeaf
	spare         []openLeaf      // the start of the array that ahead is in, which the next row reuses for behind
	free          []*pattern.Leaf // cleared leaves, for the next band
	closed        []placedNode    // the leaves of earlier bands, in reading order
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

// leaf returns the open leaf in a column, and adds it if there is none.
func (c *rowCanvas) leaf(column int64) *pattern.Leaf {
	for len(c.ahead) > 0 && c.ahead[0].column <= column {
		c.behind = append(c.behind, c.ahead[0])
		c.ahead = c.ahead[1:]
	}
	if n := len(c.behind); n > 0 && c.behind[n-1].column == column {
		return c.behind[n-1].rows
	}
	if len(c.free) == 0 {
		c.free = append(c.free, new(pattern.Leaf))
	}
	rows := c.free[len(c.free)-1]
	c.free = c.free[:len(c.free)-1]
	c.behind = append(c.behind, openLeaf{column, rows})
	return rows
}

// startRow goes back to the left edge for row y, and closes the band if y is below it.
func (c *rowCanvas) startRow(y int64) {
	band := append(c.behind, c.ahead...) //nolint:gocritic // c.behind gets another array below.
	if y>>pattern.LeafLevel != c.y>>pattern.LeafLevel {
		var node *pattern.Node
		for _, leaf := range band {
			if *leaf.rows != *node.Rows() { // Equal neighbors share a node, so that a long run takes little memory.
				node = pattern.NewLeaf(leaf.rows)
			}
			c.closed = append(c.closed, placedNode{leaf.column, c.y >> pattern.LeafLevel, node})
			*leaf.rows = pattern.Leaf{}
			c.free = append(c.free, leaf.rows)
		}
		band = band[:0]
	}
	c.y = y
	c.behind = c.spare[:0]
	c.ahead = band
	c.spare = band
}

// Leaves returns how many leaves have been touched.
func (c *rowCanvas) Leaves() int { return len(c.closed) + len(c.behind) + len(c.ahead) }

// Finish returns the cells, and leaves the canvas empty. It fails if ctx ends.
func (c *rowCanvas) Finish(ctx context.Context) (pattern.Pattern, error) {
	c.startRow(c.y + pattern.LeafSize)
	nodes := c.closed
	*c = rowCanvas{}
	if len(nodes) == 0 {
		return pattern.Pattern{}, nil
	}
	for len(nodes) > 1 || nodes[0].column|nodes[0].row != 0 {
		if err := ctx.Err(); err != nil {
			return pattern.Pattern{}, err
		}
		nodes = parents(nodes)
	}
	return pattern.New(nodes[0].node, nil, nil), nil
}

// parents joins the nodes of one level into those of the next. Both are in reading order.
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
