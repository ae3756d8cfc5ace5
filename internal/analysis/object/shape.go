package object

import (
	"slices"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Shape is a set of cells, each once, in reading order. Shapes are shared freely,
// because nothing in this package changes one.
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
// whether it is c. It is written out because it is called for nearly every cell,
// and slices.BinarySearchFunc would not inline the comparison.
func (s Shape) search(c geom.Cell) (int, bool) {
	low, high := 0, len(s)
	for low < high {
		middle := int(uint(low+high) / 2)
		if s[middle].Before(c) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(s) && s[low] == c
}

// contains reports whether s has every cell of part, once part is moved.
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

// within returns the cells of s in a box, but no more than most of them.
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

// overlaps reports whether s has a cell in a box.
func (s Shape) overlaps(b geom.Box) bool { return len(s.within(b, 1)) > 0 }

// Box returns the smallest box that holds s, which must have a cell.
func (s Shape) Box() geom.Box {
	b := geom.Box{Min: s[0], Max: s[len(s)-1]}
	for _, c := range s {
		b.Min.X, b.Max.X = min(b.Min.X, c.X), max(b.Max.X, c.X)
	}
	return b
}
