package pattern

import (
	"math/bits"

	"github.com/boundless-life/life/internal/rule"
)

// PlaneReader is a [BlockReader] that also gives the marks.
type PlaneReader interface {
	BlockReader
	// ReadPlane is ReadBlock for any of the rule's planes. Each plane may have blocks of its own.
	ReadPlane(plane int, x, y int64, rows []uint64) (width, height int)
}

// ReadPlane makes a pattern a [PlaneReader].
func (p Pattern) ReadPlane(plane int, x, y int64, rows []uint64) (width, height int) {
	return p.Plane(plane).ReadBlock(x, y, rows)
}

// State returns the state of the cell (x, y) in the rule r.
func (s *Scanner) State(from PlaneReader, r rule.Rule, x, y int64) int {
	var stored uint
	for plane := range r.Planes() {
		from.ReadPlane(plane, x, y, s.rows[:1])
		stored |= uint(s.rows[0]&1) << plane
	}
	return r.State(stored)
}

// CopyStates is [Scanner.Copy] for the states of the cells in the rule r.
func (s *Scanner) CopyStates(buf []byte, from PlaneReader, r rule.Rule, x, y int64, width, height int) error {
	if err := s.Copy(buf, from, x, y, width, height); err != nil || width == 0 {
		return err
	}
	for plane := 1; plane < r.Planes(); plane++ {
		for top := 0; top < height; {
			rows := s.rows[:min(height-top, len(s.rows))]
			for left := 0; left < width; {
				columns, read := from.ReadPlane(plane, x+int64(left), y+int64(top), rows)
				rows = rows[:read]
				columns = min(columns, width-left)
				for i, row := range rows {
					addPlane(buf[(top+i)*width+left:], r, plane, row&(1<<columns-1))
				}
				left += columns
			}
			top += len(rows)
		}
	}
	return nil
}

// addPlane sets the bit of one plane in the states of some cells of a row.
func addPlane(states []byte, r rule.Rule, plane int, cells uint64) {
	for ; cells != 0; cells &= cells - 1 {
		state := &states[bits.TrailingZeros64(cells)]
		*state = byte(r.State(r.Bits(int(*state)) | 1<<plane))
	}
}
