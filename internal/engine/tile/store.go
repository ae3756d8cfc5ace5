package tile

import (
	"cmp"
	"unsafe"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/engine/offheap"
)

// place is a tile's column and row.
type place struct{ x, y int64 }

func (p place) neighbor(i int) place { return place{p.x + int64(i%3-1), p.y + int64(i/3-1)} }

// tile is a whole number of cache lines, so that the cores stay aligned.
type tile struct {
	cores   [2]kernel.Core
	around  [9]*tile // in reading order, itself in the middle; nil there if unused
	place   place
	numbers [9]uint32        // of those around
	missing kernel.Neighbors // which of those are the void
}

func (t *tile) number() uint32 { return t.numbers[kernel.Self] }

const (
	// BytesEach is what a tile costs, with its share of the map and the lists.
	BytesEach = int64(unsafe.Sizeof(tile{})) + 96

	// The first chunk is just past Go's size classes, whose headers would spoil
	// the alignment. The largest wastes little of its last huge page.
	firstChunk, largestChunk = 40, 4672
)

// store makes, links and finds tiles.
type store struct {
	memory     *budget.Budget
	extraBytes int64 // bytes that the engine holds for other things
	chunks     []offheap.Block[tile]
	fresh      []tile  // the part of the last chunk never used
	byNumber   []*tile // the void first
	byPlace    map[place]*tile
	unused     []*tile
}

// Tiles returns how many tiles exist.
func (s *store) Tiles() int { return len(s.byPlace) }

// Bytes returns the memory that the engine holds.
func (s *store) Bytes() int64 { return int64(len(s.byNumber))*BytesEach + s.extraBytes }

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
	if t := s.byPlace[p]; t != nil {
		return t, nil
	}
	if s.byPlace == nil {
		if _, err := s.allocate(); err != nil { // the void
			return nil, err
		}
		s.byPlace = map[place]*tile{}
	}
	return s.add(p, s.byNumber[0])
}

// beside returns the i-th tile around one, making it if need be.
func (s *store) beside(t *tile, i int) (*tile, error) {
	if t.missing>>i&1 == 0 {
		return t.around[i], nil
	}
	return s.add(t.place.neighbor(i), t)
}

// add makes a tile. The links of a near one, which may be the void, save look-ups.
func (s *store) add(p place, near *tile) (*tile, error) {
	t, err := s.allocate()
	if err != nil {
		return nil, err
	}
	t.place, t.around[kernel.Self] = p, t
	s.byPlace[p] = t
	for i := range t.around {
		if i == kernel.Self {
			continue
		}
		other := s.find(p.neighbor(i), near)
		if t.link(i, other); other.number() != 0 {
			other.link(8-i, t)
		}
	}
	return t, nil
}

// find returns the tile at a place, or the void.
func (s *store) find(p place, near *tile) *tile {
	if x, y := uint64(p.x-near.place.x+1), uint64(p.y-near.place.y+1); x < 3 && y < 3 && near.number() != 0 {
		return near.around[3*y+x]
	}
	return cmp.Or(s.byPlace[p], s.byNumber[0])
}

func (t *tile) link(i int, to *tile) {
	t.around[i], t.numbers[i] = to, to.number()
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
	if err := s.memory.Reserve(BytesEach); err != nil {
		return nil, err
	}
	if len(s.fresh) == 0 {
		n := min(max(len(s.byNumber), firstChunk), largestChunk)
		if n >= largestChunk/10 { // one huge page now costs less than the small ones to come
			n = max(n, largestChunk/2+5)
		}
		chunk, err := offheap.New[tile](n, true)
		if err != nil {
			s.memory.Release(BytesEach)
			return nil, err
		}
		s.chunks, s.fresh = append(s.chunks, chunk), chunk.Items
	}
	t := &s.fresh[0]
	t.numbers[kernel.Self] = uint32(len(s.byNumber))
	s.fresh, s.byNumber = s.fresh[1:], append(s.byNumber, t)
	return t, nil
}

// remove takes out a tile whose cores are empty.
func (s *store) remove(t *tile) {
	for i, other := range t.around {
		if i != kernel.Self && other.number() != 0 {
			other.link(8-i, s.byNumber[0])
		}
	}
	t.around[kernel.Self] = nil
	delete(s.byPlace, t.place)
	s.unused = append(s.unused, t)
}

// clear removes every tile but keeps the memory.
func (s *store) clear() {
	clear(s.byPlace)
	for t := range s.all {
		t.cores, t.around[kernel.Self] = [2]kernel.Core{}, nil
		s.unused = append(s.unused, t)
	}
}

func (s *store) free() {
	for i := range s.chunks {
		s.chunks[i].Free()
	}
	s.memory.Release(s.Bytes())
	*s = store{memory: s.memory}
}
