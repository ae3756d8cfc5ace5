package tile

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// Set makes one cell live or dead.
func (e *Engine) Set(x, y int64, alive bool) error {
	column, left := divide(x)
	row, top := divide(y)
	t, err := e.at(place{column, row})
	if err != nil {
		return err
	}
	bit := uint64(1) << (kernel.Halo + left)
	cells := &t.cores[e.current][top]
	wasAlive := *cells&bit != 0
	if wasAlive != alive {
		*cells ^= bit
		e.wakeAround(t, kernel.ReachOfRow(top, bit))
	}
	return nil
}

// within returns the columns and the rows of a tile that lie in the box. In both
// results, bit kernel.Halo+i stands for column or row i.
func within(b geom.Box, p place) (columns, rows uint64) {
	span := func(first, last int64) uint64 {
		first, last = max(first, 0), min(last, Size-1)
		if first > last {
			return 0
		}
		return (1<<(last-first+1) - 1) << (first + kernel.Halo)
	}
	b = b.Move(p.corner().Mul(-1))
	return span(b.Min.X, b.Max.X), span(b.Min.Y, b.Max.Y)
}

// outside calls f with the live cells of each row that are not in the box.
func (e *Engine) outside(b geom.Box, f func(t *tile, y int, cells uint64)) {
	for t := range e.all {
		columns, rows := within(b, t.place)
		if columns&rows == kernel.CoreMask {
			continue
		}
		for y, cells := range &t.cores[e.current] {
			rowInside := rows >> (kernel.Halo + y) & 1
			cells &^= columns & -rowInside // -1 has every bit set
			if cells != 0 {
				f(t, y, cells)
			}
		}
	}
}

// AppendOutside appends the live cells that are not in the box.
func (e *Engine) AppendOutside(found []geom.Cell, b geom.Box) []geom.Cell {
	e.outside(b, func(t *tile, y int, cells uint64) {
		for ; cells != 0; cells &= cells - 1 {
			x := bits.TrailingZeros64(cells) - kernel.Halo
			found = append(found, geom.Cell{X: t.place.x*Size + int64(x), Y: t.place.y*Size + int64(y)})
		}
	})
	return found
}

// Crop kills the cells that are not in the box.
func (e *Engine) Crop(b geom.Box) {
	e.outside(b, func(t *tile, y int, cells uint64) {
		t.cores[e.current][y] ^= cells
		e.wakeAround(t, kernel.ReachOfRow(y, cells))
	})
}
