package hashlife

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// shipPeriod is the generations after which the ships that StreamLife knows are
// back in the same shape: the glider, and the light, middle and heavy spaceships.
const shipPeriod = 4

// velocity is the cells that a ship moves in shipPeriod generations.
type velocity struct{ x, y int }

// axes has the forward velocity along each axis. Ships move at c/4 on the diagonals, and at c/2 otherwise.
var axes = [...]velocity{{-1, -1}, {1, -1}, {0, -2}, {2, 0}}

func (v velocity) reversed() velocity { return velocity{-v.x, -v.y} }

// mismatch returns the cells of a row of after that differ from before, moved by v.
func (v velocity) mismatch(before, after *kernel.Window, y int) uint64 {
	return after[y] ^ bits.RotateLeft64(before[y-v.y], v.x)
}

const (
	// leafOffset is where the central leaf of a window begins, in both directions.
	leafOffset = kernel.LeafGenerations
	// shipRadius is how far around a cell everything must move alike for the cell
	// to count as part of a ship. It takes in a whole glider.
	shipRadius = 4
	// latestLook is the last generation from which a window can be followed for a
	// period, and still be valid within shipRadius of its central leaf.
	latestLook = leafOffset - shipRadius - shipPeriod
)

// shipCells returns those of the given cells, in row y of a window, around which
// everything has moved by v from before to after.
func (v velocity) shipCells(before, after *kernel.Window, y int, cells uint64) uint64 {
	// The nearest rows go first, since they nearly always rule out what is not a ship.
	for d := 0; d <= shipRadius && cells != 0; d++ {
		m := v.mismatch(before, after, y-d) | v.mismatch(before, after, y+d)
		m |= m<<1 | m>>1
		cells &^= m | m<<(shipRadius-1) | m>>(shipRadius-1)
	}
	return cells
}

// anyShipCells is shipCells for all forward velocities, or for all backward ones.
func anyShipCells(before, after *kernel.Window, y int, cells uint64, backward bool) (ships uint64) {
	for _, v := range axes {
		if backward {
			v = v.reversed()
		}
		ships |= v.shipCells(before, after, y, cells&^ships)
	}
	return ships
}

// followed is some windows at three times: when ships are looked for, a period later, and at the
// end of their step. So few stay in the L1 cache.
type followed struct{ before, after, end [8]kernel.Window }

// advance steps the first n windows of before by 0 generations or a power of two.
// It returns the windows of that generation.
func (f *followed) advance(stepper *kernel.Stepper, n, generations int) []kernel.Window {
	before, after, end := f.before[:n], f.after[:n], f.end[:n]
	stepper.Windows(before, before, min(generations, latestLook))
	stepper.Windows(after, before, shipPeriod)
	if generations <= latestLook {
		return before
	}
	stepper.Windows(end, after, generations-latestLook-shipPeriod)
	return end
}

// divideLeaf takes the central leaf of the window last. before and after are the same window a
// period apart. If the leaf has ships that move forward, it puts those in forward and the others
// in rest, and reports true. Otherwise rest has all the cells, and forward is undefined.
//
// A ship is recognized with the cells around it, so one that lies across two leaves has
// the same layer in both. But a leaf that has anything except ships is not divided.
// No square with such a leaf can slide, and an ordinary node is less work than a pair.
func divideLeaf(before, after, last *kernel.Window, rest, forward *leaf) bool {
	for y := range rest {
		rest[y] = uint32(last[y+leafOffset] >> leafOffset)
	}
	clear(forward[:])
	var found uint64
	for y, row := range rest {
		if row == 0 {
			continue
		}
		cells := uint64(row) << leafOffset
		ships := anyShipCells(before, after, y+leafOffset, cells, false)
		if others := cells &^ ships; others != 0 && anyShipCells(before, after, y+leafOffset, others, true) != others {
			return false
		}
		forward[y] = uint32(ships >> leafOffset)
		found |= ships
	}
	for y := range rest {
		rest[y] &^= forward[y]
	}
	return found != 0
}
