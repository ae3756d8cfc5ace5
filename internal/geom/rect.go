package geom

import "math/big"

// Rect is a rectangle of cells, of any size, whose top-left cell is (X, Y).
type Rect struct {
	X, Y, Width, Height *big.Int
}

// NewRect returns a Rect of ordinary integers.
func NewRect(x, y, width, height int64) Rect {
	return Rect{big.NewInt(x), big.NewInt(y), big.NewInt(width), big.NewInt(height)}
}

// Right returns the first column past the rectangle.
func (r Rect) Right() *big.Int { return Add(r.X, r.Width) }

// Bottom returns the first row past the rectangle.
func (r Rect) Bottom() *big.Int { return Add(r.Y, r.Height) }

// Center returns the middle cell. Where a side is even, it is the later of the two in the middle.
func (r Rect) Center() (x, y *big.Int) {
	return Add(r.X, new(big.Int).Rsh(r.Width, 1)), Add(r.Y, new(big.Int).Rsh(r.Height, 1))
}

// Equal reports whether r and s have the same place and size.
func (r Rect) Equal(s Rect) bool {
	return r.X.Cmp(s.X) == 0 && r.Y.Cmp(s.Y) == 0 && r.Width.Cmp(s.Width) == 0 && r.Height.Cmp(s.Height) == 0
}

// FitsInt64 reports whether every cell of the rectangle has int64 coordinates.
func (r Rect) FitsInt64() bool {
	return r.X.IsInt64() && r.Y.IsInt64() && Sub(r.Right(), one).IsInt64() && Sub(r.Bottom(), one).IsInt64()
}

// Grow returns r with n more cells on each side.
func (r Rect) Grow(n *big.Int) Rect {
	return between(Sub(r.X, n), Sub(r.Y, n), Add(r.Right(), n), Add(r.Bottom(), n))
}

// Union returns the smallest rectangle that holds the cells of both. A rectangle
// of width 0, such as the bounds of an empty pattern, adds nothing.
func (r Rect) Union(s Rect) Rect {
	switch {
	case r.Width.Sign() == 0:
		return s
	case s.Width.Sign() == 0:
		return r
	}
	return between(Min(r.X, s.X), Min(r.Y, s.Y), Max(r.Right(), s.Right()), Max(r.Bottom(), s.Bottom()))
}

func between(left, top, right, bottom *big.Int) Rect {
	return Rect{X: left, Y: top, Width: Sub(right, left), Height: Sub(bottom, top)}
}
