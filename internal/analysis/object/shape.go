package object

import (
	"slices"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Shape is a set of cells, each once, in reading order. Nothing here changes a
// shape that it is given.
type Shape []geom.Cell

// Sorted makes a shape of cells in any order, reusing their memory.
func Sorted(cells []geom.Cell) Shape {
	slices.SortFunc(cells, geom.Cell.Compare)
	return slices.Compact(cells)
}

// ShapeOf lists the cells of a pattern.
func ShapeOf(p pattern.Pattern) Shape { return slices.Collect(p.Cells()) }

// Pattern returns the same cells as a tree.
func (s Shape) Pattern() pattern.Pattern { return pattern.FromCells(slices.Values(s)) }

// Moved returns s moved by a displacement.
func (s Shape) Moved(by geom.Cell) Shape {
	moved := make(Shape, len(s))
	for i, c := range s {
		moved[i] = c.Add(by)
	}
	return moved
}

// search returns the index of the first cell that does not come before c, and
// whether it is c.
func (s Shape) search(c geom.Cell) (int, bool) {
	low, high := 0, len(s)
	for low < high {
		if middle := int(uint(low+high) / 2); s[middle].Before(c) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(s) && s[low] == c
}

// contains reports whether s has every cell of part, once that is moved.
func (s Shape) contains(part Shape, by geom.Cell) bool {
	for _, c := range part {
		if _, ok := s.search(c.Add(by)); !ok {
			return false
		}
	}
	return true
}

// without returns the cells of s that are not in other.
func (s Shape) without(other Shape) Shape {
	return slices.DeleteFunc(slices.Clone(s), func(c geom.Cell) bool {
		_, ok := other.search(c)
		return ok
	})
}

func union(shapes ...Shape) Shape { return Sorted(slices.Concat(shapes...)) }

// within returns the cells of s in a box, stopping at so many.
func (s Shape) within(b geom.Box, most int) (found Shape) {
	i, _ := s.search(b.Min)
	for i < len(s) && s[i].Y <= b.Max.Y && len(found) < most {
		switch c := s[i]; {
		case c.X < b.Min.X:
			i, _ = s.search(geom.Cell{X: b.Min.X, Y: c.Y})
		case c.X > b.Max.X:
			i, _ = s.search(geom.Cell{X: b.Min.X, Y: c.Y + 1})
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
			first, j := geom.Cell{X: c.X - distance, Y: c.Y - distance + row}, cursors[row]
			for j < len(b) && b[j].Before(first) {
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
			first := geom.Cell{X: c.X - distance, Y: c.Y - distance + int64(row)}
			for cells[j].Before(first) {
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

// Box returns the smallest box that holds s, which must have a cell.
func (s Shape) Box() geom.Box {
	b := geom.Box{Min: s[0], Max: s[len(s)-1]}
	for _, c := range s {
		b.Min.X, b.Max.X = min(b.Min.X, c.X), max(b.Max.X, c.X)
	}
	return b
}

// LCM returns the least common multiple of two positive numbers, or [Forever]
// if it is more.
func LCM(a, b int64) int64 {
	if b /= geom.GCD(a, b); a > Forever/b {
		return Forever
	}
	return a * b
}
