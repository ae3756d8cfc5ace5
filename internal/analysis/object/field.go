package object

import (
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	side      = kernel.CoreSize
	tileBytes = int64(unsafe.Sizeof(tile{})) + 64 // with its place in the map
	// tidyEvery is how many generations an empty tile may linger.
	tidyEvery = 256
)

// Observer runs cells one generation at a time, and knows after each how many
// there are and how many changed. It is a grid of square tiles, of which only
// those beside a change are stepped.
type Observer struct {
	// Population is the number of live cells.
	Population int64
	// Generation counts the steps since the field was loaded.
	Generation int64
	// Flips counts the births and deaths since the field was loaded.
	Flips int64
	// Work counts the tiles stepped since the field was loaded.
	Work int64

	analyzer *Analyzer
	origin   geom.Cell // the top-left cell of tile (0, 0)
	byCell   map[geom.Cell]*tile
	tiles    []*tile
	spare    []*tile
	// due will be stepped next, in the round so numbered, and changed did so in the last.
	due, changed []*tile
	stepping     []*tile
	round        uint64
	sweeping     bool
}

type tile struct {
	now    uint8        // which core is current
	dueIn  uint64       // the last of the field's rounds in which it was due
	swept  *kernel.Core // every cell that has lived, while the field is sweeping
	at     geom.Cell    // counted in tiles
	around [9]*tile     // in reading order, itself in the middle
	cores  [2]kernel.Core
}

var emptyCore kernel.Core

// cells returns the current generation of a tile, which may be missing.
func (t *tile) cells() *kernel.Core {
	if t == nil {
		return &emptyCore
	}
	return &t.cores[t.now]
}

func (t *tile) next() *kernel.Core { return &t.cores[t.now^1] }

// NewObserver returns an empty field.
func (an *Analyzer) NewObserver() *Observer {
	return &Observer{analyzer: an, byCell: map[geom.Cell]*tile{}, round: 1}
}

// Close gives back the observer's memory and leaves it empty.
func (f *Observer) Close() { *f = *f.analyzer.NewObserver() }

// Load starts the field again from a shape. It gives up on one that is too
// large, or once the analyzer's context is done, and every step then fails.
func (f *Observer) Load(s Shape) {
	f.reset()
	if len(s) > 0 {
		// A small shape then needs only one tile.
		f.origin = s[0].Sub(geom.Cell{X: side / 2, Y: side / 3})
	}
	var t *tile
	for _, c := range s {
		at, x, y := f.locate(c)
		if t == nil || t.at != at {
			if len(f.tiles) > 0 && f.check() != nil {
				break
			}
			t = f.wake(f.tileAt(at))
		}
		t.next()[y] |= 1 << (kernel.Halo + x)
	}
	f.commit(nil)
	f.Flips = 0
}

// LoadPattern starts the field again from a pattern. Fields loaded so have
// their tiles in the same places.
func (f *Observer) LoadPattern(p pattern.Pattern) error {
	f.reset()
	err := f.Replace(p)
	f.Generation, f.Flips = 0, 0
	return err
}

// Replace takes a pattern for the next generation, in place of a step. That lets
// a field observe a bounded grid, which it cannot run.
func (f *Observer) Replace(p pattern.Pattern) error {
	for _, t := range f.tiles {
		*f.wake(t).next() = emptyCore
	}
	for top, band := range p.Bands() {
		for _, leaf := range band {
			f.draw(geom.Cell{X: leaf.X, Y: top}, leaf.Leaf)
			if err := f.check(); err != nil {
				return err
			}
		}
	}
	f.commit(nil)
	f.Generation++
	return f.analyzer.ctx.Err()
}

// draw adds a leaf to the next generation. It lies on at most 2×2 tiles.
func (f *Observer) draw(corner geom.Cell, leaf *pattern.Leaf) {
	at, x, y := f.locate(corner)
	var under [2][2]*tile
	for i, row := range leaf {
		word, south := uint64(row), (y+i)/side
		for east, part := range [2]uint64{word << (kernel.Halo + x) & kernel.CoreMask, word >> (side - x) << kernel.Halo} {
			if t := &under[south][east]; part != 0 {
				if *t == nil {
					*t = f.wake(f.tileAt(at.Add(geom.Cell{X: int64(east), Y: int64(south)})))
				}
				(*t).next()[(y+i)%side] |= part
			}
		}
	}
}

func (f *Observer) reset() {
	if len(f.tiles) > 8 {
		f.byCell = map[geom.Cell]*tile{} // clearing a large map would slow every later small load
	}
	clear(f.byCell)
	*f = Observer{
		analyzer: f.analyzer, byCell: f.byCell, spare: append(f.spare, f.tiles...), tiles: f.tiles[:0],
		due: f.due[:0], changed: f.changed[:0], stepping: f.stepping[:0], round: 1,
	}
}

// locate returns the tile that a cell is in, and its place there.
func (f *Observer) locate(c geom.Cell) (at geom.Cell, x, y int) {
	c = c.Sub(f.origin)
	at = geom.Cell{X: geom.FloorDiv(c.X, side), Y: geom.FloorDiv(c.Y, side)}
	return at, int(c.X - at.X*side), int(c.Y - at.Y*side)
}

func (f *Observer) corner(at geom.Cell) geom.Cell { return f.origin.Add(at.Mul(side)) }

func neighborAt(at geom.Cell, i int) geom.Cell {
	return at.Add(geom.Cell{X: int64(i%3 - 1), Y: int64(i/3 - 1)})
}

// tileAt returns a tile, which it makes if need be.
func (f *Observer) tileAt(at geom.Cell) *tile {
	t := f.byCell[at]
	if t != nil {
		return t
	}
	if last := len(f.spare) - 1; last >= 0 {
		t, f.spare = f.spare[last], f.spare[:last]
		*t = tile{}
	} else {
		t = new(tile)
	}
	t.at, f.byCell[at], f.tiles = at, t, append(f.tiles, t)
	for i := range t.around {
		if neighbor := f.byCell[neighborAt(at, i)]; neighbor != nil {
			t.around[i], neighbor.around[8-i] = neighbor, t
		}
	}
	return t
}

func (f *Observer) wake(t *tile) *tile {
	if t.dueIn != f.round {
		t.dueIn, f.due = f.round, append(f.due, t)
	}
	return t
}

// check fails if the field has outgrown its memory, or the analyzer's context is done.
func (f *Observer) check() error {
	if int64(len(f.tiles))*tileBytes > f.analyzer.MaxBytes() {
		return fmt.Errorf("%w: following it cell by cell needs over %d bytes", budget.ErrOutOfMemory, f.analyzer.MaxBytes())
	}
	return f.analyzer.ctx.Err()
}

// Advance makes so many generations.
func (f *Observer) Advance(generations int64) error {
	for range generations {
		if err := f.Step(); err != nil {
			return err
		}
	}
	return f.check()
}

// Step makes one generation.
func (f *Observer) Step() error {
	if err := f.check(); err != nil {
		return err
	}
	f.Work += int64(len(f.due)) + 1
	var around [9]*kernel.Core
	f.commit(func(t *tile) {
		for i, neighbor := range &t.around {
			around[i] = neighbor.cells()
		}
		f.analyzer.stepper.Tile(t.next(), &around, 1)
	})
	if f.Generation++; f.Generation%tidyEvery == 0 {
		f.tidy()
	}
	return f.analyzer.ctx.Err()
}

// commit makes the next core of each due tile its current one, after fill, if
// any, has made it. All the work on a tile is done while it is in the cache.
func (f *Observer) commit(fill func(*tile)) {
	f.stepping, f.due, f.changed = f.due, f.stepping[:0], f.changed[:0]
	f.round++
	for _, t := range f.stepping {
		if fill != nil {
			fill(t)
		}
		if f.sweeping {
			t.sweep()
		}
		if *t.cells() != *t.next() {
			f.noteChange(t)
		}
	}
	for _, t := range f.changed {
		t.now ^= 1
	}
}

// noteChange counts births and deaths, and makes due every tile that has a changed cell in it or beside it.
func (f *Observer) noteChange(t *tile) {
	old, next := t.cells(), t.next()
	var columns uint64
	flips, births := 0, 0
	for y, row := range next {
		change := row ^ old[y]
		columns |= change
		flips += bits.OnesCount64(change)
		births += bits.OnesCount64(change & row)
	}
	f.Flips += int64(flips)
	f.Population += int64(2*births - flips)
	f.changed = append(f.changed, t)
	f.wakeRow(t, 0, old[0]^next[0])
	f.wakeRow(t, 3, columns)
	f.wakeRow(t, 6, old[side-1]^next[side-1])
}

// wakeRow wakes those of three tiles in a row around t that the changed columns border.
func (f *Observer) wakeRow(t *tile, first int, changed uint64) {
	if changed == 0 {
		return
	}
	for i, border := range [3]uint64{1 << kernel.Halo, kernel.CoreMask, 1 << (kernel.Halo + side - 1)} {
		if changed&border != 0 {
			if t.around[first+i] == nil {
				f.tileAt(neighborAt(t.at, first+i))
			}
			f.wake(t.around[first+i])
		}
	}
}

// tidy gives up the empty tiles that ships leave behind.
func (f *Observer) tidy() {
	kept := f.tiles[:0]
	for _, t := range f.tiles {
		if t.dueIn == f.round || t.swept != nil || *t.cells() != emptyCore {
			kept = append(kept, t)
			continue
		}
		for i, neighbor := range t.around {
			if neighbor != nil {
				neighbor.around[8-i] = nil
			}
		}
		delete(f.byCell, t.at)
		f.spare = append(f.spare, t)
	}
	f.tiles = kept
}
