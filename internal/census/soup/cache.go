package soup

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// maxCached bounds each map of the cache, which is emptied when it is full. The value
// keeps a thread's cache to some megabytes.
const maxCached = 1 << 15

// smallPattern is a few cells, at most a strip wide and high, with the facts of how
// they behave alone.
type smallPattern struct {
	rows  []uint64 // cropped to the live cells; bit x of rows[y] is the cell (x, y)
	width int64

	repeats  bool      // whether it has the same cells after a round, up to a move
	move     geom.Cell // that move
	envelope geom.Box  // the bounding box of all phases in a round, relative to its top-left cell

	objects []string // the apgcodes of its objects, or nil until they are needed
}

func (s *smallPattern) moves() bool { return s.repeats && s.move != geom.Cell{} }

func (s *smallPattern) cells() (cells object.Shape) {
	for y, row := range s.rows {
		for ; row != 0; row &= row - 1 {
			cells = append(cells, geom.Cell{X: int64(bits.TrailingZeros64(row)), Y: int64(y)})
		}
	}
	return cells
}

// patternCache finds a smallPattern by its cells. All that it holds follows from the
// cells and the rule, so what is cached never changes a result.
type patternCache struct {
	stepper *kernel.Stepper
	small   map[uint64]*smallPattern // those within 8×8, keyed by a byte for each row
	large   map[string]*smallPattern
	key     []byte
}

func newPatternCache(stepper *kernel.Stepper) *patternCache {
	return &patternCache{stepper: stepper, small: map[uint64]*smallPattern{}, large: map[string]*smallPattern{}}
}

// find returns the pattern that the rows hold and where it starts in them, or nil if
// they are empty.
func (c *patternCache) find(rows []uint64) (found *smallPattern, at geom.Cell) {
	b := bounds(rows)
	if b.Empty() {
		return nil, geom.Cell{}
	}
	width, height := b.Size()
	analyze := func() *smallPattern { return c.analyze(crop(rows, b), width) }
	if width <= 8 && height <= 8 {
		var key uint64
		for _, row := range rows[b.Min.Y : b.Max.Y+1] {
			key = key<<8 | row>>(b.Min.X&63)
		}
		return remember(c.small, key, analyze), b.Min
	}
	c.key = c.key[:0]
	for _, row := range rows[b.Min.Y : b.Max.Y+1] {
		c.key = binary.AppendUvarint(c.key, row>>(b.Min.X&63))
	}
	return remember(c.large, string(c.key), analyze), b.Min
}

// remember returns the pattern under key, and analyzes it first if it is not known.
func remember[Key comparable](known map[Key]*smallPattern, key Key, analyze func() *smallPattern) *smallPattern {
	found := known[key]
	if found == nil {
		if len(known) == maxCached {
			clear(known)
		}
		found = analyze()
		known[key] = found
	}
	return found
}

// analyze runs some cells alone for one round.
func (c *patternCache) analyze(rows []uint64, width int64) *smallPattern {
	window := inWindow(rows)
	covered := window
	for range stride {
		c.stepper.Window(&window, 1)
		for y, row := range &window {
			covered[y] |= row
		}
	}
	start := geom.Cell{X: band, Y: band}
	return &smallPattern{
		rows: rows, width: width,
		repeats:  equalUpToMove(window[:], rows),
		move:     bounds(window[:]).Min.Sub(start),
		envelope: bounds(covered[:]).Move(start.Mul(-1)),
	}
}

// inWindow places rows in the kernel's window, with a margin to grow into for a round.
func inWindow(rows []uint64) (w kernel.Window) {
	for y, row := range rows {
		w[band+y] = row << band
	}
	return w
}

// independentIslands splits a cluster of period 1 or 2 into islands: the connected
// parts of the area that its two phases cover. If any island behaves differently
// alone, it returns the whole cluster instead.
func (c *patternCache) independentIslands(cluster *smallPattern) (islands []*smallPattern) {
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
				c.stepper.Window(&alone, 1)
				if alone != *want {
					return []*smallPattern{cluster}
				}
			}
			island, _ := c.find(alone[:])
			islands = append(islands, island)
		}
	}
	return islands
}

// takeIsland clears and returns the cells that are connected to the first live cell,
// which is in row top.
func takeIsland(cells *kernel.Window, top int) (island kernel.Window) {
	island[top] = cells[top] & -cells[top]
	for grew := true; grew; {
		grew = false
		for y := top; y < len(island)-1; y++ {
			near := island[y-1] | island[y] | island[y+1]
			if fresh := cells[y] & (near | near<<1 | near>>1); fresh != 0 {
				cells[y] &^= fresh
				island[y] |= fresh
				grew = true
			}
		}
	}
	return island
}

// bounds returns the bounding box of the live cells, which is empty if there are none.
func bounds(rows []uint64) geom.Box {
	var columns uint64
	for _, row := range rows {
		columns |= row
	}
	if columns == 0 {
		return geom.NewBox(0, 0, 0, 0)
	}
	top, bottom := 0, len(rows)-1
	for rows[top] == 0 {
		top++
	}
	for rows[bottom] == 0 {
		bottom--
	}
	return geom.Box{
		Min: geom.Cell{X: int64(bits.TrailingZeros64(columns)), Y: int64(top)},
		Max: geom.Cell{X: int64(bits.Len64(columns) - 1), Y: int64(bottom)},
	}
}

// crop returns a copy of the rows of b, moved to the left edge.
func crop(rows []uint64, b geom.Box) []uint64 {
	cropped := slices.Clone(rows[b.Min.Y : b.Max.Y+1])
	for y := range cropped {
		cropped[y] >>= b.Min.X
	}
	return cropped
}

// equalUpToMove reports whether two sets of rows hold the same cells, wherever they are.
func equalUpToMove(these, those []uint64) bool {
	a, b := bounds(these), bounds(those)
	return slices.EqualFunc(these[a.Min.Y:a.Max.Y+1], those[b.Min.Y:b.Max.Y+1], func(this, that uint64) bool {
		return this>>a.Min.X == that>>b.Min.X
	})
}
