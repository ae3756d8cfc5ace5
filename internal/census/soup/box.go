package soup

import "math"

const (
	// apart is the gap across which two sets of cells cannot affect each other
	// in one generation: no cell is beside both.
	apart = 2
	never = math.MaxInt32
)

// box is a rectangle of cells, without its right and bottom edges.
type box struct{ left, top, right, bottom int }

func (b box) empty() bool { return b.left >= b.right || b.top >= b.bottom }

func (b box) moved(dx, dy int) box { return box{b.left + dx, b.top + dy, b.right + dx, b.bottom + dy} }

func (b box) grown(by int) box { return box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

func (b box) intersect(c box) box {
	return box{max(b.left, c.left), max(b.top, c.top), min(b.right, c.right), min(b.bottom, c.bottom)}
}

func (b box) union(c box) box {
	return box{min(b.left, c.left), min(b.top, c.top), max(b.right, c.right), max(b.bottom, c.bottom)}
}

// gap returns how many dead cells lie between two boxes, along the axis that
// has more. It is negative if they overlap.
func (b box) gap(c box) int {
	return max(c.left-b.right, b.left-c.right, c.top-b.bottom, b.top-c.bottom)
}

// bands returns the range of the bands that a box on the plane touches.
func (b box) bands() (from, to uint) { return uint(b.top) / band, uint(b.bottom+band-1) / band }

// strips is bands, for strips.
func (b box) strips() (from, to uint) {
	return uint(b.left) / stripWidth, uint(b.right+stripWidth-1) / stripWidth
}

// roundsToMeet returns after how many moves by (dx, dy) one box is no longer
// apart from a fixed one, or never.
func roundsToMeet(moving, fixed box, dx, dy int) int {
	fixed = fixed.grown(apart)
	fromX, toX := overlapTimes(fixed.left-moving.right, fixed.right-moving.left, dx)
	fromY, toY := overlapTimes(fixed.top-moving.bottom, fixed.bottom-moving.top, dy)
	if from := max(fromX, fromY); from < min(toX, toY) {
		return from
	}
	return never
}

// overlapTimes returns the range of the t ≥ 0 for which low < t·speed < high.
func overlapTimes(low, high, speed int) (from, to int) {
	if speed < 0 {
		low, high, speed = -high, -low, -speed
	}
	switch {
	case high <= 0 || speed == 0 && low >= 0:
		return 0, 0
	case speed == 0:
		return 0, never
	case low < 0:
		return 0, (high + speed - 1) / speed
	}
	return low/speed + 1, (high + speed - 1) / speed
}
