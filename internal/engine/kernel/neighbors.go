package kernel

// Neighbors is a set of the 3×3 tiles around one: bit i stands for the i-th in
// reading order, so the tile opposite i is 8-i.
type Neighbors uint32

// Self is the middle one of the 3×3.
const Self = 4

// The columns of a core that are in the halo of the tile to the west, and to the east.
const (
	westHalo = (1<<Halo - 1) << Halo
	eastHalo = (1<<Halo - 1) << CoreSize
)

// diff has a bit for each column in which a core changed: in its first Halo
// rows, in its last, and in any. The assembly writes it as one vector.
type diff struct {
	top, bottom, all, _ uint64
}

func (d diff) neighbors() Neighbors { return neighborsOf(d.top, d.bottom, d.all) }

func neighborsOf(top, bottom, all uint64) Neighbors {
	return rowOfNeighbors(top) | rowOfNeighbors(all)<<3 | rowOfNeighbors(bottom)<<6
}

// rowOfNeighbors returns which of three tiles in a row see any of the columns. It
// does not branch, since a branch on chaotic cells would often be mispredicted.
func rowOfNeighbors(columns uint64) Neighbors {
	return Neighbors(nonzero(columns&westHalo) | nonzero(columns)<<1 | nonzero(columns&eastHalo)<<2)
}

// Gather returns the window of the middle one of 3×3 cores, given in reading order.
func Gather(around *[9]*Core) (w Window) {
	gatherGo(&w, around, 0)
	return w
}

// Reach returns the tiles in whose windows a core has live cells.
func Reach(core *Core) Neighbors {
	var d diff
	for _, row := range core {
		d.all |= row
	}
	for y := range Halo {
		d.top |= core[y]
		d.bottom |= core[CoreSize-1-y]
	}
	return d.neighbors()
}

// ReachOfRow is Reach for a core that has only the given cells, in row y.
func ReachOfRow(y int, cells uint64) Neighbors {
	d := diff{all: cells}
	if y < Halo {
		d.top = cells
	} else if y >= CoreSize-Halo {
		d.bottom = cells
	}
	return d.neighbors()
}

// Changed returns the tiles in whose windows two cores differ.
func Changed(before, after *Core) Neighbors {
	var d diff
	for y := range Halo {
		d.top |= before[y] ^ after[y]
		d.bottom |= before[CoreSize-1-y] ^ after[CoreSize-1-y]
	}
	for y := Halo; y < CoreSize-Halo; y += 2 {
		d.all |= (before[y] ^ after[y]) | (before[y+1] ^ after[y+1])
	}
	d.all |= d.top | d.bottom
	return d.neighbors()
}
