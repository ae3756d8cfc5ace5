package tile

import (
	"math/bits"
	"sync"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// heading is a diagonal direction: each of x and y is 1 or -1.
type heading struct{ x, y int64 }

var headings = [4]heading{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// front returns how far along the heading a square reaches, as the greatest ±x±y of its cells.
func (h heading) front(corner geom.Cell, side int64) int64 {
	return h.x*corner.X + h.y*corner.Y + (max(h.x, 0)+max(h.y, 0))*(side-1)
}

// glider is the glider of B3/S23. Every phase fits a 3×3 box.
type glider struct {
	corner         geom.Cell // of the box
	heading, phase uint8     // indexes into headings and phases
}

const gliderSide = 3

// phases describes a glider that heads southeast: the cells of each phase, and
// how far the box has moved since phase 0. The other headings are mirror images.
var phases = [4]struct {
	cells [5][2]int64
	x, y  int64
}{
	{[5][2]int64{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}, 0, 0},
	{[5][2]int64{{0, 0}, {2, 0}, {1, 1}, {2, 1}, {1, 2}}, 0, 1},
	{[5][2]int64{{2, 0}, {0, 1}, {2, 1}, {1, 2}, {2, 2}}, 0, 1},
	{[5][2]int64{{0, 0}, {1, 1}, {2, 1}, {0, 2}, {1, 2}}, 1, 1},
}

func (g glider) cells() (cells [5]geom.Cell) {
	h := headings[g.heading]
	for i, c := range phases[g.phase].cells {
		cells[i] = geom.Cell{X: g.corner.X + 1 + h.x*(c[0]-1), Y: g.corner.Y + 1 + h.y*(c[1]-1)}
	}
	return cells
}

// after returns the glider n generations later, or earlier if n is negative.
func (g glider) after(n int64) glider {
	n += int64(g.phase)
	h, from, to := headings[g.heading], &phases[g.phase], &phases[n&3]
	g.corner.X += h.x * (n>>2 + to.x - from.x)
	g.corner.Y += h.y * (n>>2 + to.y - from.y)
	g.phase = uint8(n & 3)
	return g
}

// gliderShapes finds the heading and phase of a glider from the cells of its box,
// in which bit 3y+x is cell (x, y).
var gliderShapes = sync.OnceValue(func() map[uint64]glider {
	shapes := map[uint64]glider{}
	for i := range uint8(16) {
		g := glider{heading: i / 4, phase: i % 4}
		var box uint64
		for _, c := range g.cells() {
			box |= 1 << (gliderSide*c.Y + c.X)
		}
		shapes[box] = g
	}
	return shapes
})

// appendGliders appends the gliders whose first cell is in a tile, and reports
// whether the tile holds nothing but cells of gliders.
func (t *tile) appendGliders(found []glider, current int) (_ []glider, only bool) {
	var around [9]*kernel.Core
	t.coresAround(&around, current)
	window := kernel.Gather(&around)
	for y := kernel.Halo; y < kernel.Halo+Size; y++ {
		for cells := window[y] & kernel.CoreMask; cells != 0; cells &= cells - 1 {
			x := bits.TrailingZeros64(cells)
			g, ok := loneGlider(&window, x, y)
			if !ok {
				return found, false
			}
			toTheLeft := window[y] >> g.corner.X << g.corner.X & (1<<x - 1) // within the box
			if g.corner.Y == int64(y) && toTheLeft == 0 {
				g.corner.X += t.place.x*Size - kernel.Halo
				g.corner.Y += t.place.y*Size - kernel.Halo
				found = append(found, g)
			}
		}
	}
	return found, true
}

// loneGlider returns the glider that cell (x, y) of a window belongs to, if no
// other cell is within three cells of its box. With that clearance, two gliders
// of one heading never touch. The glider's corner is relative to the window.
func loneGlider(w *kernel.Window, x, y int) (g glider, ok bool) {
	const reach, clearance = gliderSide - 1, 3
	near := uint64(1<<(2*reach+1)-1) << (x - reach)
	top := y - reach
	for w[top]&near == 0 {
		top++
	}
	left := bits.TrailingZeros64((w[top] | w[top+1] | w[top+2]) & near)
	g, ok = gliderShapes()[w[top]>>left&7|w[top+1]>>left&7<<3|w[top+2]>>left&7<<6]
	if !ok {
		return g, false
	}
	population := 0
	for _, row := range w[top-clearance : top+gliderSide+clearance] {
		population += bits.OnesCount64(row >> (left - clearance) & (1<<(gliderSide+2*clearance) - 1))
	}
	g.corner = geom.Cell{X: int64(left), Y: int64(top)}
	return g, population == len(phases[0].cells)
}
