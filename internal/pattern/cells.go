package pattern

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// Placed is a node and the column of its left edge.
type Placed struct {
	X int64
	*Node
}

// Bands yields each band, which is a row of leaves, from the top: its y, and its
// leaves from the left. Empty leaves and bands are left out. The slice is reused.
//
// Bands, Words and Cells visit a shared node once for each place where it appears,
// so check [Pattern.Mass] first. Their coordinates are right only if
// [geom.Rect.FitsInt64] holds for the bounds. The tree itself may reach further,
// because the coordinates are computed modulo 2^64.
func (p Pattern) Bands() iter.Seq2[int64, []Placed] { return p.bands(math.MaxInt) }

// bands is Bands with a limit on memory: when a row of branches has more than longest
// nodes, it yields that row and does not descend to its leaves.
func (p Pattern) bands(longest int) iter.Seq2[int64, []Placed] {
	return func(yield func(int64, []Placed) bool) {
		if p.root == nil {
			return
		}
		spare := make([][]Placed, p.root.Level)
		var descend func(y int64, band []Placed) bool
		descend = func(y int64, band []Placed) bool {
			if len(band) == 0 {
				return true
			}
			if band[0].Level == LeafLevel || len(band) > longest {
				return yield(y, band)
			}
			level := band[0].Level - 1
			for south := range int64(2) {
				spare[level] = appendHalf(spare[level][:0], band, south)
				if !descend(y+south<<level, spare[level]) {
					return false
				}
			}
			return true
		}
		descend(int64(geom.Low64(geom.OrZero(p.y))), []Placed{{int64(geom.Low64(geom.OrZero(p.x))), p.root}})
	}
}

// appendHalf appends the northern (0) or southern (1) children of a row of branches.
func appendHalf(half, band []Placed, south int64) []Placed {
	level := band[0].Level - 1
	for _, n := range band {
		for east := range int64(2) {
			if child := n.Children[2*south+east]; child != nil {
				half = append(half, Placed{n.X + east<<level, child})
			}
		}
	}
	return half
}

// Words yields the live cells in reading order, up to 32 at a time: bit i of
// the word, which is never 0, is the cell i to the right of the one given.
func (p Pattern) Words() iter.Seq2[geom.Cell, uint32] { return p.words(longestBand) }

// longestBand, at 16 bytes for each node, keeps a listing to a few megabytes. Without
// it, all the leaves of a horizontal line of 2^40 cells would be held at once.
const longestBand = 1 << 16

func (p Pattern) words(longest int) iter.Seq2[geom.Cell, uint32] {
	return func(yield func(geom.Cell, uint32) bool) {
		for top, band := range p.bands(longest) {
			if band[0].Level > LeafLevel {
				if !(longBand{top, band, yield}).list() {
					return
				}
				continue
			}
			for y := range LeafSize {
				for _, n := range band {
					if word := n.Leaf[y]; word != 0 && !yield(geom.Cell{X: n.X, Y: top + int64(y)}, word) {
						return
					}
				}
			}
		}
	}
}

// longBand lists a row of branches without holding their leaves, by descending from
// the branches again for each row of cells. Its methods return false once yield has.
type longBand struct {
	top      int64
	branches []Placed
	yield    func(geom.Cell, uint32) bool
}

func (b longBand) list() bool {
	nodes := make([]*Node, len(b.branches))
	for i, n := range b.branches {
		nodes[i] = n.Node
	}
	return b.rows(nodes, 0)
}

// rows lists the rows of cells that some nodes of one level cover. The nodes start
// y rows below the top, and serve only to skip the rows that are empty.
func (b longBand) rows(nodes []*Node, y int64) bool {
	if len(nodes) == 0 {
		return true
	}
	if level := nodes[0].Level; level > LeafLevel {
		return b.rows(childrenIn(nodes, alongY, 0), y) && b.rows(childrenIn(nodes, alongY, 1), y+1<<(level-1))
	}
	for row := range int64(LeafSize) {
		if !slices.ContainsFunc(nodes, func(n *Node) bool { return n.Leaf[row] != 0 }) {
			continue
		}
		for _, n := range b.branches {
			if !b.row(n.Node, n.X, y+row) {
				return false
			}
		}
	}
	return true
}

func (b longBand) row(n *Node, x, y int64) bool {
	if n == nil {
		return true
	}
	if n.Level == LeafLevel {
		word := n.Leaf[y%LeafSize]
		return word == 0 || b.yield(geom.Cell{X: x, Y: b.top + y}, word)
	}
	west := 2 * (y >> (n.Level - 1) & 1)
	return b.row(n.Children[west], x, y) && b.row(n.Children[west+1], x+1<<(n.Level-1), y)
}

// Cells yields the live cells in reading order.
func (p Pattern) Cells() iter.Seq[geom.Cell] {
	return func(yield func(geom.Cell) bool) {
		for at, word := range p.Words() {
			for ; word != 0; word &= word - 1 {
				if !yield(geom.Cell{X: at.X + int64(bits.TrailingZeros32(word)), Y: at.Y}) {
					return
				}
			}
		}
	}
}

// FromCells returns the pattern with the given live cells.
func FromCells(cells iter.Seq[geom.Cell]) Pattern {
	var canvas Canvas
	for cell := range cells {
		canvas.Set(cell.X, cell.Y)
	}
	return canvas.Pattern()
}
