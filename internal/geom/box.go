package geom

import "math"

// Box is the rectangle from the cell Min to the cell Max, both included. It is
// for coordinates that fit in an int64; [Rect] is for any.
type Box struct{ Min, Max Cell }

// Size returns the width and the height.
func (b Box) Size() (width, height int64) { return b.Max.X - b.Min.X + 1, b.Max.Y - b.Min.Y + 1 }

// Union returns the smallest box that holds both boxes.
func (b Box) Union(c Box) Box {
	return Box{
		Min: Cell{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)},
		Max: Cell{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)},
	}
}

// Move returns b moved by a displacement.
func (b Box) Move(by Cell) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }

// Grow returns b with n more cells on each side. A negative n shrinks it.
func (b Box) Grow(n int64) Box { return Box{b.Min.Sub(Cell{n, n}), b.Max.Add(Cell{n, n})} }

// NewBox returns the box of the given size whose top-left cell is (x, y).
func NewBox(x, y, width, height int64) Box {
	return Box{Cell{x, y}, Cell{x + width - 1, y + height - 1}}
}

// Empty reports whether b has no cells, as when it is the intersection of boxes
// that do not overlap. The zero Box is not empty: it is the cell (0, 0).
func (b Box) Empty() bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y }

// Intersect returns the cells that are in both boxes.
func (b Box) Intersect(c Box) Box {
	return Box{
		Min: Cell{max(b.Min.X, c.Min.X), max(b.Min.Y, c.Min.Y)},
		Max: Cell{min(b.Max.X, c.Max.X), min(b.Max.Y, c.Max.Y)},
	}
}

// Contains reports whether all of c lies in b.
func (b Box) Contains(c Box) bool { return b.Union(c) == b }

// Gap returns how many cells lie between two boxes, along the axis that has
// more. It is negative if they overlap.
func (b Box) Gap(c Box) int64 {
	return max(c.Min.X-b.Max.X, b.Min.X-c.Max.X, c.Min.Y-b.Max.Y, b.Min.Y-c.Max.Y) - 1
}

// StepsToOverlap returns the least number of moves by step after which b overlaps
// a fixed box, which is 0 if it does already. It reports false if it never will.
func (b Box) StepsToOverlap(fixed Box, step Cell) (steps int64, ok bool) {
	firstX, lastX := stepsWithin(fixed.Min.X-b.Max.X, fixed.Max.X-b.Min.X, step.X)
	firstY, lastY := stepsWithin(fixed.Min.Y-b.Max.Y, fixed.Max.Y-b.Min.Y, step.Y)
	first := max(firstX, firstY)
	return first, first <= min(lastX, lastY)
}

// stepsWithin returns the first and the last n ≥ 0 for which low ≤ n×step ≤ high.
// If there is none, last is less than first.
func stepsWithin(low, high, step int64) (first, last int64) {
	if step < 0 {
		low, high, step = -high, -low, -step
	}
	switch {
	case high < 0 || step == 0 && low > 0:
		return 0, -1
	case step == 0:
		return 0, math.MaxInt64
	case low <= 0:
		return 0, high / step
	}
	return (low + step - 1) / step, high / step
}
