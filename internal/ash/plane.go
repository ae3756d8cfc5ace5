package ash

import (
	"iter"
	"math/bits"

	"github.com/boundless-life/life/internal/kernel"
)

const (
	tileSize    = kernel.CoreSize
	tilesAcross = 32
	side        = tilesAcross * tileSize

	wordMask = 1<<tileSize - 1
)

// plane is side×side cells, as upright strips of tiles. A strip's rows have a
// core's layout; the padding keeps strips from sharing cache sets.
type plane [tilesAcross][side + 8]uint64

// tile names a tile by its column and row.
type tile struct{ x, y int }

// onRim reports whether t lacks some of its neighbours.
func (t tile) onRim() bool { return uint(t.x-1) >= tilesAcross-2 || uint(t.y-1) >= tilesAcross-2 }

func (p *plane) core(t tile) *kernel.Core { return (*kernel.Core)(p[t.x][t.y*tileSize:]) }

// around returns the cores of t and its neighbours, in reading order.
func (p *plane) around(t tile, cores *[9]*kernel.Core) {
	for x := range 3 {
		rows := (*[3 * tileSize]uint64)(p[t.x-1+x][(t.y-1)*tileSize:])
		cores[x], cores[3+x], cores[6+x] = (*kernel.Core)(rows[:]), (*kernel.Core)(rows[tileSize:]), (*kernel.Core)(rows[2*tileSize:])
	}
}

// column is a view of a plane, one tile wide, that can start at any x.
type column struct {
	west, east *[side + 8]uint64
	offset     uint // of the view within the west strip
}

func (p *plane) column(x int) column {
	return column{&p[x/tileSize], &p[x/tileSize+1], uint(x % tileSize)}
}

// row returns the view's row y, its first cell in bit 0.
func (c column) row(y int) uint64 {
	return (c.west[y]>>((kernel.Halo+c.offset)&63) | c.east[y]<<((tileSize-c.offset)&63)>>kernel.Halo) & wordMask
}

// flip inverts the given cells of row y.
func (c column) flip(y int, cells uint64) {
	c.west[y] ^= cells << ((kernel.Halo + c.offset) & 63) & kernel.CoreMask
	c.east[y] ^= cells >> ((tileSize - c.offset) & 63) << kernel.Halo
}

// empty reports whether nothing lives in b, which is at most a tile wide.
func (p *plane) empty(b box) bool {
	if b = b.intersect(interior); b.empty() {
		return true
	}
	view, cells := p.column(b.left), uint64(0)
	for y := b.top; y < b.bottom; y++ {
		cells |= view.row(y)
	}
	return cells&(1<<(b.right-b.left)-1) == 0
}

// box is a rectangle of cells, without its right and bottom edges.
type box struct{ left, top, right, bottom int }

// interior is where cells may live: the rim stays empty.
var interior = box{tileSize, tileSize, side - tileSize, side - tileSize}

func (b box) empty() bool { return b.left >= b.right || b.top >= b.bottom }

func (b box) moved(dx, dy int) box { return box{b.left + dx, b.top + dy, b.right + dx, b.bottom + dy} }

func (b box) grown(by int) box { return box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

func (b box) intersect(c box) box {
	return box{max(b.left, c.left), max(b.top, c.top), min(b.right, c.right), min(b.bottom, c.bottom)}
}

// gap returns how many dead cells lie between two boxes, along the axis that
// has more. It is negative if they overlap.
func (b box) gap(c box) int {
	return max(c.left-b.right, b.left-c.right, c.top-b.bottom, b.top-c.bottom)
}

// tileSet is a set of tiles.
type tileSet struct {
	used uint32              // a bit for each row that holds a tile
	rows [tilesAcross]uint32 // a bit for each column
}

func (s *tileSet) put(t tile) {
	y := uint(t.y) % tilesAcross
	s.used |= 1 << y
	s.rows[y] |= 1 << (uint(t.x) % tilesAcross)
}

// add adds some of the tiles around t, which must not be on the rim.
func (s *tileSet) add(t tile, which kernel.Neighbors) {
	above, beside, below := uint32(which&7), uint32(which>>3&7), uint32(which>>6)
	rows, x := (*[3]uint32)(s.rows[t.y-1:]), uint(t.x-1)%tilesAcross
	rows[0] |= above << x
	rows[1] |= beside << x
	rows[2] |= below << x
	s.used |= ((above+7)>>3 | (beside+7)>>3<<1 | (below+7)>>3<<2) << (uint(t.y-1) % tilesAcross)
}

func (s *tileSet) count() (n int) {
	for _, row := range s.rows {
		n += bits.OnesCount32(row)
	}
	return n
}

// all yields the tiles in reading order.
func (s *tileSet) all() iter.Seq[tile] {
	return func(yield func(tile) bool) {
		for used := s.used; used != 0; used &= used - 1 {
			y := bits.TrailingZeros32(used)
			for row := s.rows[y]; row != 0; row &= row - 1 {
				if !yield(tile{bits.TrailingZeros32(row), y}) {
					return
				}
			}
		}
	}
}
