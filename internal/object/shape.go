package object

import (
	"cmp"
	"slices"

	"github.com/boundless-life/life/internal/pattern"
)

// Cell is a place on the plane, or a displacement.
type Cell = pattern.Cell

func plus(a, b Cell) Cell { return Cell{X: a.X + b.X, Y: a.Y + b.Y} }

func minus(a, b Cell) Cell { return Cell{X: a.X - b.X, Y: a.Y - b.Y} }

func times(c Cell, n int64) Cell { return Cell{X: c.X * n, Y: c.Y * n} }

func before(a, b Cell) bool { return a.Y < b.Y || a.Y == b.Y && a.X < b.X }

func compareCells(a, b Cell) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

// Shape is a set of cells, each once, in reading order. Nothing here changes a
// shape that it is given.
type Shape []Cell

// Sorted makes a shape of cells in any order, reusing their memory.
func Sorted(cells []Cell) Shape {
	slices.SortFunc(cells, compareCells)
	return slices.Compact(cells)
}

// ShapeOf lists the cells of a pattern.
func ShapeOf(p pattern.Pattern) Shape { return slices.Collect(p.Cells()) }

// Pattern returns the same cells as a tree.
func (s Shape) Pattern() pattern.Pattern { return pattern.FromCells(slices.Values(s)) }

// Moved returns s moved by a displacement.
func (s Shape) Moved(by Cell) Shape {
	moved := make(Shape, len(s))
	for i, c := range s {
		moved[i] = plus(c, by)
	}
	return moved
}

// search returns the index of the first cell that does not come before c, and
// whether it is c.
func (s Shape) search(c Cell) (int, bool) {
	low, high := 0, len(s)
	for low < high {
		if middle := int(uint(low+high) / 2); before(s[middle], c) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(s) && s[low] == c
}

// contains reports whether s has every cell of part, once that is moved.
func (s Shape) contains(part Shape, by Cell) bool {
	for _, c := range part {
		if _, ok := s.search(plus(c, by)); !ok {
			return false
		}
	}
	return true
}

// without returns the cells of s that are not in other.
func (s Shape) without(other Shape) Shape {
	return slices.DeleteFunc(slices.Clone(s), func(c Cell) bool {
		_, ok := other.search(c)
		return ok
	})
}

func union(shapes ...Shape) Shape { return Sorted(slices.Concat(shapes...)) }

// within returns the cells of s in a box, stopping at so many.
func (s Shape) within(b Box, most int) (found Shape) {
	i, _ := s.search(b.Min)
	for i < len(s) && s[i].Y <= b.Max.Y && len(found) < most {
		switch c := s[i]; {
		case c.X < b.Min.X:
			i, _ = s.search(Cell{X: b.Min.X, Y: c.Y})
		case c.X > b.Max.X:
			i, _ = s.search(Cell{X: b.Min.X, Y: c.Y + 1})
		default:
			found = append(found, c)
			i++
		}
	}
	return found
}

// pairs calls visit with the indexes of every cell of a and cell of b that are
// at most distance apart, which is at most reach.
func pairs(a, b Shape, distance int64, visit func(i, j int)) {
	var cursors [2*reach + 1]int // one for each row around the cell of a
	for i, c := range a {
		for row := range 2*distance + 1 {
			first, j := Cell{X: c.X - distance, Y: c.Y - distance + row}, cursors[row]
			for j < len(b) && before(b[j], first) {
				j++
			}
			cursors[row] = j
			for ; j < len(b) && b[j].Y == first.Y && b[j].X <= c.X+distance; j++ {
				visit(i, j)
			}
		}
	}
}

// strangers calls visit with the indexes of every cell, and each earlier one that
// has another label and is at most distance away, which is at most reach.
func strangers(cells Shape, labels []int32, distance int64, visit func(i, j int)) {
	var cursors [reach + 1]int // one for the cell's row, and each above it
	for i, c := range cells {
		for row, j := range cursors[:distance+1] {
			first := Cell{X: c.X - distance, Y: c.Y - distance + int64(row)}
			for before(cells[j], first) {
				j++
			}
			for cursors[row] = j; j < i && cells[j].Y == first.Y && cells[j].X <= c.X+distance; j++ {
				if labels[i] != labels[j] {
					visit(i, j)
				}
			}
		}
	}
}

// Box is the rectangle from one cell to another, both included.
type Box struct{ Min, Max Cell }

// Box returns the smallest box that holds s, which must have a cell.
func (s Shape) Box() Box {
	b := Box{s[0], s[len(s)-1]}
	for _, c := range s {
		b.Min.X, b.Max.X = min(b.Min.X, c.X), max(b.Max.X, c.X)
	}
	return b
}

// Size returns the width and the height.
func (b Box) Size() (width, height int64) { return b.Max.X - b.Min.X + 1, b.Max.Y - b.Min.Y + 1 }

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	return Box{
		Cell{X: min(b.Min.X, c.Min.X), Y: min(b.Min.Y, c.Min.Y)},
		Cell{X: max(b.Max.X, c.Max.X), Y: max(b.Max.Y, c.Max.Y)},
	}
}

func (b Box) moved(by Cell) Box { return Box{plus(b.Min, by), plus(b.Max, by)} }

func (b Box) grown(n int64) Box {
	return Box{minus(b.Min, Cell{X: n, Y: n}), plus(b.Max, Cell{X: n, Y: n})}
}

func floorDiv(a, b int64) int64 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// LCM returns the least common multiple of two positive numbers, or [Forever]
// if it is more.
func LCM(a, b int64) int64 {
	if b /= GCD(a, b); a > Forever/b {
		return Forever
	}
	return a * b
}
