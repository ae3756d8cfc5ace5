package render

import (
	"fmt"
	"image"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Sizes in pixels. The first two are the least at which a digit and a ring can be made out.
const (
	leastCountCell = 12
	leastRingCell  = 9
	// largestText bounds the memory that drawing a letter takes.
	largestText = 400
)

// marks says what a picture tells about each cell besides its state.
type marks struct {
	colors bool // a cell that is about to change has a color of its own
	rings  bool // or else a ring
	counts bool
}

// marksFor returns those of the marks asked for that a layout's cells are large enough to hold.
func (o Options) marksFor(l layout) marks {
	if l.view.Scale > 0 {
		return marks{}
	}
	rings := o.Changes && o.Theme == Print && l.dot >= leastRingCell
	return marks{colors: o.Changes && !rings, rings: rings, counts: o.Counts && l.dot >= leastCountCell}
}

func (m marks) changes() bool { return m.colors || m.rings }

// warnOfMissing tells Options.Warn about the marks that were asked for and are not among m.
func (o Options) warnOfMissing(m marks) {
	const advice = "take a larger size or cell, or a smaller window"
	if o.Warn != nil && o.Changes && !m.changes() {
		o.Warn("the changes are left out, since a pixel stands for several cells; " + advice)
	}
	if o.Warn != nil && o.Counts && !m.counts {
		o.Warn(fmt.Sprintf("the counts are left out, since they need cells of %d pixels; %s", leastCountCell, advice))
	}
}

// offGrid stands for the neighborhood of a place that is beyond the edge of a bounded grid.
const offGrid = -1

// neighborhoods finds the neighborhood of each cell in a layout's view. The cells outside
// the view or the window count as neighbors too, and so do those across a joined edge.
type neighborhoods struct {
	cells   pattern.Pattern
	rule    rule.Rule
	corner  [2]*big.Int     // the view's top-left cell
	around  dotRows         // the view, with one more cell on each side
	grid    image.Rectangle // the cells of the view that lie on the grid; it reaches beyond where there is no edge
	current []int
}

func (l layout) newNeighborhoods(p pattern.Pattern) *neighborhoods {
	v := l.view
	n := &neighborhoods{cells: p, rule: p.Rule(), corner: [2]*big.Int{v.X, v.Y}, current: make([]int, v.Width)}
	span := func(side int64, first *big.Int, cells int) (from, to int) {
		if side == 0 {
			return -1, cells + 1
		}
		inView := func(at int64) int {
			return int(min(max(geom.Float(geom.Sub(big.NewInt(at), first)), -1), float64(cells+1)))
		}
		return inView(-(side / 2)), inView(side - side/2)
	}
	n.grid.Min.X, n.grid.Max.X = span(n.rule.Grid().Width, v.X, v.Width)
	n.grid.Min.Y, n.grid.Max.Y = span(n.rule.Grid().Height, v.Y, v.Height)
	v.X, v.Y = geom.Sub(v.X, geom.Big(1)), geom.Sub(v.Y, geom.Big(1))
	v.Width, v.Height = v.Width+2, v.Height+2
	n.around = dotRows{cells: life.Pattern(p), view: v}
	return n
}

// row returns the neighborhoods of one row of cells, which are valid until the next call.
func (n *neighborhoods) row(y int) []int {
	clear(n.current)
	for dy := range 3 {
		dots := n.around.row(y + dy)
		for x := range n.current {
			n.current[x] = n.current[x]<<3 | int(dots[x]&4|dots[x+1]&2|dots[x+2]&1) // A live dot has every bit set.
		}
	}
	inner := n.grid.Inset(1)
	for x := range n.current {
		switch at := image.Pt(x, y); {
		case !at.In(n.grid):
			n.current[x] = offGrid
		case !at.In(inner):
			n.current[x] = n.cells.Neighborhood(geom.Add(n.corner[0], geom.Big(x)), geom.Add(n.corner[1], geom.Big(y)))
		}
	}
	return n.current
}

// changes reports whether the cell in the center of a neighborhood is about to be born or to die.
func (n *neighborhoods) changes(neighborhood int) bool {
	return neighborhood != offGrid && n.rule.Next(neighborhood) != (neighborhood&rule.Center != 0)
}

// color returns the color of the cell in the center of a neighborhood.
func (n *neighborhoods) color(neighborhood int, m marks) byte {
	alive := neighborhood != offGrid && neighborhood&rule.Center != 0
	return m.color(alive, n.changes(neighborhood))
}

func (m marks) color(alive, changes bool) byte {
	switch {
	case m.colors && changes && alive:
		return dyingColor
	case m.colors && changes:
		return bornColor
	case alive:
		return liveColor
	}
	return deadColor
}

// drawMarks draws the rings and the counts over the cells of p.
func (l layout) drawMarks(s surface, p pattern.Pattern) {
	if !l.marks.rings && !l.marks.counts {
		return
	}
	n := l.newNeighborhoods(p)
	counted := p.Rule().Neighbors()
	for y := 0; y < l.view.Height && s.err() == nil; y++ {
		for x, neighborhood := range n.row(y) {
			if neighborhood == offGrid {
				continue
			}
			cell := image.Rect(0, 0, l.dot, l.dot).Add(image.Pt(x, y).Mul(l.dot)).Add(l.corner)
			if l.grid {
				cell.Min = cell.Min.Add(image.Pt(1, 1))
			}
			background := n.color(neighborhood, l.marks)
			if l.marks.rings && n.changes(neighborhood) {
				s.ring(ringIn(cell, background))
			}
			if l.marks.counts {
				s.write(countIn(cell, background, bits.OnesCount(uint(neighborhood&counted))))
			}
		}
	}
}

// ringIn returns a ring that leaves room for a count within it.
func ringIn(cell image.Rectangle, background byte) ring {
	side := float64(cell.Dx())
	return ring{
		x: float64(cell.Min.X) + side/2, y: float64(cell.Min.Y) + side/2,
		radius: 0.37 * side, width: max(0.085*side, 1.25), on: background,
	}
}

// countIn returns a digit in the middle of a cell. Zeros are faint, so that the other counts stand out.
func countIn(cell image.Rectangle, background byte, count int) text {
	size := min(max(cell.Dx()*11/20, 10), largestText)
	middle := cell.Min.Add(cell.Max).Div(2)
	return text{
		words: strconv.Itoa(count), size: size, on: background, faint: count == 0 && background == deadColor,
		x: middle.X, baseline: cell.Min.Y + (cell.Dy()+digitHeight(size))/2, anchor: centered,
	}
}
