package tile

import (
	"github.com/boundless-life/life/internal/engine/kernel"
)

// Set makes one cell live or dead. On a bounded grid, the cell must be on the grid.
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
