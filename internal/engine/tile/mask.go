package tile

import (
	"iter"
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// Mask is a set of cells, cut into squares as the tiles of an [Observer] are.
// Masks and observers can be combined only if [Observer.LoadPattern] loaded them all.
type Mask map[place]*kernel.Core

// Mask returns the live cells.
func (o *Observer) Mask() Mask {
	m := Mask{}
	for t := range o.engine.all {
		if *o.core(t) != emptyCore {
			m.add(t.place, o.core(t))
		}
	}
	return m
}

// KeepEnvelope makes the observer remember every cell that is alive in this
// generation or a later one, until it is loaded again.
func (o *Observer) KeepEnvelope() { o.envelope = o.Mask() }

// Envelope returns the cells that have lived since [Observer.KeepEnvelope], in reading order.
func (o *Observer) Envelope() []geom.Cell {
	return appendCells(make([]geom.Cell, 0, o.envelope.Count()), o.envelopeSquares())
}

// Span is the columns from First to Last of one row.
type Span struct{ First, Last int64 }

// EnvelopeRows yields the envelope without listing its cells: the y of each row that
// has any, from the top, and their spans from the left. Two spans may touch. The
// slice is reused for the next row.
func (o *Observer) EnvelopeRows() iter.Seq2[int64, []Span] {
	return func(yield func(int64, []Span) bool) {
		var spans []Span
		for squares := range sideBySide(o.envelopeSquares()) {
			for y := range Size {
				spans = spans[:0]
				for _, s := range squares {
					for row := s.cells[y]; row != 0; {
						// Adding its lowest bit clears a span, and sets the bit after it.
						carried := row + row&-row
						spans = append(spans, Span{s.cell(row, y).X, s.cell(carried, y).X - 1})
						row &= carried
					}
				}
				if len(spans) > 0 && !yield(squares[0].corner.Y+int64(y), spans) {
					return
				}
			}
		}
	}
}

func (o *Observer) envelopeSquares() []square {
	squares := make([]square, 0, len(o.envelope))
	for at, cells := range o.envelope {
		squares = append(squares, square{o.corner(at), cells})
	}
	return squares
}

// reserveEnvelope reserves the bytes that the envelope has grown by. It keeps the
// place of every tile that a ship has crossed, so it can outgrow the tiles themselves.
func (o *Observer) reserveEnvelope() error {
	const squareBytes = Size*8 + 64 // a core, and its entries in the map and in a list
	grown := int64(len(o.envelope))*squareBytes - o.envelopeBytes
	if grown <= 0 {
		return nil
	}
	if err := o.engine.memory.Reserve(grown); err != nil {
		return err
	}
	o.envelopeBytes += grown
	return nil
}

func (m Mask) add(at place, cells *kernel.Core) {
	core := m.coreToWrite(at)
	for y, row := range cells {
		core[y] |= row
	}
}

func (m Mask) coreToWrite(at place) *kernel.Core {
	core := m[at]
	if core == nil {
		core = new(kernel.Core)
		m[at] = core
	}
	return core
}

// AddDifference adds the cells in which two observers differ. It looks only at
// the tiles that have just changed, so call it after loading and after every step.
func (m Mask) AddDifference(a, b *Observer) {
	m.addDifferenceAt(a.changed, a, b)
	m.addDifferenceAt(b.changed, b, a)
}

func (m Mask) addDifferenceAt(tiles []*tile, owner, other *Observer) {
	for _, t := range tiles {
		mine, theirs := owner.core(t), other.coreAt(t.place)
		if *mine == *theirs {
			continue
		}
		core := m.coreToWrite(t.place)
		for y := range core {
			core[y] |= mine[y] ^ theirs[y]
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
		count += countCells(core)
	}
	return count
}

func countCells(core *kernel.Core) (count int64) {
	for _, row := range core {
		count += int64(bits.OnesCount64(row))
	}
	return count
}
