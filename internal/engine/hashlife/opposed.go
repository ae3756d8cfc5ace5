package hashlife

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

// OpposedShare estimates the fraction of p's cells that belong to ships, and are matched by as
// many cells of ships that move the opposite way. It is near 1 for the patterns that
// StreamLife is for. It steps a sample of the leaves, which takes under a millisecond.
func OpposedShare(p pattern.Pattern) float64 {
	const samples = 256
	stepper, err := kernel.New(p.Rule())
	root, _, _ := p.Tree()
	if err != nil || root == nil {
		return 0
	}
	var all int
	var forward, backward [len(axes)]int
	for i := range samples {
		// The leaf is stepped without its neighbors, so a ship that lies across its edge is missed.
		var before kernel.Window
		for y, row := range root.LeafAt((float64(i) + 0.5) / samples).Leaf {
			before[y+leafOffset] = uint64(row) << leafOffset
			all += bits.OnesCount32(row)
		}
		after := before
		stepper.Window(&after, shipPeriod)
		for y := leafOffset; y < kernel.WindowSize-leafOffset; y++ {
			for axis, v := range axes {
				forward[axis] += bits.OnesCount64(v.shipCells(&before, &after, y, after[y]))
				backward[axis] += bits.OnesCount64(v.reversed().shipCells(&before, &after, y, after[y]))
			}
		}
	}
	opposed := 0
	for axis := range axes {
		opposed += 2 * min(forward[axis], backward[axis])
	}
	return float64(opposed) / float64(all)
}
