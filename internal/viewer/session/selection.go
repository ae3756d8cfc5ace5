package session

import (
	"errors"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// ErrNoSelection is returned by an edit that needs a selection when there is none.
var ErrNoSelection = errors.New("select some cells first: F4 and drag, or Ctrl+A")

// Selection is a rectangle of a player's pattern, with the edits that act on it.
// The zero Selection selects nothing. It is for one goroutine at a time.
type Selection struct {
	area     *life.Rect
	floating *floating
}

// floating is a floating selection, as in a paint program: a piece that has just
// been pasted, moved or turned, and is kept apart from the cells under it. The
// piece can move on without taking those cells along or erasing them, for as long
// as the player still shows the merged pattern.
type floating struct{ piece, under, merged life.Pattern }

// Area returns the selected rectangle, or nil.
func (s *Selection) Area() *life.Rect { return s.area }

// Floating reports whether the selection holds a piece that was pasted, moved or turned.
func (s *Selection) Floating() bool { return s.floating != nil }

// Select replaces the selection. nil, or a rectangle of no area, selects nothing.
func (s *Selection) Select(area *life.Rect) {
	if area != nil && (area.Width.Sign() <= 0 || area.Height.Sign() <= 0) {
		area = nil
	}
	*s = Selection{area: area}
}

// Cells returns the selected cells of p as a pattern of their own. With nothing
// selected it returns p.
func (s *Selection) Cells(p life.Pattern) life.Pattern {
	if s.area == nil {
		return p
	}
	piece, _ := s.split(p)
	return patterns.Detached(piece.WithRule(p.Rule()))
}

// Clear removes the selected cells.
func (s *Selection) Clear(player *Player) error {
	if s.area == nil {
		return ErrNoSelection
	}
	return player.Edit(func(p life.Pattern) life.Pattern {
		_, under := s.split(p)
		return under
	})
}

// Paste adds a piece to the pattern, centered on the cell (x, y), and selects it.
func (s *Selection) Paste(player *Player, piece life.Pattern, x, y *big.Int) error {
	if patterns.Empty(piece) {
		return errors.New("there is no live cell to paste")
	}
	piece = piece.Centered().MoveBig(x, y)
	return s.place(player, true, func(p life.Pattern) (floating, life.Rect) {
		return floating{piece: piece, under: p}, piece.Bounds()
	})
}

// Move moves the selection with its cells.
func (s *Selection) Move(player *Player, dx, dy *big.Int) error {
	if s.area == nil {
		return ErrNoSelection
	}
	return s.place(player, true, func(p life.Pattern) (floating, life.Rect) {
		piece, under := s.split(p)
		return floating{piece: piece.MoveBig(dx, dy), under: under}, moved(*s.area, dx, dy)
	})
}

// Symmetry turns or flips a pattern about the cell (0, 0). It is [TurnRight],
// [TurnLeft], [life.Pattern.FlipX] or [life.Pattern.FlipY].
type Symmetry func(life.Pattern) life.Pattern

// TurnRight is a quarter turn clockwise.
func TurnRight(p life.Pattern) life.Pattern { return p.Turn(1) }

// TurnLeft is a quarter turn counterclockwise.
func TurnLeft(p life.Pattern) life.Pattern { return p.Turn(-1) }

// Transform turns or flips the selection about its middle. With nothing selected
// it takes the whole pattern.
func (s *Selection) Transform(player *Player, symmetry Symmetry) error {
	return s.place(player, s.area != nil, func(p life.Pattern) (floating, life.Rect) {
		piece, under := s.split(p)
		from := p.Bounds()
		if s.area != nil {
			from = *s.area
		}
		// The symmetry works about the origin, so the result has to be moved back.
		to := symmetry(corners(from)).Bounds()
		dx := centering(from.X, from.Width, to.X, to.Width)
		dy := centering(from.Y, from.Height, to.Y, to.Height)
		return floating{piece: symmetry(piece).MoveBig(dx, dy), under: under}, moved(to, dx, dy)
	})
}

// centering returns the move, along one axis, that puts the middle of an interval
// on the middle of a goal. It rounds toward zero, so that an oblong that is
// turned again and again does not drift.
func centering(goalStart, goalLength, start, length *big.Int) *big.Int {
	margin := new(big.Int).Quo(geom.Sub(goalLength, length), big.NewInt(2))
	return geom.Sub(geom.Add(goalStart, margin), start)
}

// corners returns a pattern whose bounds are r: its top-left and bottom-right cells.
func corners(r life.Rect) life.Pattern {
	topLeft := OneCell(r.X, r.Y)
	return topLeft.Union(topLeft.MoveBig(r.Width, r.Height).Move(-1, -1))
}

// OneCell returns a pattern of the one live cell (x, y).
func OneCell(x, y *big.Int) life.Pattern {
	return life.FromCells(slices.Values([]life.Cell{{}})).MoveBig(x, y)
}

func moved(r life.Rect, dx, dy *big.Int) life.Rect {
	r.X, r.Y = geom.Add(r.X, dx), geom.Add(r.Y, dy)
	return r
}

// place pauses the player and merges a floating piece into its pattern. arrange
// is given the pattern shown, and returns the piece and the rectangle around it,
// which becomes the selection if thenSelect is set. The piece stops at the edge
// of a bounded grid.
func (s *Selection) place(player *Player, thenSelect bool, arrange func(life.Pattern) (floating, life.Rect)) error {
	var f floating
	var area life.Rect
	player.Pause()
	err := player.Edit(func(p life.Pattern) life.Pattern {
		f, area = arrange(p)
		dx, dy := moveOntoGrid(f.piece.WithRule(p.Rule()))
		f.piece = f.piece.MoveBig(dx, dy)
		area = moved(area, dx, dy)
		return f.under.Union(f.piece)
	})
	if err == nil && thenSelect {
		f.merged = player.State().Pattern
		*s = Selection{area: &area, floating: &f}
	}
	return err
}

// moveOntoGrid returns the shortest move that puts p on its bounded grid, if it fits there.
func moveOntoGrid(p life.Pattern) (dx, dy *big.Int) {
	along := func(start, end, gridStart, gridEnd *big.Int) *big.Int {
		switch {
		case start.Cmp(gridStart) < 0:
			return geom.Sub(gridStart, start)
		case end.Cmp(gridEnd) > 0:
			return geom.Sub(gridEnd, end)
		}
		return new(big.Int)
	}
	if _, bounded := patterns.Grid(p); !bounded || patterns.Empty(p) {
		return new(big.Int), new(big.Int)
	}
	box, grid := geom.Rect(p.Bounds()), geom.Rect(patterns.Extent(p))
	return along(box.X, box.Right(), grid.X, grid.Right()), along(box.Y, box.Bottom(), grid.Y, grid.Bottom())
}

// split returns the selected cells of p and the other cells. With nothing
// selected, the piece is all of p.
func (s *Selection) split(p life.Pattern) (piece, under life.Pattern) {
	switch {
	case s.area == nil:
		return p, p.Clip(life.Rect{})
	case s.floating != nil && patterns.Identical(s.floating.merged, p):
		return s.floating.piece, s.floating.under
	}
	piece = p.Clip(*s.area)
	return piece, p.Difference(piece)
}
