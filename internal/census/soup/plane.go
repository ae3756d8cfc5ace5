package soup

import (
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

const (
	band       = kernel.Band
	stripWidth = kernel.StripWidth
	// stripsAcross is the number of bits in bandSet.strips. The plane is then 1,792
	// cells wide and 2,048 high.
	stripsAcross = 32

	rowMask = 1<<stripWidth - 1

	// safeGap is the number of dead cells across which two sets of cells cannot
	// affect each other in one generation, because no cell neighbors both.
	safeGap = 2
)

// plane is the board's cells, as strips side by side.
type plane [stripsAcross]kernel.Strip

// interior is where cells may live. The margin stays empty, so that any band range or
// column that holds a cell lies wholly on the plane.
var interior = geom.NewBox(0, 0, stripsAcross*stripWidth, kernel.StripBands*band).Grow(-2 * stripWidth)

// step sets a range of p's bands to what those of another plane become after so many
// generations. Its results are those of [kernel.Stepper.Bands].
func (p *plane) step(s *kernel.Stepper, from *plane, r bandRange, generations int) (west, all, east uint64) {
	return s.Bands(&p[r.strip], (*[3]kernel.Strip)(from[r.strip-1:]), r.top, r.bands, generations)
}

// rows returns the same row, from 0 to 3, of each band in a range.
func (p *plane) rows(r bandRange, row int) []uint64 { return p[r.strip][row][r.top:][:r.bands] }

func (p *plane) clear(r bandRange) {
	for row := range band {
		clear(p.rows(r, row))
	}
}

// column is a view of a plane, one strip wide, that can start at any x.
type column struct {
	west, east *kernel.Strip
	offset     uint // of the view within the west strip
}

func (p *plane) column(x int64) column {
	strips := (*[2]kernel.Strip)(p[uint(x)/stripWidth:])
	return column{&strips[0], &strips[1], uint(x) % stripWidth}
}

// row returns the view's row y, its first cell in bit 0.
func (c column) row(y int64) uint64 { return c.join(*c.west.Row(int(y)), *c.east.Row(int(y))) }

func (c column) join(west, east uint64) uint64 {
	return (west>>(c.offset&63) | east<<((stripWidth-c.offset)&63)) >> band & rowMask
}

// flip inverts the given cells of row y.
func (c column) flip(y int64, cells uint64) {
	*c.west.Row(int(y)) ^= cells << band << (c.offset & 63) & kernel.StripMask
	*c.east.Row(int(y)) ^= cells >> ((stripWidth - c.offset) & 63) << band
}

// empty reports whether nothing lives in b, when b is extended up and down to whole
// bands. For a box wider than a strip it reports false without looking.
func (p *plane) empty(b geom.Box) bool {
	b = b.Intersect(interior)
	if b.Empty() {
		return true
	}
	width, _ := b.Size()
	if width > stripWidth {
		return false
	}
	view := p.column(b.Min.X)
	var west, east uint64
	for i, end := bandsOf(b); i < end; i++ {
		west |= view.west[0][i] | view.west[1][i] | view.west[2][i] | view.west[3][i]
		east |= view.east[0][i] | view.east[1][i] | view.east[2][i] | view.east[3][i]
	}
	return view.join(west, east)&(1<<(width&63)-1) == 0
}
