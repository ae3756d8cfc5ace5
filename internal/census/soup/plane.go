package soup

import "github.com/boundless-life/life/internal/engine/kernel"

const (
	band         = kernel.Band
	stripWidth   = kernel.StripWidth
	stripsAcross = 32

	rowMask = 1<<stripWidth - 1
)

// plane is the board's cells, as strips side by side.
type plane [stripsAcross]kernel.Strip

// interior is where cells may live. The rim stays empty, so that every window
// and column that has a cell is wholly on the plane.
var interior = box{0, 0, stripsAcross * stripWidth, kernel.StripBands * band}.grown(-2 * stripWidth)

// step sets a window of p to that of another plane, so many generations later.
func (p *plane) step(s *kernel.Stepper, from *plane, w window, generations int) (west, all, east uint64) {
	return s.Bands(&p[w.strip], (*[3]kernel.Strip)(from[w.strip-1:]), w.top, w.bands, generations)
}

// rows returns one row of each band of a window.
func (p *plane) rows(w window, row int) []uint64 { return p[w.strip][row][w.top:][:w.bands] }

func (p *plane) clear(w window) {
	for row := range band {
		clear(p.rows(w, row))
	}
}

// column is a view of a plane, one strip wide, that can start at any x.
type column struct {
	west, east *kernel.Strip
	offset     uint // of the view within the west strip
}

func (p *plane) column(x int) column {
	strips := (*[2]kernel.Strip)(p[uint(x)/stripWidth:])
	return column{&strips[0], &strips[1], uint(x) % stripWidth}
}

// row returns the view's row y, its first cell in bit 0.
func (c column) row(y int) uint64 { return c.join(*c.west.Row(y), *c.east.Row(y)) }

func (c column) join(west, east uint64) uint64 {
	return (west>>(c.offset&63) | east<<((stripWidth-c.offset)&63)) >> band & rowMask
}

// flip inverts the given cells of row y.
func (c column) flip(y int, cells uint64) {
	*c.west.Row(y) ^= cells << band << (c.offset & 63) & kernel.StripMask
	*c.east.Row(y) ^= cells >> ((stripWidth - c.offset) & 63) << band
}

// empty reports whether nothing lives in b, nor in the rest of the bands that
// it touches. It does not look at a box that is wider than a strip.
func (p *plane) empty(b box) bool {
	if b = b.intersect(interior); b.empty() {
		return true
	}
	if b.right-b.left > stripWidth {
		return false
	}
	view := p.column(b.left)
	var west, east uint64
	for i, end := b.bands(); i < end; i++ {
		west |= view.west[0][i] | view.west[1][i] | view.west[2][i] | view.west[3][i]
		east |= view.east[0][i] | view.east[1][i] | view.east[2][i] | view.east[3][i]
	}
	return view.join(west, east)&(1<<((b.right-b.left)&63)-1) == 0
}
