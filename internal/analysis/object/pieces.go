package object

import (
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// pieceGap is the empty space between two pieces. It is far wider than any object, and
// yet a pattern that is out of range has 2^34 such strips, more than it can have cells in memory.
const pieceGap = 1 << 24

// PiecesInRange cuts p along wide empty strips, into pieces that are each [InRange] once
// they are moved to the origin. A pattern that is in range is one piece, or none if it
// is empty. The population of p must be small enough to list.
func PiecesInRange(p pattern.Pattern) []pattern.Pattern {
	if p.Empty() {
		return nil
	}
	if InRange(p.AtOrigin()) {
		return []pattern.Pattern{p}
	}
	// The strip crosses the longer side, at the first empty place from the middle on.
	box := p.Bounds()
	strip, before := box, box
	start, thickness, length := &strip.X, &strip.Width, &before.Width
	if box.Height.Cmp(box.Width) > 0 {
		start, thickness, length = &strip.Y, &strip.Height, &before.Height
	}
	edge := *start
	*start = geom.Add(edge, new(big.Int).Rsh(*length, 1))
	*thickness = big.NewInt(pieceGap)
	for !p.Clip(strip).Empty() {
		*start = geom.Add(*start, *thickness)
	}
	*length = geom.Sub(*start, edge)
	first := p.Clip(before)
	return append(PiecesInRange(first), PiecesInRange(p.Combine(pattern.Difference, first))...)
}
