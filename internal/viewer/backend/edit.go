package backend

import (
	"crypto/rand"
	"fmt"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/patterns"
)

const (
	// maxFill is 4096×4096 cells, which take 2 MiB. Filling holds the lock, so it must be quick.
	maxFill = 1 << 24
	// fillDensity is about the density at which soups of B3/S23 live longest.
	fillDensity = 0.375
)

// open shows another pattern, paused and fitted.
func (b *Backend) open(p life.Pattern) error {
	if err := b.player.Open(p); err != nil {
		return err
	}
	// Somebody who came by a link has never seen the demonstration, so Undo must not lead there.
	if b.arrival != nil && b.arrival.welcome {
		b.player.ForgetChanges()
	}
	b.needsFit = true
	b.arrival = nil
	return nil
}

// setRule changes the rule. Cells that lie off the new rule's bounded grid are
// centered on it, and the camera fits a grid that is new.
func (b *Backend) setRule(text string) error {
	r, err := life.ParseRule(text)
	if err != nil {
		return err
	}
	oldRule := b.State().Pattern.Rule()
	err = b.player.Edit(func(p life.Pattern) life.Pattern { return patterns.InRule(p, r) })
	if err != nil {
		return err
	}
	_, bounded := patterns.Grid(b.State().Pattern)
	b.needsFit = b.needsFit || bounded && !patterns.SameGrid(r, oldRule)
	return nil
}

// toggleEnvelope changes a two-state rule to its History rule, or back.
func (b *Backend) toggleEnvelope() error {
	r := b.State().Pattern.Rule()
	toggled, ok := patterns.ToggleHistory(r)
	if !ok {
		return fmt.Errorf("the rule %v has no envelope, which needs two states and no B0", r)
	}
	return b.player.Edit(func(p life.Pattern) life.Pattern { return p.WithRule(toggled) })
}

// stroke puts the cells of a command in a state.
func (b *Backend) stroke(c command, state int) error {
	offsets := make([]life.Cell, len(c.Offsets))
	for i, offset := range c.Offsets {
		offsets[i] = life.Cell{X: int64(offset[0]), Y: int64(offset[1])}
	}
	cells := life.FromCells(slices.Values(offsets)).MoveBig(c.X.value(), c.Y.value())
	return b.player.Paint(cells, state)
}

// fill replaces the selection with a soup. With nothing selected it fills a
// square in the middle of the screen.
func (b *Backend) fill() error {
	area := b.player.State().Selection
	if area == nil {
		width, height := b.camera.Size()
		x, y := float64(width)/2, float64(height)/2
		reach := float64(min(width, height)) / 4
		left, top := b.camera.CellAt(x-reach, y-reach)
		right, _ := b.camera.CellAt(x+reach, y)
		side := right.Sub(right, left)
		area = &life.Rect{X: left, Y: top, Width: side, Height: side}
	}
	if cells := geom.Mul(area.Width, area.Height); cells.Cmp(big.NewInt(maxFill)) > 0 {
		return fmt.Errorf("%w to fill: %s cells, where the limit is %s; select fewer",
			life.ErrTooLarge, count.Short(cells), count.FormatInt(maxFill))
	}
	soup, err := life.RandomSoup(rand.Text(), area.Width.Int64(), area.Height.Int64(), fillDensity)
	if err != nil {
		return err
	}
	return b.player.Edit(func(p life.Pattern) life.Pattern {
		p = p.Difference(p.Clip(*area))
		return patterns.ClipToGrid(p.Union(soup.MoveBig(area.X, area.Y)))
	})
}

// paste adds a piece to the pattern, centered on a cell, and selects it. It opens the
// piece instead, with its own rule, if nobody has touched the empty plane or the demonstration.
func (b *Backend) paste(piece life.Pattern, x, y *big.Int) (opened, error) {
	state := b.State()
	blank := patterns.Empty(state.Start) && state.Start.Rule() == (life.Rule{})
	welcome := b.welcome != nil && patterns.Identical(state.Start, *b.welcome)
	if (blank || welcome) && !state.Edited && state.Selection == nil {
		return opened{Opened: true}, b.open(piece)
	}
	return b.add(piece, x, y)
}

// addNamed adds a built-in pattern in the middle of the screen.
func (b *Backend) addNamed(name string) (answer opened, _ error) {
	piece, err := life.Named(name)
	if err != nil {
		return answer, err
	}
	b.change(func() {
		x, y := b.camera.Center()
		answer, err = b.add(piece, x, y)
	})
	return answer, err
}

// add is paste for a piece that always joins the pattern, and so takes on its rule.
func (b *Backend) add(piece life.Pattern, x, y *big.Int) (answer opened, _ error) {
	if err := b.player.Paste(piece, x, y); err != nil {
		return answer, err
	}
	if warning := patterns.Mismatch(b.State().Pattern, piece); warning != "" {
		answer.Warnings = []string{warning}
	}
	return answer, nil
}
