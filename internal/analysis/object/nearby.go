package object

import (
	"slices"

	"github.com/boundless-life/life/internal/geom"
)

// This file finds the cells of shapes that are close together. Shapes are in
// reading order, so one cursor for each nearby row only ever moves forward, and
// a search takes linear time.

// closePairs calls visit with the indexes of each cell of a and each cell of b
// that are at most distance apart. The distance may not exceed reach.
func closePairs(a, b Shape, distance int64, visit func(i, j int)) {
	var cursors [2*reach + 1]int // into b, one for each row around the cell of a
	for i, c := range a {
		for row := range 2*distance + 1 {
			first := geom.Cell{X: c.X - distance, Y: c.Y - distance + row}
			j := cursors[row]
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

// closeUnlikePairs calls visit with the indexes of each two cells that have
// different labels and are at most distance apart, the later cell first. The
// distance may not exceed reach.
func closeUnlikePairs(cells Shape, labels []int32, distance int64, visit func(i, j int)) {
	var cursors [reach + 1]int // one for each row above the cell, and one for its own
	for i, c := range cells {
		for row, j := range cursors[:distance+1] {
			first := geom.Cell{X: c.X - distance, Y: c.Y - distance + int64(row)}
			for cells[j].Before(first) {
				j++
			}
			cursors[row] = j
			for ; j < i && cells[j].Y == first.Y && cells[j].X <= c.X+distance; j++ {
				if labels[i] != labels[j] {
					visit(i, j)
				}
			}
		}
	}
}

// inReach reports whether a cell of a is within reach of a cell of b, once b is moved.
func inReach(a, b Shape, move geom.Cell) bool {
	if len(a) < len(b) {
		return inReach(b, a, move.Mul(-1))
	}
	if !a.overlaps(b.Box().Move(move).Grow(reach)) {
		return false
	}
	return slices.ContainsFunc(b, func(c geom.Cell) bool { return a.overlaps(c.Add(move).Box().Grow(reach)) })
}
