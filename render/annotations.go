package render

import (
	"fmt"
	"image"
	"strconv"

	"github.com/boundless-life/life/internal/pattern"
)

// Sizes in pixels. The first two are the least at which a digit and a ring can be made out.
const (
	leastCountCell = 12
	leastRingCell  = 9
	// largestText bounds the memory that drawing a letter takes.
	largestText = 400
)

// annotations says what a picture tells about each cell besides its state.
type annotations struct {
	colors bool // a cell that is about to change has a color of its own
	rings  bool // or else a ring
	counts bool
}

// annotationsFor returns those of the annotations asked for that a layout's cells are large enough to hold.
func (o Options) annotationsFor(l layout) annotations {
	if l.view.Scale > 0 {
		return annotations{}
	}
	rings := o.Changes && o.Theme == Print && l.dot >= leastRingCell
	return annotations{colors: o.Changes && !rings, rings: rings, counts: o.Counts && l.dot >= leastCountCell}
}

func (m annotations) changes() bool { return m.colors || m.rings }

// warnOfMissing tells Options.Warn about the annotations that were asked for and are not among m.
func (o Options) warnOfMissing(m annotations) {
	const advice = "take a larger size or cell, or a smaller window"
	if o.Warn != nil && o.Changes && !m.changes() {
		o.Warn("the changes are left out, since a pixel stands for several cells; " + advice)
	}
	if o.Warn != nil && o.Counts && !m.counts {
		o.Warn(fmt.Sprintf("the counts are left out, since they need cells of %d pixels; %s", leastCountCell, advice))
	}
}

func (m annotations) color(alive, changes bool) byte {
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

// drawAnnotations draws the rings and the counts over the cells of p.
func (l layout) drawAnnotations(s surface, p pattern.Pattern) {
	if !l.annotations.rings && !l.annotations.counts {
		return
	}
	n := l.newNeighborhoods(p)
	for y := 0; y < l.view.Height && s.err() == nil; y++ {
		for x, c := range n.row(y) {
			if !c.followsTable {
				continue
			}
			cell := image.Rect(0, 0, l.dot, l.dot).Add(image.Pt(x, y).Mul(l.dot)).Add(l.corner)
			if l.grid {
				cell.Min = cell.Min.Add(image.Pt(1, 1))
			}
			// A cell with a mark has no inks of its own, and takes those of a plain one.
			background := l.annotations.color(c.alive, c.changes)
			if l.annotations.rings && c.changes {
				s.ring(ringIn(cell, background))
			}
			if l.annotations.counts {
				s.write(countIn(cell, background, c.neighbors))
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
