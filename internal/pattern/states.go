package pattern

import (
	"fmt"
	"iter"
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/rule"
)

// plane is one bit of every cell, as a tree and its top-left cell. Plane 0 has the live cells
// and the others the marks, in the bits that [rule.Rule.Bits] gives. Each plane lies where it
// likes, so whatever can be done to live cells can be done to a plane.
//
// A pattern has only states that its rule has. A method that does not mention states or
// marks sees only the live cells, except that moving, turning and clipping take the marks along.
type plane struct {
	root *Node
	x, y *big.Int
}

// Planes returns how many planes are in use: 1 if no cell has a mark, and at most [rule.Rule.Planes].
func (p Pattern) Planes() int { return 1 + len(p.marks) }

// Plane returns a plane as the live cells of a pattern that has nothing else. Planes that are not in use are empty.
func (p Pattern) Plane(i int) Pattern {
	switch {
	case i == 0:
		return New(p.root, p.x, p.y)
	case i < p.Planes():
		marks := p.marks[i-1]
		return New(marks.root, marks.x, marks.y)
	}
	return Pattern{}
}

// WithPlanes returns p with the live cells of these patterns as its planes. There must be
// at least one, and together they must make only states that p's rule has.
func (p Pattern) WithPlanes(planes ...Pattern) Pattern {
	for len(planes) > 1 && planes[len(planes)-1].root == nil {
		planes = planes[:len(planes)-1]
	}
	p.marks = nil
	for _, q := range planes[1:] {
		p.marks = append(p.marks, plane{q.root, q.x, q.y})
	}
	return p.withTree(planes[0].root, planes[0].x, planes[0].y)
}

func (p Pattern) mapPlanes(change func(Pattern) Pattern) Pattern {
	planes := make([]Pattern, p.Planes())
	for i := range planes {
		planes[i] = change(p.Plane(i))
	}
	return p.WithPlanes(planes...)
}

// marksIn returns the marks of the cells whose states another rule has too.
func (p Pattern) marksIn(r rule.Rule) []plane {
	if p.marks == nil || r.Family() != p.rule.Family() {
		return nil
	}
	if r.States() < p.rule.States() {
		for state, cells := range p.States() {
			if state >= r.States() {
				p = p.mapPlanes(func(q Pattern) Pattern { return q.Combine(Difference, cells) })
			}
		}
	}
	return p.marks
}

// State returns the state of the cell (x, y).
func (p Pattern) State(x, y int64) int {
	var stored uint
	for i := range p.Planes() {
		var row [1]uint64
		p.Plane(i).ReadBlock(x, y, row[:])
		stored |= uint(row[0]&1) << i
	}
	return p.rule.State(stored)
}

// WithState returns p with one cell in a state, which p's rule must have.
func (p Pattern) WithState(x, y int64, state int) Pattern {
	planes := make([]Pattern, p.rule.Planes())
	for i := range planes {
		planes[i] = p.Plane(i).WithCell(x, y, p.rule.Bits(state)>>i&1 != 0)
	}
	return p.WithPlanes(planes...)
}

// Painted returns p with its live cells in a state, which its rule must have, and all others in state 0.
func (p Pattern) Painted(state int) Pattern {
	planes := make([]Pattern, p.rule.Planes())
	for i := range planes {
		if p.rule.Bits(state)>>i&1 != 0 {
			planes[i] = p.Plane(0)
		}
	}
	return p.WithPlanes(planes...)
}

// Occupied returns the cells of p that are not in state 0, as the live cells of a pattern that has nothing else.
func (p Pattern) Occupied() Pattern { return (*Meter)(nil).Occupied(p) }

// Occupied is [Pattern.Occupied] within m's limits.
func (m *Meter) Occupied(p Pattern) Pattern {
	cells := p.Plane(0)
	for i := 1; i < p.Planes(); i++ {
		cells = m.Combine(cells, Union, p.Plane(i))
	}
	return cells
}

// InState returns the cells in one state, as the live cells of a pattern that has nothing
// else. It returns none for state 0, or for a state that the rule lacks.
func (p Pattern) InState(state int) Pattern {
	if state <= 0 || state >= p.rule.States() {
		return Pattern{}
	}
	cells := p.Occupied()
	for i := range p.rule.Planes() {
		cells = cells.Combine([2]Op{Difference, Intersection}[p.rule.Bits(state)>>i&1], p.Plane(i))
	}
	return cells
}

// States yields each state but 0 that some cell is in, from the lowest, with [Pattern.InState].
func (p Pattern) States() iter.Seq2[int, Pattern] {
	return func(yield func(int, Pattern) bool) {
		// split divides cells by their bits in the planes below i. They agree in all others.
		var split func(cells Pattern, i int, stored uint) bool
		split = func(cells Pattern, i int, stored uint) bool {
			if cells.Empty() {
				return true
			}
			if i == 0 {
				return yield(p.rule.State(stored), cells)
			}
			i--
			return split(cells.Combine(Difference, p.Plane(i)), i, stored) &&
				split(cells.Combine(Intersection, p.Plane(i)), i, stored|1<<i)
		}
		split(p.Occupied(), p.Planes(), 0)
	}
}

// StateMass is [Pattern.Mass] summed over the planes. So it is at least the number of cells that are not in state 0.
func (p Pattern) StateMass() (mass float64) {
	for i := range p.Planes() {
		mass += p.Plane(i).Mass()
	}
	return mass
}

// StateCells is [Pattern.Cells] for the cells in every state but 0, with their states.
// It merges the listings of the planes, and so makes no copy of them.
func (p Pattern) StateCells() iter.Seq2[geom.Cell, int] {
	return func(yield func(geom.Cell, int) bool) {
		planes := make([]listing, p.Planes())
		for i := range planes {
			next, stop := iter.Pull2(p.Plane(i).Words())
			defer stop()
			planes[i].nextWord = next
			planes[i].advance()
		}
		for {
			var first geom.Cell
			var stored uint
			for i := range planes {
				switch at := planes[i].at; {
				case planes[i].word == 0:
				case stored == 0 || at.Y < first.Y || at.Y == first.Y && at.X < first.X:
					first, stored = at, 1<<i
				case at == first:
					stored |= 1 << i
				}
			}
			if stored == 0 || !yield(first, p.rule.State(stored)) {
				return
			}
			for ; stored != 0; stored &= stored - 1 {
				planes[bits.TrailingZeros(stored)].advance()
			}
		}
	}
}

// listing is a place among the cells of one plane, in reading order.
type listing struct {
	nextWord func() (geom.Cell, uint32, bool)
	at       geom.Cell
	word     uint32 // the cells from at to the right; 0 after the last cell
}

func (l *listing) advance() {
	l.word &^= 1
	if l.word == 0 {
		l.at, l.word, _ = l.nextWord()
	}
	gap := bits.TrailingZeros32(l.word)
	l.at.X += int64(gap)
	l.word >>= gap
}

// FromStates returns the pattern in a rule that has the given cells, each at most once, in the given states.
func FromStates(r rule.Rule, cells iter.Seq2[geom.Cell, int]) (Pattern, error) {
	canvases := make([]Canvas, r.Planes())
	for cell, state := range cells {
		if err := r.CheckState(state); err != nil {
			return Pattern{}, fmt.Errorf("at (%d, %d): %w", cell.X, cell.Y, err)
		}
		for stored := r.Bits(state); stored != 0; stored &= stored - 1 {
			canvases[bits.TrailingZeros(stored)].Set(cell.X, cell.Y)
		}
	}
	planes := make([]Pattern, len(canvases))
	for i := range planes {
		planes[i] = canvases[i].Pattern()
	}
	return Pattern{rule: r}.WithPlanes(planes...), nil
}
