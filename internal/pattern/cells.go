package pattern

import (
	"iter"
	"math/bits"
)

// Cell is a place on the plane.
type Cell struct{ X, Y int64 }

// Placed is a node and the column of its left edge.
type Placed struct {
	X int64
	*Node
}

// Bands yields, from the top, each row of leaves that has any: its y, and its
// leaves from the left. The slice is reused.
//
// Like every listing here it expands the tree, so check [Pattern.Mass] first,
// and its coordinates are right only if [Rect.FitsInt64] holds for the bounds.
// They are computed modulo 2^64, so the tree itself may be larger.
func (p Pattern) Bands() iter.Seq2[int64, []Placed] {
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
			if band[0].Level == LeafLevel {
				return yield(y, band)
			}
			level := band[0].Level - 1
			side := int64(1) << level
			for south := range int64(2) {
				half := spare[level][:0]
				for _, n := range band {
					for east := range int64(2) {
						if child := n.Children[2*south+east]; child != nil {
							half = append(half, Placed{n.X + east*side, child})
						}
					}
				}
				spare[level] = half
				if !descend(y+south*side, half) {
					return false
				}
			}
			return true
		}
		descend(int64(low64(orZero(p.y))), []Placed{{int64(low64(orZero(p.x))), p.root}})
	}
}

// Words yields the live cells in reading order, up to 32 at a time: bit i of
// the word, which is never 0, is the cell i to the right of the one given.
func (p Pattern) Words() iter.Seq2[Cell, uint32] {
	return func(yield func(Cell, uint32) bool) {
		for top, band := range p.Bands() {
			for y := range LeafSize {
				for _, n := range band {
					if word := n.Leaf[y]; word != 0 && !yield(Cell{n.X, top + int64(y)}, word) {
						return
					}
				}
			}
		}
	}
}

// Cells yields the live cells in reading order.
func (p Pattern) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for at, word := range p.Words() {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell{at.X + int64(bits.TrailingZeros32(word)), at.Y}) {
					return
				}
			}
		}
	}
}

// FromCells returns the pattern with the given live cells.
func FromCells(cells iter.Seq[Cell]) Pattern {
	var canvas Canvas
	for cell := range cells {
		canvas.Set(cell.X, cell.Y)
	}
	return canvas.Pattern()
}
