package ash

import (
	"math/bits"

	"github.com/boundless-life/life/internal/kernel"
)

// splitter cuts the plane of a settled arena into clumps: sets of cells that
// stay apart in every phase, and so are each what they would be alone.
type splitter struct {
	*arena
	covered  *plane  // the cells that live in any phase and are in no clump yet
	occupied tileSet // the tiles where covered may have cells
}

func newSplitter(a *arena) splitter { return splitter{arena: a, covered: new(plane)} }

// split appends the clumps and the ships to shapes. It reports false if a
// clump is too large for a shape.
func (s *splitter) split(shapes []*shape) (_ []*shape, ok bool) {
	s.cover()
	for t := range s.occupied.all() {
		core := s.covered.core(t)
		for y := range core {
			for core[y] != 0 {
				x := bits.TrailingZeros64(core[y]) - kernel.Halo
				clump := s.takeClump(t.x*tileSize+x, t.y*tileSize+y)
				if clump == nil {
					s.uncover()
					return shapes, false
				}
				shapes = append(shapes, clump)
			}
		}
	}
	for _, ship := range s.ships {
		shapes = append(shapes, ship.shape)
	}
	return shapes, true
}

// cover fills the covered plane. Nearly all ash has period 2, which saves
// computing the later phases.
func (s *splitter) cover() {
	s.occupied = tileSet{}
	var (
		around [9]*kernel.Core
		phase  kernel.Core
		longer bool
	)
	for t := range s.visited.all() {
		s.now.around(t, &around)
		covered := s.covered.core(t)
		s.stepper.Tile(covered, &around, 1)
		if merge(covered, around[kernel.Self]) != 0 {
			s.occupied.put(t)
		}
		longer = longer || s.stepper.Tile(&phase, &around, 2) != 0
	}
	if !longer {
		return
	}
	for t := range s.visited.all() {
		s.occupied.put(t)
		s.now.around(t, &around)
		for generations := 2; generations < stride; generations++ {
			s.stepper.Tile(&phase, &around, generations)
			merge(s.covered.core(t), &phase)
		}
	}
}

// merge adds cells to a core, and returns the columns that it then has.
func merge(core, cells *kernel.Core) (columns uint64) {
	for y, row := range cells {
		core[y] |= row
		columns |= core[y]
	}
	return columns
}

func (s *splitter) uncover() {
	for t := range s.occupied.all() {
		*s.covered.core(t) = kernel.Core{}
	}
}

// takeClump takes the clump with the cell (x, y) out of the covered plane and
// returns its present phase, or nil if it reaches too far from that cell.
func (s *splitter) takeClump(x, y int) *shape {
	const (
		middle = tileSize / 2
		rim    = wordMask &^ (wordMask >> (2 * apart) << apart)
	)
	x, y = x-middle, y-middle
	covered := s.covered.column(x)
	var rows [tileSize]uint64
	rows[middle] = 1 << middle
	top, bottom := middle, middle // inclusive
	for grew := uint64(1); grew != 0; {
		grew = 0
		for i := top - apart; i <= bottom+apart; i++ {
			if i < apart || i >= tileSize-apart {
				return nil
			}
			near := rows[i-2] | rows[i-1] | rows[i] | rows[i+1] | rows[i+2]
			near |= near<<1 | near>>1
			near |= near<<1 | near>>1
			if fresh := covered.row(y+i) & near &^ rows[i]; fresh != 0 {
				rows[i] |= fresh
				grew |= fresh
				top, bottom = min(top, i), max(bottom, i)
			}
		}
		if grew&rim != 0 {
			return nil
		}
	}
	now := s.now.column(x)
	for i := top; i <= bottom; i++ {
		covered.flip(y+i, rows[i])
		rows[i] &= now.row(y + i)
	}
	clump, _, _ := s.shapes.find(rows[top : bottom+1])
	return clump
}
