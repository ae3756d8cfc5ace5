package pattern

import (
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
)

// LeafGrid is a rectangle of leaves in a plain array. It holds the empty leaves too
// and shares nothing, so it suits only a matrix or a small pattern. For those it is
// much cheaper to fill and to read than a tree.
type LeafGrid struct {
	Width, Height int // in leaves
	leaves        []Leaf
}

// NewLeafGrid returns an empty grid of so many leaves.
func NewLeafGrid(width, height int) LeafGrid {
	return LeafGrid{width, height, make([]Leaf, width*height)}
}

// At returns the leaf in column x and row y. Off the grid that is an empty leaf,
// which must not be changed.
func (g LeafGrid) At(x, y int) *Leaf {
	if x < 0 || x >= g.Width || y < 0 || y >= g.Height {
		return &emptyLeaf
	}
	return &g.leaves[y*g.Width+x]
}

func (g LeafGrid) row(y int) []Leaf { return g.leaves[y*g.Width:][:g.Width] }

// LeafGridOfMatrix returns the grid whose cell (x, y) is cells[y][x].
func LeafGridOfMatrix(cells [][]int) (LeafGrid, error) {
	if len(cells) == 0 {
		return LeafGrid{}, nil
	}
	if !isRectangular(cells) {
		return LeafGrid{}, CheckMatrix(cells)
	}
	g := NewLeafGrid((len(cells[0])+LeafSize-1)/LeafSize, (len(cells)+LeafSize-1)/LeafSize)
	for y, row := range cells {
		leaves := g.row(y / LeafSize)
		for x := 0; x < len(leaves); x += 2 {
			word, ok := PackRow(row[x*LeafSize : min((x+2)*LeafSize, len(row))])
			if !ok {
				return LeafGrid{}, CheckMatrix(cells)
			}
			leaves[x][y%LeafSize] = uint32(word)
			if x+1 < len(leaves) {
				leaves[x+1][y%LeafSize] = uint32(word >> LeafSize)
			}
		}
	}
	return g, nil
}

// Matrix returns the cells within the bounds of the live ones, as rows of 0 and 1.
func (g LeafGrid) Matrix() ([][]int, error) {
	box, ok := g.bounds()
	if !ok {
		return NewMatrix(0, 0), nil
	}
	width, height := box.Size()
	if err := checkMatrixSize(big.NewInt(width), big.NewInt(height)); err != nil {
		return nil, err
	}
	rows := NewMatrix(int(width), int(height))
	first, shift := int(box.Min.X)/LeafSize, int(box.Min.X)%LeafSize
	for i, row := range rows {
		y := int(box.Min.Y) + i
		leaves, skipped := g.row(y / LeafSize)[first:], shift
		for ; len(row) > 0; leaves, skipped = leaves[min(2, len(leaves)):], 0 {
			word := uint64(leaves[0][uint(y)%LeafSize])
			if len(leaves) > 1 {
				word |= uint64(leaves[1][uint(y)%LeafSize]) << LeafSize
			}
			UnpackRow(row, word>>skipped)
			row = row[min(2*LeafSize-skipped, len(row)):]
		}
	}
	return rows, nil
}

// bounds returns the box of the live cells, and whether there are any.
func (g LeafGrid) bounds() (box geom.Box, ok bool) {
	for i := range g.leaves {
		leaf := &g.leaves[i]
		if *leaf == emptyLeaf {
			continue
		}
		var columns, rows uint32 // a bit for each that has a live cell
		for y, row := range leaf {
			columns |= row
			rows |= min(row, 1) << y
		}
		live := geom.Box{
			Min: geom.Cell{X: int64(bits.TrailingZeros32(columns)), Y: int64(bits.TrailingZeros32(rows))},
			Max: geom.Cell{X: int64(bits.Len32(columns) - 1), Y: int64(bits.Len32(rows) - 1)},
		}.Move(geom.Cell{X: int64(i % g.Width), Y: int64(i / g.Width)}.Mul(LeafSize))
		if !ok {
			box, ok = live, true
		}
		box = box.Union(live)
	}
	return box, ok
}

// LeafGridOf returns the cells of a tree, from its top-left corner on. The tree
// must be of a low level.
func LeafGridOf(root *Node) LeafGrid {
	var width, height int
	root.eachLeaf(0, 0, func(x, y int, _ *Leaf) { width, height = max(width, x+1), max(height, y+1) })
	g := NewLeafGrid(width, height)
	root.eachLeaf(0, 0, func(x, y int, rows *Leaf) { *g.At(x, y) = *rows })
	return g
}

// eachLeaf visits the leaves below n, which is at (x, y), with their positions counted in leaves.
func (n *Node) eachLeaf(x, y int, visit func(x, y int, rows *Leaf)) {
	switch {
	case n == nil:
	case n.Leaf != nil:
		visit(x, y, n.Leaf)
	default:
		half := 1 << (n.Level - 1 - LeafLevel)
		for quadrant, child := range n.Children {
			child.eachLeaf(x+quadrant&1*half, y+quadrant>>1*half, visit)
		}
	}
}

// Tree returns the smallest tree that holds the live leaves, and the position of
// its top-left cell on the grid.
func (g LeafGrid) Tree() (root *Node, corner geom.Cell) {
	box, ok := g.bounds()
	if !ok {
		return nil, geom.Cell{}
	}
	left, top := int(box.Min.X)/LeafSize, int(box.Min.Y)/LeafSize
	span := max(int(box.Max.X)/LeafSize-left, int(box.Max.Y)/LeafSize-top)
	root = g.node(left, top, 1<<bits.Len(uint(span)))
	return root, geom.Cell{X: int64(left), Y: int64(top)}.Mul(LeafSize)
}

// node builds the square of side×side leaves whose top-left leaf is (x, y).
func (g LeafGrid) node(x, y, side int) *Node {
	if x >= g.Width || y >= g.Height {
		return nil
	}
	if side == 1 {
		return NewLeaf(g.At(x, y))
	}
	half := side / 2
	return NewBranch([4]*Node{g.node(x, y, half), g.node(x+half, y, half), g.node(x, y+half, half), g.node(x+half, y+half, half)})
}
