package tile

import (
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// Mark is a copy of one generation, kept to be recognized when it returns.
type Mark struct {
	population int64
	firstCell  geom.Cell
	squares    []square
}

// Mark returns a copy of the current generation, which must have a cell.
func (o *Observer) Mark() *Mark {
	squares := o.appendSquares(nil)
	copies := make([]kernel.Core, len(squares))
	for i := range squares {
		copies[i] = *squares[i].cells
		squares[i].cells = &copies[i]
	}
	return &Mark{population: o.Population, firstCell: o.firstCell(), squares: squares}
}

// Repeats reports whether the observer holds exactly the cells of the mark, and
// how far they have moved.
func (o *Observer) Repeats(m *Mark) (moved geom.Cell, ok bool) {
	if o.Population != m.population {
		return geom.Cell{}, false
	}
	moved = o.firstCell().Sub(m.firstCell)
	for i, s := range m.squares {
		if !o.containsSquare(square{s.corner.Add(moved), s.cells}) {
			// A square that differs now will probably differ next time, so it goes first.
			m.squares[0], m.squares[i] = s, m.squares[0]
			return geom.Cell{}, false
		}
	}
	// All the mark's cells are alive and the populations are equal, so there are no others.
	return moved, true
}

// containsSquare reports whether all the live cells of s are alive in the
// observer. The square need not line up with the tiles, so it lies on up to four.
func (o *Observer) containsSquare(s square) bool {
	at, x, y := o.locate(s.corner)
	var under [4]*kernel.Core // in reading order
	for i := range under {
		under[i] = o.coreAt(place{at.x + int64(i%2), at.y + int64(i/2)})
	}
	for i, row := range s.cells {
		west, rowThere := (y+i)/Size*2, (y+i)%Size
		alive := under[west][rowThere]>>x | under[west+1][rowThere]<<(Size-x)
		if row&^alive != 0 {
			return false
		}
	}
	return true
}
