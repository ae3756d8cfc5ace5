package rule

// AppendImages is the inverse of [Grid.Join]: it appends the cells of the ring
// outside the grid that wrap around to the cell (x, y). It may append one twice.
func (g Grid) AppendImages(images [][2]int64, x, y int64) [][2]int64 {
	left, top := -(g.Width / 2), -(g.Height / 2)
	i, j := x-left, y-top
	// try appends a candidate, counted from the grid's top left, if Join maps it to (x, y).
	try := func(i, j int64) {
		if past(i, g.Width) == 0 && past(j, g.Height) == 0 {
			return
		}
		if jx, jy, ok := g.Join(left+i, top+j); ok && jx == x && jy == y {
			images = append(images, [2]int64{left + i, top + j})
		}
	}
	if g.surface == sphere {
		for _, beyond := range [2]int64{-1, g.Width} {
			try(j, beyond)
			try(beyond, i)
			try(beyond, -1)
			try(beyond, g.Width)
		}
		return images
	}
	for _, direction := range [2]int64{-1, 1} {
		column, row := max(-1, direction*g.Width), max(-1, direction*g.Height)
		if g.Height > 0 && j == wrap(row, g.Height) {
			try(wrap(g.x.cross(i, g.Width, -direction), g.Width), row)
		}
		if g.Width > 0 && i == wrap(column, g.Width) {
			try(column, wrap(g.y.cross(j, g.Height, -direction), g.Height))
		}
		if g.Width > 0 && g.Height > 0 {
			try(column, -1)
			try(column, g.Height)
		}
	}
	return images
}
