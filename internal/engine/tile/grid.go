package tile

import (
	"math/bits"
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// grid is a bounded grid. It plans the windows of the tiles on its edges.
type grid struct {
	rule.Grid
	box geom.Box
	// symmetric tells that the rule is the same in every copy of the grid, however that is turned.
	symmetric bool
}

// newGrid returns the grid of a rule, or nil for the plane.
func newGrid(r rule.Rule) *grid {
	if !r.Grid().Bounded() {
		return nil
	}
	g := &grid{Grid: r.Grid(), box: GridBox(r.Grid()), symmetric: true}
	// Every copy is reached by crossing the top and the left edge, forward or backward.
	for _, beyond := range [2]geom.Cell{{X: 0, Y: -1}, {X: -1, Y: 0}} {
		_, s := g.join(g.box.Min.Add(beyond))
		g.symmetric = g.symmetric && (s == 0 || s.Preserves(r))
	}
	return g
}

// GridBox returns the cells of a bounded grid. Along an axis without an end, the box
// reaches further than any run can.
func GridBox(g rule.Grid) geom.Box {
	span := func(side int64) (first, last int64) {
		if side == 0 {
			return -1 << (maxSpread + 1), 1 << (maxSpread + 1)
		}
		return -(side / 2), side - side/2 - 1
	}
	var box geom.Box
	box.Min.X, box.Max.X = span(g.Width)
	box.Min.Y, box.Max.Y = span(g.Height)
	return box
}

// join returns the cell of the grid that c stands for, and the symmetry that takes
// the surroundings of c to those of that cell. Beyond a wall, both are zero.
func (g *grid) join(c geom.Cell) (joined geom.Cell, s pattern.Symmetry) {
	var o rule.Orientation
	joined.X, joined.Y, o, _ = g.JoinOriented(c.X, c.Y)
	if o.Transpose {
		s |= pattern.Transpose
	}
	if o.FlipX {
		s |= pattern.FlipX
	}
	if o.FlipY {
		s |= pattern.FlipY
	}
	return joined, s
}

// plan sets e to the window of the tile at p. It reuses the memory of e.
func (g *grid) plan(e *edge, p place) {
	window := p.box().Grow(kernel.Halo)
	own := p.box().Intersect(g.box)
	needed := own.Grow(kernel.Halo)
	*e = edge{layers: e.layers[:0], pieces: e.pieces[:0], across: e.across[:0], uniform: g.symmetric}
	if g.Walled() {
		// The kernel takes all beyond a window to be dead. So a window that is moved
		// until its side lies on the wall needs nothing more to enforce that wall.
		move := geom.Cell{
			X: max(g.box.Min.X-window.Min.X, min(0, g.box.Max.X-window.Max.X)),
			Y: max(g.box.Min.Y-window.Min.Y, min(0, g.box.Max.Y-window.Max.Y)),
		}
		window = window.Move(move)
		needed = needed.Intersect(g.box)
		e.uniform = g.box.Contains(window)
	}
	e.inWindow = areaOf(own, window.Min)
	e.inCore = areaOf(own, p.corner().Sub(geom.Cell{X: kernel.Halo}))

	var left kernel.Window // the needed cells that no piece has yet
	areaOf(needed, window.Min).flip(&left)
	for y := range left {
		for left[y] != 0 {
			first := window.Min.Add(geom.Cell{X: int64(bits.TrailingZeros64(left[y])), Y: int64(y)})
			g.addPiece(e, first, needed, window.Min).flip(&left)
		}
	}
}

// addPiece adds the piece that has the cell c, and returns where it lies in the window.
// corner is the window's top-left cell.
func (g *grid) addPiece(e *edge, c geom.Cell, needed geom.Box, corner geom.Cell) area {
	joined, s := g.join(c)
	from := placeOf(joined)
	// The source is the part of a tile that is on the grid, and that the window needs.
	source := turnBox(needed.Move(c.Mul(-1)), s).Move(joined).Intersect(from.box()).Intersect(g.box)
	here := turnBox(source.Move(joined.Mul(-1)), s.Inverse()).Move(c)
	turnedWindow := turnBox(geom.NewBox(corner.X-c.X, corner.Y-c.Y, kernel.WindowSize, kernel.WindowSize), s).Move(joined)

	i := slices.IndexFunc(e.layers, func(l layer) bool { return l.symmetry == s })
	if i < 0 {
		i = len(e.layers)
		e.layers = append(e.layers, layer{symmetry: s})
	}
	placed := areaOf(here, corner)
	placed.flip(&e.layers[i].mask)
	e.pieces = append(e.pieces, piece{
		from:     from,
		symmetry: s,
		inCore:   areaOf(source, from.corner().Sub(geom.Cell{X: kernel.Halo})),
		inLayer:  areaOf(source, turnedWindow.Min),
	})
	if joined != c && !slices.Contains(e.across, from) {
		e.across = append(e.across, from)
	}
	return placed
}

// turnBox returns the image of a box under a symmetry.
func turnBox(b geom.Box, s pattern.Symmetry) geom.Box {
	b.Min.X, b.Min.Y = s.Apply(b.Min.X, b.Min.Y)
	b.Max.X, b.Max.Y = s.Apply(b.Max.X, b.Max.Y)
	return b.Min.Box().Union(b.Max.Box())
}
