package tile

import (
	"cmp"
	"unsafe"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/offheap"
	"github.com/boundless-life/life/internal/geom"
)

// place is a tile's column and row.
type place struct{ x, y int64 }

// neighbor returns the i-th of the 3×3 places around p, in reading order.
func (p place) neighbor(i int) place { return place{p.x + int64(i%3-1), p.y + int64(i/3-1)} }

// corner returns the top-left cell of the tile at p.
func (p place) corner() geom.Cell { return geom.Cell{X: p.x * Size, Y: p.y * Size} }

// box returns the cells of the tile at p.
func (p place) box() geom.Box { return geom.NewBox(p.x*Size, p.y*Size, Size, Size) }

// placeOf returns the place of the tile that a cell is in.
func placeOf(c geom.Cell) place { return place{geom.FloorDiv(c.X, Size), geom.FloorDiv(c.Y, Size)} }

// tile is one square of the plane. Its size is a whole number of cache lines, so
// that the cores stay aligned.
type tile struct {
	cores [2]kernel.Core
	// around links to the 3×3 tiles in reading order, with this one in the
	// middle. The middle link is nil while the tile is not in use.
	around [9]*tile
	place  place
	// numbers has the number of each tile in around, so that waking a neighbor need not read it.
	numbers [9]uint32
	// missing has the neighbors that the links cannot wake, and that a visit must ask
	// for instead. Those are the places on the grid whose links lead to the sentinel.
	// The middle bit, acrossEdge, stands for the tiles beyond the edge of a bounded grid.
	missing kernel.Neighbors
}

// plane returns the pair of cores of one plane. In a rule with several planes, a tile is
// followed in memory by a record for each further plane, of which only the cores are used.
// So the links of a tile lead to all the planes of its neighbors.
func (t *tile) plane(i int) *[2]kernel.Core {
	return (*[2]kernel.Core)(unsafe.Add(unsafe.Pointer(t), i*tileBytes))
}

const acrossEdge kernel.Neighbors = 1 << kernel.Self

// onEdge reports whether the tile's window reaches beyond a bounded grid.
func (t *tile) onEdge() bool { return t.missing&acrossEdge != 0 }

// number returns the tile's index in store.byNumber.
func (t *tile) number() uint32 { return t.numbers[kernel.Self] }

const (
	tileBytes = int(unsafe.Sizeof(tile{}))
	// BytesEach is what a plane of a tile costs. The 96 bytes estimate its entries in the
	// map, which may be half empty, and in the lists of tiles.
	BytesEach = int64(tileBytes) + 96

	// Tiles are allocated in chunks, each as large as all the earlier ones together.
	//
	// firstChunk is a little over 32 KiB. Go puts a header before a smaller
	// object that has pointers, and the header would spoil the alignment.
	firstChunk = 40
	// hugeChunk is the fewest tiles that fill a huge page of 2 MiB.
	hugeChunk = 2<<20/tileBytes + 1
	// largestChunk just fits in two huge pages.
	largestChunk = 4672
	// A chunk of hugeFrom tiles or more is enlarged to a huge page. One fault for
	// that page is estimated to cost less than those for the small pages to come.
	hugeFrom = largestChunk / 10
)

// store makes, links and finds tiles. Their memory may lie outside Go's heap.
type store struct {
	memory     *budget.Budget
	planes     int
	extraBytes int64 // reserved for the escaped gliders
	chunks     []offheap.Block[tile]
	fresh      []tile  // the part of the last chunk that was never used
	byNumber   []*tile // every tile ever used, the sentinel first
	byPlace    map[place]*tile
	unused     []*tile // removed, and ready to be used again
	// last is the result of the last call of at, or the sentinel. The next is usually beside it.
	last *tile

	grid  *grid // nil on the plane
	edges edges
}

// Tiles returns how many tiles exist.
func (s *store) Tiles() int { return len(s.byPlace) }

// Bytes returns the memory that the engine holds.
func (s *store) Bytes() int64 {
	return int64(len(s.byNumber)*s.planes)*BytesEach + s.extraBytes + s.edges.bytes
}

// all yields the tiles that exist, in the order of their memory.
func (s *store) all(yield func(*tile) bool) {
	for _, t := range s.byNumber {
		if t.around[kernel.Self] != nil && !yield(t) {
			return
		}
	}
}

// at returns the tile at a place, making it if need be.
func (s *store) at(p place) (*tile, error) {
	if s.byPlace == nil {
		sentinel, err := s.allocate()
		if err != nil {
			return nil, err
		}
		s.byPlace, s.last = map[place]*tile{}, sentinel
	}
	t := s.find(p, s.last)
	if t.number() == 0 {
		var err error
		t, err = s.add(p, s.last)
		if err != nil {
			return nil, err
		}
	}
	s.last = t
	return t, nil
}

// beside returns the i-th tile around one, making it if need be.
func (s *store) beside(t *tile, i int) (*tile, error) {
	if t.missing>>i&1 == 0 {
		return t.around[i], nil
	}
	return s.add(t.place.neighbor(i), t)
}

// add makes a tile and links it to its neighbors. near is a tile close by, whose
// links save look-ups in the map, or the sentinel.
func (s *store) add(p place, near *tile) (*tile, error) {
	t, err := s.allocate()
	if err != nil {
		return nil, err
	}
	t.place = p
	t.missing = 0
	if s.grid != nil && !s.grid.box.Contains(p.box().Grow(kernel.Halo)) {
		if err := s.addEdge(t); err != nil {
			s.unused = append(s.unused, t)
			return nil, err
		}
	}
	t.around[kernel.Self] = t
	s.byPlace[p] = t
	for i := range t.around {
		if i == kernel.Self {
			continue
		}
		other := s.find(p.neighbor(i), near)
		t.link(i, other)
		if other.number() != 0 {
			other.link(8-i, t)
		} else if t.onEdge() && s.grid.box.Intersect(p.neighbor(i).box()).Empty() {
			t.missing &^= 1 << i // no tile is ever made there
		}
	}
	return t, nil
}

// find returns the tile at a place, or the sentinel. It follows a link of near if it can.
func (s *store) find(p place, near *tile) *tile {
	x, y := uint64(p.x-near.place.x+1), uint64(p.y-near.place.y+1)
	if x < 3 && y < 3 && near.number() != 0 {
		return near.around[3*y+x]
	}
	return cmp.Or(s.byPlace[p], s.byNumber[0])
}

// link makes another tile the i-th neighbor of t. The link back has the index 8-i.
func (t *tile) link(i int, to *tile) {
	t.around[i] = to
	t.numbers[i] = to.number()
	t.missing &^= 1 << i
	if to.number() == 0 {
		t.missing |= 1 << i
	}
}

// allocate returns a numbered tile with empty cores.
func (s *store) allocate() (*tile, error) {
	if last := len(s.unused) - 1; last >= 0 {
		t := s.unused[last]
		s.unused = s.unused[:last]
		return t, nil
	}
	bytes := int64(s.planes) * BytesEach
	if err := s.memory.Reserve(bytes); err != nil {
		return nil, err
	}
	if len(s.fresh) < s.planes {
		n := min(max(len(s.byNumber)*s.planes, firstChunk), largestChunk)
		if n >= hugeFrom {
			n = max(n, hugeChunk)
		}
		chunk, err := offheap.New[tile](n, 0)
		if err != nil {
			s.memory.Release(bytes)
			return nil, err
		}
		s.chunks = append(s.chunks, chunk)
		s.fresh = chunk.Items
	}
	t := &s.fresh[0]
	t.numbers[kernel.Self] = uint32(len(s.byNumber))
	s.fresh = s.fresh[s.planes:]
	s.byNumber = append(s.byNumber, t)
	return t, nil
}

// isEmpty reports whether all the cores of a tile are empty.
func (s *store) isEmpty(t *tile) bool {
	for i := range s.planes {
		if *t.plane(i) != [2]kernel.Core{} {
			return false
		}
	}
	return true
}

// remove takes out a tile whose cores are empty.
func (s *store) remove(t *tile) {
	for i, other := range t.around {
		if i != kernel.Self && other.number() != 0 {
			other.link(8-i, s.byNumber[0])
		}
	}
	delete(s.byPlace, t.place)
	s.retire(t)
}

// retire keeps a tile with empty cores for later use.
func (s *store) retire(t *tile) {
	if t.onEdge() {
		s.edges.remove(t)
	}
	t.around[kernel.Self] = nil
	s.last = s.byNumber[0]
	s.unused = append(s.unused, t)
}

// clear removes every tile but keeps the memory.
func (s *store) clear() {
	clear(s.byPlace)
	for t := range s.all {
		for i := range s.planes {
			*t.plane(i) = [2]kernel.Core{}
		}
		s.retire(t)
	}
}

// free removes every tile and gives the memory back.
func (s *store) free() {
	for i := range s.chunks {
		s.chunks[i].Free()
	}
	s.memory.Release(s.Bytes())
	*s = store{memory: s.memory, planes: s.planes, grid: s.grid}
}
