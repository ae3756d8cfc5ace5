package tile

// This file reads the cells of an Observer.

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// locate returns the tile that a cell is in, and the cell's column and row there.
func (o *Observer) locate(c geom.Cell) (at place, x, y int) {
	at.x, x = divide(c.X - o.origin.X)
	at.y, y = divide(c.Y - o.origin.Y)
	return at, x, y
}

// corner returns the top-left cell of a tile.
func (o *Observer) corner(at place) geom.Cell { return o.origin.Add(at.corner()) }

// coreAt returns the current cells at a place, whether or not it has a tile.
func (o *Observer) coreAt(at place) *kernel.Core {
	if t := o.engine.byPlace[at]; t != nil {
		return o.core(t)
	}
	return &emptyCore
}

func (o *Observer) core(t *tile) *kernel.Core { return &t.cores[o.engine.current] }

// emptyCore stands for the cells of a place that has none. Nothing writes to it.
var emptyCore kernel.Core

// square is the cells of one tile, and where its top-left cell is.
type square struct {
	corner geom.Cell
	cells  *kernel.Core
}

// cell returns the cell in row y that the lowest bit of columns stands for.
func (s square) cell(columns uint64, y int) geom.Cell {
	return s.corner.Add(geom.Cell{X: int64(bits.TrailingZeros64(columns) - kernel.Halo), Y: int64(y)})
}

// extend returns a box grown to hold the live cells of s.
func (s square) extend(box geom.Box) geom.Box {
	var columns uint64
	top, bottom := Size, 0
	for y, row := range s.cells {
		if row != 0 {
			columns |= row
			top, bottom = min(top, y), y
		}
	}
	if columns == 0 {
		return box
	}
	lastColumn := uint64(1) << (bits.Len64(columns) - 1)
	return box.Union(geom.Box{Min: s.cell(columns, top), Max: s.cell(lastColumn, bottom)})
}

// inside reports whether a box holds all of s, dead cells too.
func (s square) inside(box geom.Box) bool {
	return box.Union(geom.Box{Min: s.corner, Max: s.corner.Add(geom.Cell{X: Size - 1, Y: Size - 1})}) == box
}

func (o *Observer) square(t *tile) square { return square{o.corner(t.place), o.core(t)} }

// appendSquares appends the tiles that have a live cell.
func (o *Observer) appendSquares(squares []square) []square {
	for t := range o.engine.all {
		if *o.core(t) != emptyCore {
			squares = append(squares, o.square(t))
		}
	}
	return squares
}

// Cells returns the live cells in reading order.
func (o *Observer) Cells() []geom.Cell {
	squares := make([]square, 0, 4) // a small object's stay on the stack
	return appendCells(make([]geom.Cell, 0, o.Population), o.appendSquares(squares))
}

// appendCells appends the live cells of squares in reading order. It sorts the squares.
func appendCells(cells []geom.Cell, squares []square) []geom.Cell {
	for squares := range sideBySide(squares) {
		for y := range Size {
			for _, s := range squares {
				for row := s.cells[y]; row != 0; row &= row - 1 {
					cells = append(cells, s.cell(row, y))
				}
			}
		}
	}
	return cells
}

// sideBySide sorts squares in reading order, and yields each row of them.
func sideBySide(squares []square) iter.Seq[[]square] {
	return func(yield func([]square) bool) {
		slices.SortFunc(squares, func(a, b square) int { return a.corner.Compare(b.corner) })
		for rest := squares; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].corner.Y == rest[0].corner.Y {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Pattern returns the live cells as a tree.
func (o *Observer) Pattern() pattern.Pattern {
	var canvas pattern.Canvas
	for _, s := range o.appendSquares(nil) {
		canvas.SetRows(s.corner.X-kernel.Halo, s.corner.Y, s.cells[:])
	}
	return canvas.Pattern()
}

// Extend takes a box that held the last generation, and grows it to hold this one.
func (o *Observer) Extend(box geom.Box) geom.Box {
	for _, t := range o.changed {
		if s := o.square(t); !s.inside(box) {
			box = s.extend(box)
		}
	}
	return box
}

// Contains reports whether all the given cells are alive, once they are moved by an offset.
func (o *Observer) Contains(cells []geom.Cell, offset geom.Cell) bool {
	var s square // successive cells mostly share a tile, which saves looking it up
	for _, c := range cells {
		c = c.Add(offset)
		if s.cells == nil || uint64(c.X-s.corner.X) >= Size || uint64(c.Y-s.corner.Y) >= Size {
			at, _, _ := o.locate(c)
			s = square{o.corner(at), o.coreAt(at)}
		}
		if s.cells[c.Y-s.corner.Y]>>uint64(kernel.Halo+c.X-s.corner.X)&1 == 0 {
			return false
		}
	}
	return true
}

// firstCell returns the first live cell in reading order. There must be one.
func (o *Observer) firstCell() (first geom.Cell) {
	found := false
	for t := range o.engine.all {
		s := o.square(t)
		if found && s.corner.Y > first.Y {
			continue
		}
		y := slices.IndexFunc(s.cells[:], func(row uint64) bool { return row != 0 })
		if y < 0 {
			continue
		}
		if c := s.cell(s.cells[y], y); !found || c.Before(first) {
			first, found = c, true
		}
	}
	return first
}
