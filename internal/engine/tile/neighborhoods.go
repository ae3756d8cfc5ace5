package tile

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/rule"
)

// AddNeighborhoods adds the neighborhoods of the present generation, on the plane, to a set.
// It looks only around the cells that have just changed, so call it after loading and after every step.
func (o *Observer) AddNeighborhoods(seen *rule.Seen) {
	var around [9]*kernel.Core
	for _, t := range o.changed {
		var near kernel.Window // the cells whose neighborhoods have changed
		for y := range Size {
			change := t.cores[0][y] ^ t.cores[1][y]
			change |= change<<1 | change>>1
			near[kernel.Halo+y-1] |= change
			near[kernel.Halo+y] |= change
			near[kernel.Halo+y+1] |= change
		}
		t.coresAround(&around, o.engine.current)
		w := kernel.Gather(&around)
		for y := kernel.Halo - 1; y <= kernel.Halo+Size; y++ {
			// A row has its west in the low bits, and a neighborhood has it in the high bits.
			above, row, below := bits.Reverse64(w[y-1]), bits.Reverse64(w[y]), bits.Reverse64(w[y+1])
			for cells := near[y]; cells != 0; cells &= cells - 1 {
				east := (62 - bits.TrailingZeros64(cells)) & 63
				seen[above>>east&7<<6|row>>east&7<<3|below>>east&7] = true
			}
		}
	}
}
