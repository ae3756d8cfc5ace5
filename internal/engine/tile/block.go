package tile

import (
	"sort"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// Addresses reports whether [Engine.ReadBlock] and [Engine.Edit] can be used at the
// cell (x, y). They cannot if that cell, the tiles or the escaped gliders are so far
// from the origin that the sum of two coordinates might overflow.
func (e *Engine) Addresses(x, y int64) bool {
	const far = 1 << (maxSpread - 1)
	shifted := e.x.Sign() != 0 || e.y.Sign() != 0
	return !shifted && max(x, y) < far && min(x, y) > -far && (e.escapedCount() == 0 || e.age.BitLen() <= maxAgeBits)
}

// ReadBlock makes the engine a [pattern.BlockReader], whose blocks are the tiles.
func (e *Engine) ReadBlock(x, y int64, rows []uint64) (width, height int) {
	return e.ReadPlane(0, x, y, rows)
}

// ReadPlane makes the engine a [pattern.PlaneReader].
func (e *Engine) ReadPlane(plane int, x, y int64, rows []uint64) (width, height int) {
	column, left := divide(x)
	row, top := divide(y)
	width, height = Size-left, min(len(rows), Size-top)
	core := &emptyCore
	if t := e.byPlace[place{column, row}]; t != nil {
		core = &t.plane(plane)[e.current]
	}
	for i, cells := range core[top : top+height] {
		rows[i] = cells >> (kernel.Halo + left)
	}
	e.readEscaped(geom.NewBox(x, y, int64(width), int64(height)), rows)
	return width, height
}

// frontSlack is how far the order of the escaped gliders may be from that of their
// fronts. A glider's pace is uneven, so of two that are level, each leads at times.
const frontSlack = 2

// readEscaped adds the cells that the escaped gliders have in a box to the rows of that box.
func (e *Engine) readEscaped(box geom.Box, rows []uint64) {
	for i, gliders := range &e.escaped {
		if len(gliders) == 0 {
			continue
		}
		now := func(n int) glider { return gliders[n].after(e.age.Int64()) }
		front := func(n int) int64 { return headings[i].front(now(n).corner, gliderSide) }
		// Only a glider whose front is between these two can touch the box.
		ahead := headings[i].front(box.Min, Size) + 2*gliderSide + frontSlack
		behind := ahead - 2*(Size+gliderSide+frontSlack)
		first := sort.Search(len(gliders), func(n int) bool { return front(n) <= ahead })
		for n := first; n < len(gliders) && front(n) >= behind; n++ {
			for _, cell := range now(n).cells() {
				if box.Contains(cell.Box()) {
					rows[cell.Y-box.Min.Y] |= 1 << (cell.X - box.Min.X)
				}
			}
		}
	}
}

// MayEdit reports whether the cell (x, y) is so far behind the escaped gliders that
// nothing which grows from it can catch them.
func (e *Engine) MayEdit(x, y int64) bool {
	for i, gliders := range &e.escaped {
		if len(gliders) == 0 {
			continue
		}
		last := gliders[len(gliders)-1].after(e.age.Int64())
		if !headings[i].leads(last, headings[i].front(geom.Cell{X: x, Y: y}, 1)+frontSlack) {
			return false
		}
	}
	return true
}

// Edit is [Engine.Set] for a caller that may set any number of cells between rounds.
// After an error no cell has changed.
func (e *Engine) Edit(x, y int64, state int) error {
	// Each edit may request neighbors, and the requests would pile up until the next round.
	if err := e.grantRequests(); err != nil {
		return err
	}
	return e.Set(x, y, state)
}
