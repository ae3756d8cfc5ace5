package web

import (
	"crypto/rand"
	"fmt"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
	"github.com/boundless-life/life/internal/viewer/session"
)

const (
	maxFill     = 1 << 24
	fillDensity = 0.375 // about where soups of B3/S23 live longest
)

// setRule centers the cells on a bounded grid if they do not lie on it already.
func (s *sharedSession) setRule(text string) error {
	r, err := rule.Parse(text)
	if err != nil {
		return err
	}
	newGrid := r.Grid().Bounded() && r.Grid() != s.player.State().Pattern.Rule().Grid()
	err = s.player.Edit(func(p pattern.Pattern) (pattern.Pattern, error) {
		if p = p.WithRule(r); p.CheckGrid() != nil {
			p = session.Centered(p, new(big.Int), new(big.Int))
		}
		return p, nil
	})
	s.unfitted = s.unfitted || newGrid && err == nil
	return err
}

func (s *sharedSession) stroke(op pattern.Op, c command) error {
	var canvas pattern.Canvas
	for _, offset := range c.Offsets {
		canvas.Set(int64(offset[0]), int64(offset[1]))
	}
	cells := canvas.Pattern().Move(c.X.value(), c.Y.value())
	return s.player.Edit(func(p pattern.Pattern) (pattern.Pattern, error) { return session.OnGrid(p.Combine(op, cells)), nil })
}

// fill replaces the selection with a soup. With none it takes a square in the middle of the screen.
func (s *sharedSession) fill() error {
	area := s.selection.Area()
	if area == nil {
		width, height := s.camera.Size()
		x, y, reach := float64(width)/2, float64(height)/2, float64(min(width, height))/4
		left, top := s.camera.CellAt(x-reach, y-reach)
		right, _ := s.camera.CellAt(x+reach, y)
		side := right.Sub(right, left)
		area = &geom.Rect{X: left, Y: top, Width: side, Height: side}
	}
	if cells := new(big.Int).Mul(area.Width, area.Height); cells.Cmp(big.NewInt(maxFill)) > 0 {
		return fmt.Errorf("%w to fill: %s cells, where the limit is %s; select fewer",
			pattern.ErrTooLarge, count.Short(cells), count.FormatInt(maxFill))
	}
	soup, err := life.RandomSoup(rand.Text(), area.Width.Int64(), area.Height.Int64(), fillDensity)
	if err != nil {
		return err
	}
	return s.player.Edit(func(p pattern.Pattern) (pattern.Pattern, error) {
		p = p.Combine(pattern.Difference, p.Clip(*area))
		return session.OnGrid(p.Combine(pattern.Union, pattern.Pattern(soup).Move(area.X, area.Y))), nil
	})
}

// paste lays a piece over the pattern, about a cell, and selects it. If there is
// nothing of the user's to lay it over, it opens the piece, and reports that.
func (s *sharedSession) paste(piece pattern.Pattern, x, y *big.Int) (opened bool, err error) {
	state := s.player.State()
	blank := state.Pattern.Empty() && state.Pattern.Rule() == (rule.Rule{})
	untouched := s.welcome && !state.CanUndo
	if s.selection.Area() == nil && (blank || untouched) {
		return true, s.open(piece)
	}
	return false, s.selection.Paste(s.player, piece, x, y)
}

// selected returns the selected cells as a pattern of their own, or else the whole pattern.
func (s *sharedSession) selected() (_ pattern.Pattern, whole bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.selection.Cells(s.player.State().Pattern), s.selection.Area() == nil
}
