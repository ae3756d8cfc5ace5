package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
	"github.com/boundless-life/life/internal/viewer"
)

const (
	maxFill     = 1 << 24
	fillDensity = 0.375 // about where soups of B3/S23 live longest
)

var errNoSelection = errors.New("select some cells first: F4 and drag, or Ctrl+A")

// floating is a piece that has just been pasted, moved or turned. Until the
// pattern changes in another way it can move on without taking along, or
// leaving out, the cells that it lies over.
type floating struct {
	piece, under pattern.Pattern
	together     pattern.Pattern
}

func (s *session) selectArea(area *pattern.Rect) {
	if area != nil && (area.Width.Sign() <= 0 || area.Height.Sign() <= 0) {
		area = nil
	}
	s.selection, s.floating = area, nil
}

func (s *session) edit(change func(pattern.Pattern) (pattern.Pattern, error)) error {
	err := s.player.Edit(change)
	s.welcome = s.welcome && err != nil
	return err
}

// setRule centres the cells on a bounded grid if they do not lie on it already.
func (s *session) setRule(text string) error {
	r, err := rule.Parse(text)
	if err != nil {
		return err
	}
	newGrid := r.Grid().Bounded() && r.Grid() != s.player.State().Pattern.Rule().Grid()
	err = s.edit(func(p pattern.Pattern) (pattern.Pattern, error) {
		if p = p.WithRule(r); p.CheckGrid() != nil {
			p = centered(p, new(big.Int), new(big.Int))
		}
		return p, nil
	})
	s.unfitted = s.unfitted || newGrid && err == nil
	return err
}

func (s *session) stroke(op pattern.Op, c command) error {
	var canvas pattern.Canvas
	for _, offset := range c.Offsets {
		canvas.Set(int64(offset[0]), int64(offset[1]))
	}
	cells := canvas.Pattern().Move(c.X.value(), c.Y.value())
	return s.edit(func(p pattern.Pattern) (pattern.Pattern, error) { return onGrid(p.Combine(op, cells)), nil })
}

func (s *session) clear() error {
	if s.selection == nil {
		return errNoSelection
	}
	return s.edit(func(p pattern.Pattern) (pattern.Pattern, error) {
		_, under := s.split(p)
		return under, nil
	})
}

// fill replaces the selection with a soup. With none it takes a square in the middle of the screen.
func (s *session) fill() error {
	area := s.selection
	if area == nil {
		width, height := s.camera.Size()
		x, y, reach := float64(width)/2, float64(height)/2, float64(min(width, height))/4
		left, top := s.camera.CellAt(x-reach, y-reach)
		right, _ := s.camera.CellAt(x+reach, y)
		side := right.Sub(right, left)
		area = &pattern.Rect{X: left, Y: top, Width: side, Height: side}
	}
	if cells := new(big.Int).Mul(area.Width, area.Height); cells.Cmp(big.NewInt(maxFill)) > 0 {
		return fmt.Errorf("%w to fill: %s cells, where the limit is %s; select fewer",
			pattern.ErrTooLarge, count.Short(cells), count.FormatInt(maxFill))
	}
	soup, err := life.RandomSoup(rand.Text(), area.Width.Int64(), area.Height.Int64(), fillDensity)
	if err != nil {
		return err
	}
	return s.edit(func(p pattern.Pattern) (pattern.Pattern, error) {
		p = p.Combine(pattern.Difference, p.Clip(*area))
		return onGrid(p.Combine(pattern.Union, pattern.Pattern(soup).Move(area.X, area.Y))), nil
	})
}

// paste lays a piece over the pattern, about a cell, and selects it. If there is
// nothing of the user's to lay it over, it opens the piece, and reports that.
func (s *session) paste(piece pattern.Pattern, x, y *big.Int) (opened bool, err error) {
	shown := s.player.State().Pattern
	if blank := shown.Empty() && shown.Rule() == (rule.Rule{}); s.selection == nil && (s.welcome || blank) {
		return true, s.open(piece)
	}
	if piece.Empty() {
		return false, errors.New("the pasted pattern has no live cell")
	}
	piece = centered(piece, x, y)
	return false, s.lay(true, func(p pattern.Pattern) (floating, pattern.Rect) {
		return floating{piece: piece, under: p}, piece.Bounds()
	})
}

func (s *session) move(dx, dy *big.Int) error {
	if s.selection == nil {
		return errNoSelection
	}
	return s.lay(true, func(p pattern.Pattern) (floating, pattern.Rect) {
		piece, under := s.split(p)
		area := *s.selection
		area.X, area.Y = new(big.Int).Add(area.X, dx), new(big.Int).Add(area.Y, dy)
		return floating{piece: piece.Move(dx, dy), under: under}, area
	})
}

// transform turns or flips the selection, or else the whole pattern, about its middle.
func (s *session) transform(symmetry pattern.Symmetry) error {
	return s.lay(s.selection != nil, func(p pattern.Pattern) (floating, pattern.Rect) {
		piece, under := s.split(p)
		from := p.Bounds()
		if s.selection != nil {
			from = *s.selection
		}
		to := from
		if symmetry&pattern.Transpose != 0 {
			// Rounding toward zero makes the next turn undo the shift.
			shift := new(big.Int).Sub(from.Width, from.Height)
			shift.Quo(shift, big.NewInt(2))
			to = pattern.Rect{X: new(big.Int).Add(from.X, shift), Y: new(big.Int).Sub(from.Y, shift), Width: from.Height, Height: from.Width}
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
func (s *session) lay(selected bool, arrange func(pattern.Pattern) (floating, pattern.Rect)) error {
	var f floating
	var area pattern.Rect
	s.player.Pause()
	err := s.edit(func(p pattern.Pattern) (pattern.Pattern, error) {
		f, area = arrange(p)
		return f.under.Combine(pattern.Union, f.piece), nil
	})
	if err == nil && selected {
		f.together = s.player.State().Pattern
		s.selection, s.floating = &area, &f
	}
	return err
}

// selected returns the selected cells as a pattern of their own, or else the whole pattern.
func (s *session) selected() (_ pattern.Pattern, whole bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.player.State().Pattern
	if s.selection == nil {
		return p, true
	}
	piece, _ := s.split(p)
	return pattern.Pattern{}.WithRule(p.Rule().OnPlane()).WithCells(piece).AtOrigin(), false
}

// split returns the selected cells of p, or all if there is no selection, and the others.
func (s *session) split(p pattern.Pattern) (piece, under pattern.Pattern) {
	switch {
	case s.selection == nil:
		return p, p.WithCells(pattern.Pattern{})
	case s.floating != nil && viewer.Identical(s.floating.together, p):
		return s.floating.piece, s.floating.under
	}
	piece = p.Clip(*s.selection)
	return piece, p.Combine(pattern.Difference, piece)
}

// centered returns p with the middle of its live cells on a cell.
func centered(p pattern.Pattern, x, y *big.Int) pattern.Pattern {
	box := p.Bounds()
	shift := func(start, length, goal *big.Int) *big.Int {
		middle := new(big.Int).Rsh(length, 1)
		return middle.Sub(goal, middle.Add(middle, start))
	}
	return p.Move(shift(box.X, box.Width, x), shift(box.Y, box.Height, y))
}

// onGrid returns p without the cells that lie off its bounded grid.
func onGrid(p pattern.Pattern) pattern.Pattern {
	if !p.Rule().Grid().Bounded() {
		return p
	}
	return p.Clip(p.GridRect())
}
