package session

import (
	"errors"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// ErrNoSelection is an edit that needs a selection, made without one.
var ErrNoSelection = errors.New("select some cells first: F4 and drag, or Ctrl+A")

// Selection is a rectangle of a player's pattern, and the edits made through
// it. The zero Selection is none. It is for one goroutine at a time.
type Selection struct {
	area     *geom.Rect
	floating *floating
}

// floating is a piece that has just been pasted, moved or turned. Until the
// pattern changes in another way it can move on without taking along, or
// leaving out, the cells that it lies over.
type floating struct{ piece, under, together pattern.Pattern }

// Area returns the rectangle, or nil.
func (s *Selection) Area() *geom.Rect { return s.area }

// Floating reports whether it holds a piece that was pasted, moved or turned.
func (s *Selection) Floating() bool { return s.floating != nil }

// Select replaces the selection. nil, or a rectangle without cells, is none.
func (s *Selection) Select(area *geom.Rect) {
	if area != nil && (area.Width.Sign() <= 0 || area.Height.Sign() <= 0) {
		area = nil
	}
	*s = Selection{area: area}
}

// Cells returns the selected cells of p as a pattern of their own, or else all of p.
func (s *Selection) Cells(p pattern.Pattern) pattern.Pattern {
	if s.area == nil {
		return p
	}
	piece, _ := s.split(p)
	return pattern.Pattern{}.WithRule(p.Rule().OnPlane()).WithCells(piece).AtOrigin()
}

// Clear removes the selected cells.
func (s *Selection) Clear(player *Player) error {
	if s.area == nil {
		return ErrNoSelection
	}
	return player.Edit(func(p pattern.Pattern) (pattern.Pattern, error) {
		_, under := s.split(p)
		return under, nil
	})
}

// Paste lays a piece over the pattern, about a cell, and selects it.
func (s *Selection) Paste(player *Player, piece pattern.Pattern, x, y *big.Int) error {
	if piece.Empty() {
		return errors.New("there is no live cell to paste")
	}
	piece = Centered(piece, x, y)
	return s.lay(player, true, func(p pattern.Pattern) (floating, geom.Rect) {
		return floating{piece: piece, under: p}, piece.Bounds()
	})
}

// Move moves the selection with its cells.
func (s *Selection) Move(player *Player, dx, dy *big.Int) error {
	if s.area == nil {
		return ErrNoSelection
	}
	return s.lay(player, true, func(p pattern.Pattern) (floating, geom.Rect) {
		piece, under := s.split(p)
		area := *s.area
		area.X, area.Y = new(big.Int).Add(area.X, dx), new(big.Int).Add(area.Y, dy)
		return floating{piece: piece.Move(dx, dy), under: under}, area
	})
}

// Transform turns or flips the selection, or else the whole pattern, about its middle.
func (s *Selection) Transform(player *Player, symmetry pattern.Symmetry) error {
	return s.lay(player, s.area != nil, func(p pattern.Pattern) (floating, geom.Rect) {
		piece, under := s.split(p)
		from := p.Bounds()
		if s.area != nil {
			from = *s.area
		}
		to := from
		if symmetry&pattern.Transpose != 0 {
			// Rounding toward zero makes the next turn undo the shift.
			shift := new(big.Int).Sub(from.Width, from.Height)
			shift.Quo(shift, big.NewInt(2))
			to = geom.Rect{X: new(big.Int).Add(from.X, shift), Y: new(big.Int).Sub(from.Y, shift), Width: from.Height, Height: from.Width}
		}
		// Where the top-left cell goes.
		x, y := to.X, to.Y
		if symmetry&pattern.FlipX != 0 {
			x = new(big.Int).Sub(to.Right(), big.NewInt(1))
		}
		if symmetry&pattern.FlipY != 0 {
			y = new(big.Int).Sub(to.Bottom(), big.NewInt(1))
		}
		piece = piece.Move(new(big.Int).Neg(from.X), new(big.Int).Neg(from.Y)).Transform(symmetry).Move(x, y)
		return floating{piece: piece, under: under}, to
	})
}

// lay pauses and puts a floating piece on the pattern, selected if so asked.
// The piece stops at the edge of a bounded grid.
func (s *Selection) lay(player *Player, selected bool, arrange func(pattern.Pattern) (floating, geom.Rect)) error {
	var f floating
	var area geom.Rect
	player.Pause()
	err := player.Edit(func(p pattern.Pattern) (pattern.Pattern, error) {
		f, area = arrange(p)
		dx, dy := ontoGrid(f.piece.WithRule(p.Rule()))
		f.piece = f.piece.Move(dx, dy)
		area.X, area.Y = new(big.Int).Add(area.X, dx), new(big.Int).Add(area.Y, dy)
		return f.under.Combine(pattern.Union, f.piece), nil
	})
	if err == nil && selected {
		f.together = player.State().Pattern
		s.area, s.floating = &area, &f
	}
	return err
}

// ontoGrid returns the shortest move that lays p on its bounded grid, if it fits there.
func ontoGrid(p pattern.Pattern) (dx, dy *big.Int) {
	dx, dy = new(big.Int), new(big.Int)
	if p.Empty() || !p.Rule().Grid().Bounded() {
		return dx, dy
	}
	along := func(shift, start, end, gridStart, gridEnd *big.Int) {
		if start.Cmp(gridStart) < 0 {
			shift.Sub(gridStart, start)
		} else if end.Cmp(gridEnd) > 0 {
			shift.Sub(gridEnd, end)
		}
	}
	box, grid := p.Bounds(), p.GridRect()
	along(dx, box.X, box.Right(), grid.X, grid.Right())
	along(dy, box.Y, box.Bottom(), grid.Y, grid.Bottom())
	return dx, dy
}

// split returns the selected cells of p, or all if there is no selection, and the others.
func (s *Selection) split(p pattern.Pattern) (piece, under pattern.Pattern) {
	switch {
	case s.area == nil:
		return p, p.WithCells(pattern.Pattern{})
	case s.floating != nil && Identical(s.floating.together, p):
		return s.floating.piece, s.floating.under
	}
	piece = p.Clip(*s.area)
	return piece, p.Combine(pattern.Difference, piece)
}

// Centered returns p with the middle of its live cells on a cell.
func Centered(p pattern.Pattern, x, y *big.Int) pattern.Pattern {
	box := p.Bounds()
	shift := func(start, length, goal *big.Int) *big.Int {
		middle := new(big.Int).Rsh(length, 1)
		return middle.Sub(goal, middle.Add(middle, start))
	}
	return p.Move(shift(box.X, box.Width, x), shift(box.Y, box.Height, y))
}

// OnGrid returns p without the cells that lie off its bounded grid.
func OnGrid(p pattern.Pattern) pattern.Pattern {
	if !p.Rule().Grid().Bounded() {
		return p
	}
	return p.Clip(p.GridRect())
}
