// Package raster draws any rectangle of any pattern, at any zoom, as a byte for each
// pixel. Pictures, the terminal and the browser all draw through it.
//
// It walks the pattern's tree no deeper than the nodes that are one pixel wide, and
// takes their shade from their population. So its time is in proportion to the pixels,
// not the cells. Since a node's side is a power of two, so is the zoom.
//
// Zoomed out, a node cannot be split between pixels. It is drawn in the pixel that
// holds its center, so a tree that does not lie on the view's grid appears up to half
// a pixel from its place. [Fit] chooses a view that is exact, and [View.Align] makes
// any view exact at the price of rebuilding the tree.
//
// If the rule has more than two states, a pixel has a state besides its shade, and
// [Colors] gives the state a color. Each plane of the pattern is walked by itself, so
// drawing never builds a tree.
package raster

import (
	"math/big"
	"math/bits"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// The shades of a pixel. Zoomed out, a pixel with any live cell is at least Faint,
// which is chosen so that a lone glider stays visible. The shade rises toward Full
// with the logarithm of the pixel's population.
const (
	Empty = 0
	Faint = 96
	Full  = 255
)

// View is a rectangle of pixels and its place on the plane.
type View struct {
	X, Y          *big.Int // the top-left cell
	Width, Height int      // in pixels
	// A pixel is 2^Scale cells wide: at 3 it covers 8×8 cells, and at -3 a cell
	// covers 8×8 pixels.
	Scale int
}

// Fit returns the closest view, at Scale 0 or more, that shows all of p in at
// most width×height pixels. It is no larger than the cells need.
func Fit(p life.Pattern, width, height int) View {
	_, x, y := pattern.Pattern(p).Tree()
	return FitRect(p.StateBounds(), x, y, width, height)
}

// FitRect is [Fit] for a rectangle, on a grid of pixels that has a corner at
// the cell (gridX, gridY).
func FitRect(r life.Rect, gridX, gridY *big.Int, width, height int) View {
	box := geom.Rect(r)
	width, height = max(width, 1), max(height, 1)
	// A rectangle that straddles the grid's corner takes two pixels at any scale. If
	// there is room for only one, the grid is moved.
	if width == 1 && box.X.Cmp(gridX) < 0 {
		gridX = box.X
	}
	if height == 1 && box.Y.Cmp(gridY) < 0 {
		gridY = box.Y
	}
	scale := max(0, box.Width.BitLen()-bits.Len(uint(width))-1, box.Height.BitLen()-bits.Len(uint(height))-1)
	for ; ; scale++ {
		x, columns := span(box.X, box.Right(), gridX, scale)
		y, rows := span(box.Y, box.Bottom(), gridY, scale)
		if columns <= int64(width) && rows <= int64(height) {
			return View{x, y, int(columns), int(rows), scale}
		}
	}
}

// span returns the first cell and the number of the pixels that cover the cells
// from start up to end, when one pixel begins at origin.
func span(start, end, origin *big.Int, scale int) (*big.Int, int64) {
	first := new(big.Int).Sub(start, origin)
	first.Rsh(first, uint(scale)).Lsh(first, uint(scale)).Add(first, origin)
	last := new(big.Int).Sub(end, first)
	last.Sub(last, big.NewInt(1)).Rsh(last, uint(scale))
	return first, last.Int64() + 1
}

// Align returns a pattern that has p's cells within the view, in trees that lie on
// the view's grid. If p's trees do not already, Align takes time in proportion to the
// nodes in view.
func (v View) Align(p life.Pattern) life.Pattern {
	tree := pattern.Pattern(p)
	planes := make([]pattern.Pattern, tree.Planes())
	for i := range planes {
		planes[i] = v.alignPlane(tree.Plane(i))
	}
	return life.Pattern(tree.WithPlanes(planes...))
}

func (v View) alignPlane(plane pattern.Pattern) pattern.Pattern {
	root, x, y := plane.Tree()
	onGrid := func(tree, view *big.Int) bool {
		offset := new(big.Int).Sub(tree, view)
		return offset.Sign() == 0 || int(offset.TrailingZeroBits()) >= v.Scale
	}
	if root == nil || onGrid(x, v.X) && onGrid(y, v.Y) {
		return plane
	}
	level := max(pattern.LeafLevel, v.Scale+bits.Len(uint(max(v.Width, v.Height))))
	return pattern.New(plane.Square(v.X, v.Y, level), v.X, v.Y)
}

// Frame is a drawn view. The zero Frame is ready to draw in, and drawing again
// reuses its memory.
type Frame struct {
	View
	Pix []byte // the shades of the live cells, row by row from the top
	// States has the state of each pixel, and is empty if the rule has only two. Zoomed out,
	// a pixel with any live cell has state 1. Of the other cells only the highest bit of their marks
	// is kept, so a wall appears as a marked cell, and a dying cell as up to twice as young.
	States []byte
}

// At returns the shade of a pixel, which is Empty outside the frame.
func (f *Frame) At(x, y int) byte {
	if x < 0 || y < 0 || x >= f.Width || y >= f.Height {
		return Empty
	}
	return f.Pix[y*f.Width+x]
}

// StateAt returns the state of a pixel, which is 0 outside the frame.
func (f *Frame) StateAt(x, y int) byte {
	switch {
	case x < 0 || y < 0 || x >= f.Width || y >= f.Height:
		return 0
	case len(f.States) == 0:
		return min(f.At(x, y), 1)
	}
	return f.States[y*f.Width+x]
}

// Draw replaces the frame with a view of p.
func (f *Frame) Draw(p life.Pattern, v View) {
	v.Width, v.Height = max(v.Width, 0), max(v.Height, 0)
	f.View = v
	f.Pix = cleared(f.Pix, v.Width*v.Height)
	f.States = f.States[:0]
	if len(f.Pix) == 0 {
		return
	}
	zoom := max(-v.Scale, 0)
	small := View{v.X, v.Y, (v.Width-1)>>zoom + 1, (v.Height-1)>>zoom + 1, max(v.Scale, 0)}
	paint(f.Pix, pattern.Pattern(p), small, 0)
	if p.Rule().States() > 2 {
		f.States = cleared(f.States, len(f.Pix))
		paintStates(f.States[:small.Width*small.Height], f.Pix, pattern.Pattern(p), small)
		f.magnify(f.States, small.Width, zoom)
	}
	f.magnify(f.Pix, small.Width, zoom)
}

// cleared returns so many zeros, in the memory of pix if they fit there.
func cleared(pix []byte, size int) []byte {
	if size > cap(pix) {
		return make([]byte, size)
	}
	clear(pix[:size])
	return pix[:size]
}

// magnify enlarges the small picture at the start of pix to the whole frame, in place.
// It works from the end, so it overwrites nothing that it has yet to read.
func (f *Frame) magnify(pix []byte, smallWidth, zoom int) {
	if zoom == 0 {
		return
	}
	for y := f.Height - 1; y >= 0; y-- {
		row := pix[y*f.Width:][:f.Width]
		if y+1 < f.Height && y>>zoom == (y+1)>>zoom {
			copy(row, pix[(y+1)*f.Width:])
			continue
		}
		small := pix[y>>zoom*smallWidth:]
		for x := f.Width - 1; x >= 0; x-- {
			row[x] = small[x>>zoom]
		}
	}
}
