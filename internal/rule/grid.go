package rule

// Grid is the surface that a rule runs on. The zero Grid is the unbounded plane.
type Grid struct {
	// Width and Height are 0 along an axis that has no end. The top-left cell
	// is (-Width/2, -Height/2).
	Width, Height int64
}

// Bounded reports whether the grid has any edge.
func (g Grid) Bounded() bool { return g != Grid{} }
