package geom

// Box returns the box that holds only c.
func (c Cell) Box() Box { return Box{Min: c, Max: c} }
