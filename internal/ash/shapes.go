package ash

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/kernel"
	"github.com/boundless-life/life/internal/object"
)

// maxShapes bounds the cache, which is emptied when it is full.
const maxShapes = 1 << 15

// shape is a few cells, at most a tile wide and high, with what they do alone.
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
			cells = append(cells, object.Cell{X: int64(bits.TrailingZeros64(row)), Y: int64(y)})
		}
	}
	return cells
}

// shapeCache remembers shapes by their cells. All that it holds follows from
// the cells and the rule, so its state changes no result.
type shapeCache struct {
	stepper *kernel.Stepper
	known   map[string]*shape
	key     []byte
}

// find returns the shape that the rows hold, with the column and row where it
// starts, or nil if they are empty.
func (c *shapeCache) find(rows []uint64) (found *shape, x, y int) {
	b := bounds(rows)
	if b.empty() {
		return nil, 0, 0
	}
	key := c.key[:0]
	for _, row := range rows[b.top:b.bottom] {
		key = binary.AppendUvarint(key, row>>(b.left&63))
	}
	c.key = key
	if found = c.known[string(key)]; found == nil {
		if len(c.known) == maxShapes {
			clear(c.known)
		}
		found = c.study(crop(rows, b), b.right-b.left)
		c.known[string(key)] = found
	}
	return found, b.left, b.top
}

// study runs a shape alone for one round.
func (c *shapeCache) study(rows []uint64, width int) *shape {
	var window, covered kernel.Window
	for y, row := range rows {
		window[kernel.Halo+y] = row << kernel.Halo
	}
	covered = window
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
		dx:      end.left - kernel.Halo, dy: end.top - kernel.Halo,
		envelope: bounds(covered[:]).moved(-kernel.Halo, -kernel.Halo),
	}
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
