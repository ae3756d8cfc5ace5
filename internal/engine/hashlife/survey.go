package hashlife

import (
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Streams tells how much of a pattern is streams of ships, along the axis that has the most.
// The first three are fractions of the pattern's cells.
type Streams struct {
	Ships   float64 // all ships along the axis
	Opposed float64 // those that move in the less common direction
	Close   float64 // the most that lie in one corridor, so narrow that StreamLife tells all its lanes apart
	Length  float64 // the cells along the axis over which the middle half of the ships is spread
}

// shipCell is a cell of a ship, by its lane and its place along that lane.
type shipCell struct {
	lane, place int64
	backward    bool
}

// Survey estimates the Streams of p from a sample of its leaves, in under a millisecond.
func Survey(p pattern.Pattern) Streams {
	ships, cells := sampleShips(p)
	most := slices.MaxFunc(ships[:], func(a, b []shipCell) int { return len(a) - len(b) })
	if len(most) == 0 {
		return Streams{}
	}
	var lanes, places []int64
	backward := 0
	for _, cell := range most {
		lanes, places = append(lanes, cell.lane), append(places, cell.place)
		backward += b2i(cell.backward)
	}
	slices.Sort(lanes)
	slices.Sort(places)
	inCorridor := 0
	for first, lane := range lanes {
		end, _ := slices.BinarySearch(lanes, lane+bandCount*laneWidth)
		inCorridor = max(inCorridor, end-first)
	}
	return Streams{
		Ships:   float64(len(most)) / float64(cells),
		Opposed: float64(min(backward, len(most)-backward)) / float64(cells),
		Close:   float64(inCorridor) / float64(cells),
		Length:  float64(places[len(places)*3/4]) - float64(places[len(places)/4]),
	}
}

// sampleShips returns the cells of the ships along each axis in a sample of p's
// leaves, and the population of the sample.
func sampleShips(p pattern.Pattern) (ships [len(axes)][]shipCell, cells int) {
	const samples = 128
	const highestSurveyed = 62 // so that lanes fit in an int64
	stepper, err := kernel.New(p.Rule())
	root, _, _ := p.Tree()
	if err != nil || root == nil || root.Level > highestSurveyed {
		return ships, 0
	}
	for i := range samples {
		_, corner := root.LeafAt((float64(i) + 0.5) / samples)
		around := alone(root)
		for level := root.Level - 1; level >= leafLevel; level-- {
			around = around.child(quadrant(int(corner.X>>level), int(corner.Y>>level)))
		}
		before := around.window()
		after := before
		stepper.Window(&after, shipPeriod)
		for y := leafOffset; y < kernel.WindowSize-leafOffset; y++ {
			live := after[y] & inside(leafOffset)
			cells += bits.OnesCount64(live)
			for axis, v := range axes {
				backward := v.reversed().shipCells(&before, &after, y, live)
				for row := backward | v.shipCells(&before, &after, y, live); row != 0; row &= row - 1 {
					x := bits.TrailingZeros64(row)
					cell := geom.Cell{X: corner.X + int64(x), Y: corner.Y + int64(y)}
					place := cell.X
					if v.x == 0 {
						place = cell.Y
					}
					lane := int64(v.lane(1, 0))*cell.X + int64(v.lane(0, 1))*cell.Y
					ships[axis] = append(ships[axis], shipCell{lane, place, backward>>x&1 != 0})
				}
			}
		}
	}
	return ships, cells
}
