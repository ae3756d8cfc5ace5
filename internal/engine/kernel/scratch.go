package kernel

import (
	"unsafe"

	"github.com/boundless-life/life/internal/engine/circuit"
)

// maxLanes is the most rows that one vector holds.
const maxLanes = 8

// padded is a value for each row of a window, with a vector of zeros above and below.
type padded = [maxLanes + WindowSize + maxLanes]uint64

// scratch is the memory that the routines work in. The assembly takes its
// offsets from go_asm.h. Go allocates a scratch on a 64-byte boundary, as the vectors
// need for speed, because of its size class and because it holds no pointers.
type scratch struct {
	// rows has the window. While it is stepped, every second generation is in other.
	rows, other padded
	masks       masks
	// Constants of the assembly: the set that has only row y, and that of row y and all after it.
	rowBits, rowsFrom [WindowSize + maxLanes]uint64
	tables
	spills          circuit.Spills //nolint:unused // The assembly uses it.
	countPolynomial countPolynomial
	polynomial      polynomial
	// entry is where the code of the circuit begins, if there is one.
	entry uintptr
	// changed has the rows that differ from two generations earlier, while the window is stepped.
	changed uint64
	// position tells which of the caller's windows this is, while it waits in a batch.
	position int
}

func newScratch() *scratch {
	s := new(scratch)
	for y := range WindowSize {
		s.rowBits[y] = 1 << y
		s.rowsFrom[y] = -s.rowBits[y]
	}
	return s
}

// clone returns a scratch for the same rule.
func (s *scratch) clone() *scratch {
	clone := *s
	return &clone
}

func (s *scratch) window() *Window { return (*Window)(s.rows[maxLanes:]) }

// rowsInUse estimates how many rows have a live cell, from every eighth.
func (s *scratch) rowsInUse() int {
	w := s.window()
	return 8 * int(nonzero(w[4])+nonzero(w[12])+nonzero(w[20])+nonzero(w[28])+nonzero(w[36])+nonzero(w[44])+nonzero(w[52])+nonzero(w[60]))
}

// masks is all ones where a dead (0) or live (1) cell with so many neighbors is live in the
// next generation. Each mask is repeated for every lane.
type masks [9][2][maxLanes]uint64

func (m *masks) set(birth, survival uint16) {
	for count := range m {
		for state, counts := range [2]uint16{birth, survival} {
			for lane := range maxLanes {
				m[count][state][lane] = -uint64(counts >> count & 1)
			}
		}
	}
}

// countPolynomial is a [polynomial] in the bits of the count alone. Each coefficient is then one
// of the four functions of the cell, and the assembly reads it from memory in place of computing it.
type countPolynomial struct {
	// values is written by the assembly: all zeros, all ones, a vector of rows, and its inverse.
	values [4][4]uint64
	// offsets tells where in values each coefficient lies, in bytes.
	offsets [9]uintptr
}

func (c *countPolynomial) set(p *polynomial) {
	for i := range c.offsets {
		c.offsets[i] = uintptr(p[2*i]&1|p[2*i+1]&2) * unsafe.Sizeof(c.values[0])
	}
}
