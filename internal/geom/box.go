package geom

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
