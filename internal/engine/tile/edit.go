package tile

import (
	"github.com/boundless-life/life/internal/engine/kernel"
)

// Set puts one cell in a state of the rule. On a bounded grid, the cell must be on the grid.
func (e *Engine) Set(x, y int64, state int) error {
	column, left := divide(x)
	row, top := divide(y)
	t, err := e.at(place{column, row})
	if err != nil {
		return err
	}
	bit, stored := uint64(1)<<(kernel.Halo+left), e.rule.Bits(state)
	for i := range e.planes {
		cells := &t.plane(i)[e.current][top]
		if (*cells&bit != 0) != (stored>>i&1 != 0) {
			*cells ^= bit
			e.wakeAround(t, kernel.ReachOfRow(top, bit))
		}
	}
	return nil
}
