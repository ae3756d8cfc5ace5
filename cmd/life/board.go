package main

import (
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
)

// boardFlags are --wrap and --walls.
type boardFlags struct {
	wrap, walls bool
	warned      bool // One warning does for all the patterns that a command reads.
}

// withBoardFlags adds the flags to a command that reads or makes a pattern.
func withBoardFlags(command func(*common) *cobra.Command) func(*common) *cobra.Command {
	return func(c *common) *cobra.Command {
		cmd := command(c)
		cmd.Flags().BoolVar(&c.board.wrap, "wrap", false, "put the pattern on a board of its own size, with opposite edges joined")
		cmd.Flags().BoolVar(&c.board.walls, "walls", false, "put the pattern on a board of its own size, with dead cells all around")
		return cmd
	}
}

func (f *boardFlags) given() bool { return f.wrap || f.walls }

// check finds what is wrong with the flags, given the rule of --rule.
func (f *boardFlags) check(r life.Rule) error {
	width, height := r.GridSize()
	switch {
	case f.wrap && f.walls:
		return usagef("give --wrap or --walls, not both")
	case f.given() && (width > 0 || height > 0):
		return usagef("--rule %v has a board already, so leave out --wrap and --walls", r)
	}
	return nil
}

// place puts p on a board, if a flag asks for one. The board has the size of p's grid if there
// is one. Otherwise it has the size given, which is that of p's matrix, header or soup, or 0.
func (f *boardFlags) place(p life.Pattern, width, height int64) (life.Pattern, error) {
	if !f.given() {
		return p, nil
	}
	edges, flag, letter := life.Wrap, "--wrap", "T"
	if f.walls {
		edges, flag, letter = life.Walls, "--walls", "P"
	}
	advice := fmt.Sprintf("give a board in place of %s, as in --rule %v:%s40,30", flag, p.Rule().OnPlane(), letter)
	if board, ok := p.Rule().GridRect(); ok {
		return p.OnBoard(board.Width.Int64(), board.Height.Int64(), edges)
	}
	area := p.StateBounds()
	switch {
	case p.Rule() != p.Rule().OnPlane():
		return life.Pattern{}, usagef("the grid of %v has no end; %s", p.Rule(), advice)
	case width > 0 && height > 0:
		area = area.Union(life.NewRect(0, 0, width, height)) // A header may state too little.
	case area.Width.Sign() == 0:
		return life.Pattern{}, usagef("this pattern has no size of its own; %s", advice)
	case !f.warned:
		warnf("the board is only the box of the live cells; for more room, %s", advice)
		f.warned = true
	}
	if !area.Width.IsInt64() || !area.Height.IsInt64() {
		return life.Pattern{}, fmt.Errorf("%w for a board: %v", life.ErrTooLarge, area)
	}
	p = p.MoveBig(new(big.Int).Neg(area.X), new(big.Int).Neg(area.Y))
	return p.OnBoard(area.Width.Int64(), area.Height.Int64(), edges)
}
