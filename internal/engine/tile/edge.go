package tile

import (
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Joining the edges of a grid is the same as covering the plane with copies of it,
// which are shifted on a torus, mirrored on a Klein bottle or a cross-surface, and
// turned on a sphere. So a window that reaches over an edge is filled from the tiles
// that the copies show there, and then makes a whole stride like any other.
//
//	   a copy │ the grid
//	     ┌────┼───┬──────┐
//	     │ 1  │ 2 │  3   │   The window is cut into pieces, each a rectangle of one
//	     ├────┼───┼──────┤   tile. The pieces that are turned alike make a layer.
//	     │ 4  │ 5 │  6   │
//
// A rule that lacks a copy's symmetry is wrong in that copy. Each layer is then turned
// to lie as it does on the grid, stepped, and turned back, in every generation.

// edge is the plan for the window of one tile on an edge.
type edge struct {
	pieces []piece
	layers []layer
	// across has the tiles that the window shows beyond the edge. The copies lie
	// symmetrically, so these are also the tiles whose windows show this one there.
	across []place
	// uniform tells that the whole window can be stepped at once. It cannot if the rule
	// differs between the layers, or if a wall runs through the window.
	uniform bool
	// The tile's cells that are on the grid.
	inWindow, inCore area
}

// piece is a rectangle of a window that comes from one tile.
type piece struct {
	from     place
	symmetry pattern.Symmetry // of its layer
	// inLayer is where the cells lie once the window is turned by that symmetry.
	inCore, inLayer area
}

// layer is the cells of a window that one symmetry turns to lie as they do on the grid.
type layer struct {
	symmetry pattern.Symmetry
	mask     kernel.Window
}

// area is a rectangle in rows of 64 bits.
type area struct{ x, y, width, height uint8 }

// areaOf returns the area of a box, given the cell that bit 0 of row 0 stands for.
func areaOf(b geom.Box, origin geom.Cell) area {
	width, height := b.Size()
	return area{uint8(b.Min.X - origin.X), uint8(b.Min.Y - origin.Y), uint8(width), uint8(height)}
}

func (a area) columns() uint64 { return (1<<a.width - 1) << a.x }

func (a area) rows(all []uint64) []uint64 { return all[a.y:][:a.height] }

// flip inverts the cells of the area.
func (a area) flip(w *kernel.Window) {
	for y := range a.height {
		w[a.y+y] ^= a.columns()
	}
}

// addArea adds the live cells of an area to another area of the same size.
func addArea(to []uint64, toArea area, from []uint64, fromArea area) {
	columns, shift := fromArea.columns(), int(toArea.x)-int(fromArea.x)
	from = fromArea.rows(from)
	to = toArea.rows(to)[:len(from)]
	for y, row := range from {
		to[y] |= bits.RotateLeft64(row&columns, shift)
	}
}

// stepOnEdge is [Engine.stepOne] for a tile on an edge.
func (e *Engine) stepOnEdge(w *worker, t *tile, from, generations int) (changed kernel.Neighbors) {
	edge := e.edges.of(t)
	planes := e.windowsOf(w).planes
	clear(planes)
	for i := range planes {
		e.gather(&planes[i], t, i, from)
	}
	edge.advance(w.stepper, &w.windows, e.odd, generations)
	for i := range planes {
		before, now := &t.plane(i)[from], &t.plane(i)[from^1]
		edge.extract(now, &planes[i])
		changed |= kernel.Changed(before, now)
	}
	return changed
}

// windows is the memory in which a worker puts a tile's window together. Each slice has a window for each plane.
type windows struct {
	planes       []kernel.Window // the tile's own
	turned, next []kernel.Window // for a window that is not uniform
}

// windowsOf returns the windows of a worker, which it makes when they are first needed.
func (s *store) windowsOf(w *worker) *windows {
	if w.windows.planes == nil {
		all := make([]kernel.Window, 3*s.planes)
		w.windows = windows{all[:s.planes], all[s.planes : 2*s.planes], all[2*s.planes:]}
	}
	return &w.windows
}

// gather fills an empty window with one plane of a tile on an edge, from the cores of the given index.
func (s *store) gather(window *kernel.Window, t *tile, plane, from int) {
	e := s.edges.of(t)
	addPieces := func(to *kernel.Window, symmetry pattern.Symmetry) {
		for i := range e.pieces {
			if p := &e.pieces[i]; p.symmetry == symmetry {
				addArea(to[:], p.inLayer, s.find(p.from, t).plane(plane)[from][:], p.inCore)
			}
		}
	}
	for i := range e.layers {
		symmetry := e.layers[i].symmetry
		if symmetry == 0 {
			addPieces(window, 0)
			continue
		}
		var turned kernel.Window
		addPieces(&turned, symmetry)
		e.layers[i].addTo(window, &turned)
	}
}

// advance steps the planes that gather has filled, from an odd or an even generation.
func (e *edge) advance(stepper *kernel.Stepper, w *windows, odd bool, generations int) {
	if e.uniform {
		stepper.StepPlanes(w.planes, odd, generations)
		return
	}
	for range generations {
		clear(w.next)
		for i := range e.layers {
			layer := &e.layers[i]
			copy(w.turned, w.planes)
			for plane := range w.turned {
				turnWindow(&w.turned[plane], layer.symmetry)
			}
			stepper.StepPlanes(w.turned, odd, 1)
			for plane := range w.turned {
				layer.addTo(&w.next[plane], &w.turned[plane])
			}
		}
		copy(w.planes, w.next)
		odd = !odd
	}
}

// extract sets a core to the tile's own cells in a window.
func (e *edge) extract(core *kernel.Core, window *kernel.Window) {
	*core = kernel.Core{}
	addArea(core[:], e.inCore, window[:], e.inWindow)
}

// addTo adds the layer's cells to a window, given another window that is turned by
// the layer's symmetry. It turns that one back.
func (l *layer) addTo(window, turned *kernel.Window) {
	turnWindow(turned, l.symmetry.Inverse())
	for y := range window {
		window[y] |= turned[y] & l.mask[y]
	}
}

// turnWindow applies a symmetry to a window, about its center.
func turnWindow(w *kernel.Window, s pattern.Symmetry) {
	// A transposition takes the flip of the rows, which is cheap, to that of the columns.
	if s&pattern.Transpose != 0 {
		if s&pattern.FlipX != 0 {
			slices.Reverse(w[:])
		}
		transpose(w)
	} else if s&pattern.FlipX != 0 {
		for y, row := range w {
			w[y] = bits.Reverse64(row)
		}
	}
	if s&pattern.FlipY != 0 {
		slices.Reverse(w[:])
	}
}

// transpose exchanges x and y. It swaps the top-right and bottom-left quarters of the
// window, then those of each quarter, and so on.
func transpose(w *kernel.Window) {
	swapQuarters(w, 32, 0x0000_0000_ffff_ffff)
	swapQuarters(w, 16, 0x0000_ffff_0000_ffff)
	swapQuarters(w, 8, 0x00ff_00ff_00ff_00ff)
	swapQuarters(w, 4, 0x0f0f_0f0f_0f0f_0f0f)
	swapQuarters(w, 2, 0x3333_3333_3333_3333)
	swapQuarters(w, 1, 0x5555_5555_5555_5555)
}

// swapQuarters swaps quarters of the given side. left has the columns of the left ones.
func swapQuarters(w *kernel.Window, side uint, left uint64) {
	for y := uint(0); y < kernel.WindowSize; y = (y + side + 1) &^ side {
		upper, lower := &w[y], &w[(y+side)%kernel.WindowSize]
		differ := (*upper>>side ^ *lower) & left
		*upper ^= differ << side
		*lower ^= differ
	}
}

// edgeBytes estimates what an edge costs: one of a mirrored grid, with two layers and
// sixteen pieces.
const edgeBytes = 2 << 10

// edges holds the plans of the tiles on an edge. A tile cannot point to its plan, since
// the collector does not see the tiles.
type edges struct {
	byNumber []*edge
	unused   []*edge
	bytes    int64
}

func (e *edges) of(t *tile) *edge { return e.byNumber[t.number()] }

func (e *edges) remove(t *tile) { e.unused = append(e.unused, e.of(t)) }

// addEdge plans the window of a new tile on an edge.
func (s *store) addEdge(t *tile) error {
	e := &s.edges
	if len(e.unused) == 0 {
		if err := s.memory.Reserve(edgeBytes); err != nil {
			return err
		}
		e.bytes += edgeBytes
		e.unused = append(e.unused, new(edge))
	}
	for len(e.byNumber) < len(s.byNumber) {
		e.byNumber = append(e.byNumber, nil)
	}
	last := len(e.unused) - 1
	e.byNumber[t.number()] = e.unused[last]
	e.unused = e.unused[:last]
	s.grid.plan(e.of(t), t.place)
	t.missing |= acrossEdge
	return nil
}
