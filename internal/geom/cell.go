// Package geom is the geometry of the plane: cells and boxes with int64
// coordinates, rectangles of any size, and the arithmetic that they need.
//
// x grows to the right and y downward. Reading order is by row, then by column.
package geom

import "cmp"

// Cell is a place on the plane, or a displacement.
type Cell struct{ X, Y int64 }

// Add returns c moved by d.
func (c Cell) Add(d Cell) Cell { return Cell{c.X + d.X, c.Y + d.Y} }

// Sub returns the displacement from d to c.
func (c Cell) Sub(d Cell) Cell { return Cell{c.X - d.X, c.Y - d.Y} }

// Mul returns n times the displacement c.
func (c Cell) Mul(n int64) Cell { return Cell{c.X * n, c.Y * n} }

// Before reports whether c comes before d in reading order.
func (c Cell) Before(d Cell) bool { return c.Y < d.Y || c.Y == d.Y && c.X < d.X }

// Compare orders cells in reading order, as [cmp.Compare] does numbers.
func (c Cell) Compare(d Cell) int {
	if c.Y != d.Y {
		return cmp.Compare(c.Y, d.Y)
	}
	return cmp.Compare(c.X, d.X)
}

// Box returns the box that holds only c.
func (c Cell) Box() Box { return Box{Min: c, Max: c} }
