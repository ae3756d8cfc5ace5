package object

import (
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Shape returns the live cells.
func (f *Observer) Shape() Shape { return f.list((*tile).cells, f.Population) }

// list returns the cells of one layer of the tiles, of which there are about so many.
func (f *Observer) list(layer func(*tile) *kernel.Core, about int64) Shape {
	slices.SortFunc(f.tiles, func(a, b *tile) int { return geom.Cell.Compare(a.at, b.at) })
	cells := make(Shape, 0, about)
	for rest := f.tiles; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].at.Y == rest[0].at.Y {
			n++
		}
		for y := range side {
			for _, t := range rest[:n] {
				for row := layer(t)[y]; row != 0; row &= row - 1 {
					cells = append(cells, f.cellAt(t, row, y))
				}
			}
		}
		rest = rest[n:]
	}
	return cells
}

// cellAt returns the cell for the lowest bit of a tile's row.
func (f *Observer) cellAt(t *tile, row uint64, y int) geom.Cell {
	return f.corner(t.at).Add(geom.Cell{X: int64(bits.TrailingZeros64(row) - kernel.Halo), Y: int64(y)})
}

// Pattern returns the live cells as a tree.
func (f *Observer) Pattern() pattern.Pattern {
	var canvas pattern.Canvas
	for _, t := range f.tiles {
		corner := f.corner(t.at)
		for y, row := range t.cells() {
			canvas.SetWord(corner.X, corner.Y+int64(y), row>>kernel.Halo)
		}
	}
	return canvas.Pattern()
}

// Sweep makes the field remember, from now on, every cell that lives.
func (f *Observer) Sweep() {
	f.sweeping = true
	for _, t := range f.tiles {
		t.sweep()
	}
}

func (t *tile) sweep() {
	if t.swept == nil {
		if *t.cells() == emptyCore {
			return
		}
		t.swept = new(kernel.Core)
	}
	for y, row := range t.cells() {
		t.swept[y] |= row
	}
}

func (t *tile) sweptCells() *kernel.Core {
	if t.swept == nil {
		return &emptyCore
	}
	return t.swept
}

// Swept returns the cells that have lived since [Observer.Sweep].
func (f *Observer) Swept() Shape {
	for _, t := range f.changed {
		t.sweep()
	}
	return f.list((*tile).sweptCells, 2*f.Population)
}

// Extend returns a box that held the last generation, grown to hold this one.
func (f *Observer) Extend(box geom.Box) geom.Box {
	for _, t := range f.changed {
		if !f.covers(box, t) {
			box = f.extendBy(box, t, t.cells())
		}
	}
	return box
}

// covers reports whether a box holds the whole of a tile.
func (f *Observer) covers(box geom.Box, t *tile) bool {
	corner := f.corner(t.at)
	return box.Union(geom.Box{Min: corner, Max: corner.Add(geom.Cell{X: side - 1, Y: side - 1})}) == box
}

// extendBy returns a box grown to hold one core of a tile.
func (f *Observer) extendBy(box geom.Box, t *tile, core *kernel.Core) geom.Box {
	var columns uint64
	top, bottom := side, 0
	for y, row := range core {
		if row != 0 {
			columns, top, bottom = columns|row, min(top, y), y
		}
	}
	if columns == 0 {
		return box
	}
	return box.Union(geom.Box{Min: f.cellAt(t, columns, top), Max: f.cellAt(t, 1<<(bits.Len64(columns)-1), bottom)})
}

// first returns the first live cell in reading order. There must be one.
func (f *Observer) first() geom.Cell {
	var best *tile
	var first geom.Cell
	for _, t := range f.tiles {
		if best != nil && t.at.Y > best.at.Y {
			continue
		}
		for y, row := range t.cells() {
			if row != 0 {
				if c := f.cellAt(t, row, y); best == nil || c.Before(first) {
					best, first = t, c
				}
				break
			}
		}
	}
	return first
}

// Mark is a generation of a field, kept to be recognized when it returns.
type Mark struct {
	// Generation is the field's at the time.
	Generation int64

	population int64
	first      geom.Cell
	squares    []square
}

type square struct {
	corner geom.Cell
	cells  kernel.Core
}

// Mark returns a copy of the current generation, which must have a cell.
func (f *Observer) Mark() *Mark {
	m := &Mark{Generation: f.Generation, population: f.Population, first: f.first()}
	m.squares = make([]square, 0, len(f.tiles))
	for _, t := range f.tiles {
		if *t.cells() != emptyCore {
			m.squares = append(m.squares, square{f.corner(t.at), *t.cells()})
		}
	}
	return m
}

// Repeats reports whether the field holds exactly the cells of the mark, and
// how far they have moved.
func (f *Observer) Repeats(m *Mark) (moved geom.Cell, ok bool) {
	if f.Population != m.population {
		return geom.Cell{}, false
	}
	moved = f.first().Sub(m.first)
	for i := range m.squares {
		if s := &m.squares[i]; !f.holds(&s.cells, s.corner.Add(moved)) {
			// What differs now will most likely differ next time, so look there first.
			m.squares[0], *s = *s, m.squares[0]
			return geom.Cell{}, false
		}
	}
	return moved, true // it has all of the mark's cells, and no more in number
}

// holds reports whether the cells of a core all live, with its corner put anywhere.
func (f *Observer) holds(core *kernel.Core, corner geom.Cell) bool {
	at, x, y := f.locate(corner)
	var under [4]*kernel.Core
	for i := range under {
		under[i] = f.byCell[at.Add(geom.Cell{X: int64(i % 2), Y: int64(i / 2)})].cells()
	}
	for i, row := range core {
		west, there := (y+i)/side*2, (y+i)%side
		if row&^(under[west][there]>>x|under[west+1][there]<<(side-x)) != 0 {
			return false
		}
	}
	return true
}

// Mask is a set of cells, laid out like the fields that [Observer.LoadPattern] fills.
type Mask map[geom.Cell]*kernel.Core

// AddDifference adds the cells in which two such fields differ. It looks only
// where they have just changed, so call it after loading and after every step.
func (m Mask) AddDifference(a, b *Observer, everywhere bool) {
	lists := [2][]*tile{a.changed, b.changed}
	if everywhere {
		lists = [2][]*tile{a.tiles, b.tiles}
	}
	for i, other := range [2]*Observer{b, a} {
		for _, t := range lists[i] {
			mine, theirs := t.cells(), other.byCell[t.at].cells()
			if *mine == *theirs {
				continue
			}
			core := m[t.at]
			if core == nil {
				core = new(kernel.Core)
				m[t.at] = core
			}
			for y := range core {
				core[y] |= mine[y] ^ theirs[y]
			}
		}
	}
}

// Intersect removes the cells that other lacks.
func (m Mask) Intersect(other Mask) {
	for at, core := range m {
		kept := other[at]
		if kept == nil {
			kept = &emptyCore
		}
		for y := range core {
			core[y] &= kept[y]
		}
	}
}

// Count returns the number of cells.
func (m Mask) Count() (count int64) {
	for _, core := range m {
		for _, row := range core {
			count += int64(bits.OnesCount64(row))
		}
	}
	return count
}
