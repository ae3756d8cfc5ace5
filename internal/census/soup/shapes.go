package soup

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// maxShapes bounds the cache, which is emptied when it is full.
const maxShapes = 1 << 15

// shape is a few cells, at most a strip wide and high, with what they do alone.
type shape struct {
	rows  []uint64 // cropped
	width int

	returns  bool // it has the same form after a round
	dx, dy   int  // moved by this much
	envelope box  // around all that it covers meanwhile, from its top-left cell

	objects []string // their apgcodes, or nil until someone asks
}

func (s *shape) moves() bool { return s.returns && (s.dx != 0 || s.dy != 0) }

func (s *shape) cells() (cells object.Shape) {
	for y, row := range s.rows {
		for ; row != 0; row &= row - 1 {
			cells = append(cells, geom.Cell{X: int64(bits.TrailingZeros64(row)), Y: int64(y)})
		}
	}
	return cells
}

// shapeCache remembers shapes by their cells. All that it holds follows from
// the cells and the rule, so its state changes no result.
type shapeCache struct {
	stepper *kernel.Stepper
	small   map[uint64]*shape // those within 8×8, by a byte for each row
	large   map[string]*shape
	key     []byte
}

func newShapeCache(stepper *kernel.Stepper) *shapeCache {
	return &shapeCache{stepper: stepper, small: map[uint64]*shape{}, large: map[string]*shape{}}
}

// find returns the shape that the rows hold, with the column and row where it
// starts, or nil if they are empty.
func (c *shapeCache) find(rows []uint64) (found *shape, x, y int) {
	b := bounds(rows)
	if b.empty() {
		return nil, 0, 0
	}
	study := func() *shape { return c.study(crop(rows, b), b.right-b.left) }
	if b.right-b.left <= 8 && b.bottom-b.top <= 8 {
		var key uint64
		for _, row := range rows[b.top:b.bottom] {
			key = key<<8 | row>>(b.left&63)
		}
		return remember(c.small, key, study), b.left, b.top
	}
	c.key = c.key[:0]
	for _, row := range rows[b.top:b.bottom] {
		c.key = binary.AppendUvarint(c.key, row>>(b.left&63))
	}
	return remember(c.large, string(c.key), study), b.left, b.top
}

func remember[Key comparable](known map[Key]*shape, key Key, study func() *shape) *shape {
	found := known[key]
	if found == nil {
		if len(known) == maxShapes {
			clear(known)
		}
		found = study()
		known[key] = found
	}
	return found
}

// study runs a shape alone for one round.
func (c *shapeCache) study(rows []uint64, width int) *shape {
	window := inWindow(rows)
	covered := window
	for range stride {
		c.stepper.Window(&window, 1)
		for y, row := range &window {
			covered[y] |= row
		}
	}
	end := bounds(window[:])
	return &shape{
		rows: rows, width: width,
		returns: sameForm(window[:], rows),
		dx:      end.left - band, dy: end.top - band,
		envelope: bounds(covered[:]).moved(-band, -band),
	}
}

// inWindow returns the rows of a shape, with room to grow for a round.
func inWindow(rows []uint64) (w kernel.Window) {
	for y, row := range rows {
		w[band+y] = row << band
	}
	return w
}

// freeIslands returns the connected parts of the area that a cluster of period 1
// or 2 covers, if each does alone what it does among the others, and
// else only the cluster.
func (c *shapeCache) freeIslands(cluster *shape) (islands []*shape) {
	phases := [2]kernel.Window{inWindow(cluster.rows), inWindow(cluster.rows)}
	c.stepper.Window(&phases[1], 1)
	var covered kernel.Window
	for y := range covered {
		covered[y] = phases[0][y] | phases[1][y]
	}
	for y := range covered {
		for covered[y] != 0 {
			var own [2]kernel.Window
			for i, area := range takeIsland(&covered, y) {
				own[0][i], own[1][i] = phases[0][i]&area, phases[1][i]&area
			}
			alone := own[0]
			for _, want := range [2]*kernel.Window{&own[1], &own[0]} {
				if c.stepper.Window(&alone, 1); alone != *want {
					return []*shape{cluster}
				}
			}
			island, _, _ := c.find(alone[:])
			islands = append(islands, island)
		}
	}
	return islands
}

// takeIsland takes out the cells that are connected to the first, which is in row top.
func takeIsland(cells *kernel.Window, top int) (island kernel.Window) {
	island[top] = cells[top] & -cells[top]
	for grew := true; grew; {
		grew = false
		for y := top; y < len(island)-1; y++ {
			near := island[y-1] | island[y] | island[y+1]
			if fresh := cells[y] & (near | near<<1 | near>>1); fresh != 0 {
				cells[y], island[y], grew = cells[y]&^fresh, island[y]|fresh, true
			}
		}
	}
	return island
}

// bounds returns the box of the live cells, which is the zero box if there are none.
func bounds(rows []uint64) box {
	var columns uint64
	for _, row := range rows {
		columns |= row
	}
	if columns == 0 {
		return box{}
	}
	b := box{bits.TrailingZeros64(columns), 0, bits.Len64(columns), len(rows)}
	for rows[b.top] == 0 {
		b.top++
	}
	for rows[b.bottom-1] == 0 {
		b.bottom--
	}
	return b
}

// crop returns a copy of the rows of b, moved to the left edge.
func crop(rows []uint64, b box) []uint64 {
	cropped := slices.Clone(rows[b.top:b.bottom])
	for y := range cropped {
		cropped[y] >>= b.left
	}
	return cropped
}

// sameForm reports whether two sets of rows hold the same cells, wherever they are.
func sameForm(these, those []uint64) bool {
	a, b := bounds(these), bounds(those)
	return slices.EqualFunc(these[a.top:a.bottom], those[b.top:b.bottom], func(this, that uint64) bool {
		return this>>a.left == that>>b.left
	})
}
