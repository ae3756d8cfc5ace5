package session

import (
	"errors"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

// These errors come from an edit that lacks cells to act on.
var (
	ErrNoSelection    = errors.New("select some cells first: F4 and drag, or Ctrl+A")
	ErrEmptySelection = errors.New("there is no live cell to copy")
)

// selection is a rectangle of the pattern shown. The zero selection selects nothing.
type selection struct {
	area     *life.Rect
	floating *floating
}

// floating is a floating selection, as in a paint program: a piece that has just
// been pasted, moved or turned, and is kept apart from the cells under it. The
// piece can move on without taking those cells along or erasing them, for as long
// as the player still shows the merged pattern.
type floating struct{ piece, under, merged life.Pattern }

// Selected returns the selected cells as a pattern of their own. With nothing
// selected it returns the whole pattern.
func (s *State) Selected() life.Pattern {
	if s.Selection == nil {
		return s.Pattern
	}
	return patterns.Detached(s.SelectedInPlace())
}

// SelectedInPlace is Selected without moving the cells to the origin.
func (s *State) SelectedInPlace() life.Pattern {
	piece, _ := s.selection.split(s.Pattern)
	return piece.WithRule(s.Pattern.Rule()).WithGeneration(s.Pattern.Generation())
}

// Select replaces the selection. nil, or a rectangle of no area, selects nothing.
func (p *Player) Select(area *life.Rect) {
	if area != nil && (area.Width.Sign() <= 0 || area.Height.Sign() <= 0) {
		area = nil
	}
	p.command(func() {
		if p.history.lastChange == nudging {
			p.history.endChange()
		}
		p.history.selection = selection{area: area}
	})
}

// Clear removes the selected cells.
func (p *Player) Clear() (err error) {
	p.command(func() {
		s := p.history.selection
		if s.area == nil {
			err = ErrNoSelection
			return
		}
		err = p.edit(single, func(shown life.Pattern) life.Pattern {
			_, under := s.split(shown)
			return under
		})
	})
	return err
}

// Paste adds a piece to the pattern, centered on the cell (x, y), and selects it. The piece loses the
// states that the pattern's rule lacks, but marks of a History rule make a two-state rule one too.
func (p *Player) Paste(piece life.Pattern, x, y *big.Int) error {
	return p.place(single, func(shown life.Pattern, s selection) (selection, error) {
		under := patterns.Adopt(shown, piece)
		piece = piece.WithRule(under.Rule()).Centered().MoveBig(x, y)
		if patterns.Empty(piece) {
			return s, errors.New("there is no live cell to paste")
		}
		return selection{new(piece.StateBounds()), &floating{piece: piece, under: under}}, nil
	})
}

// Move moves the selection with its cells.
func (p *Player) Move(dx, dy *big.Int) error { return p.move(single, dx, dy) }

// Nudge is Move for a key, which may be held. Undo takes back all the nudges in a row.
func (p *Player) Nudge(dx, dy *big.Int) error { return p.move(nudging, dx, dy) }

func (p *Player) move(kind change, dx, dy *big.Int) error {
	return p.place(kind, func(shown life.Pattern, s selection) (selection, error) {
		if s.area == nil {
			return s, ErrNoSelection
		}
		piece, under := s.split(shown)
		return selection{moved(s.area, dx, dy), &floating{piece: piece.MoveBig(dx, dy), under: under}}, nil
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
func (p *Player) Transform(symmetry Symmetry) error {
	return p.place(single, func(shown life.Pattern, s selection) (selection, error) {
		piece, under := s.split(shown)
		from := shown.StateBounds()
		if s.area != nil {
			from = *s.area
		}
		// The symmetry works about the origin, so the result has to be moved back.
		to := symmetry(corners(from)).Bounds()
		dx := centering(from.X, from.Width, to.X, to.Width)
		dy := centering(from.Y, from.Height, to.Y, to.Height)
		if s.area != nil {
			s.area = moved(&to, dx, dy)
		}
		return selection{s.area, &floating{piece: symmetry(piece).MoveBig(dx, dy), under: under}}, nil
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

func moved(r *life.Rect, dx, dy *big.Int) *life.Rect {
	return &life.Rect{X: geom.Add(r.X, dx), Y: geom.Add(r.Y, dy), Width: r.Width, Height: r.Height}
}

// place pauses the player and merges a floating piece into its pattern. arrange
// is given the pattern shown and its selection. It returns the piece, with the
// rectangle to select afterward, if any. The piece stops at the edge of a bounded grid.
func (p *Player) place(kind change, arrange func(life.Pattern, selection) (selection, error)) (err error) {
	p.command(func() {
		h := p.history
		var s selection
		s, err = arrange(h.shown, h.selection)
		if err != nil {
			return
		}
		p.halt()
		f := s.floating
		dx, dy := moveOntoGrid(f.piece)
		f.piece = f.piece.MoveBig(dx, dy)
		err = p.edit(kind, func(life.Pattern) life.Pattern { return patterns.Overlay(f.under, f.piece) })
		if err == nil && s.area != nil {
			f.merged = h.shown
			h.selection = selection{moved(s.area, dx, dy), f}
		}
	})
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
	box, grid := geom.Rect(p.StateBounds()), geom.Rect(patterns.Extent(p))
	return along(box.X, box.Right(), grid.X, grid.Right()), along(box.Y, box.Bottom(), grid.Y, grid.Bottom())
}

// split returns the selected cells of p and the other cells. With nothing
// selected, the piece is all of p.
func (s selection) split(p life.Pattern) (piece, under life.Pattern) {
	switch {
	case s.area == nil:
		return p, p.Clip(life.Rect{})
	case s.floating != nil && patterns.Identical(s.floating.merged, p):
		return s.floating.piece, s.floating.under
	}
	piece = p.Clip(*s.area)
	return piece, p.Difference(piece)
}
