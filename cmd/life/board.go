package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
)

// boardFlags are --wrap and --walls.
type boardFlags struct{ wrap, walls bool }

// addFlags adds the flags to cmd if it reads or makes a pattern.
func (f *boardFlags) addFlags(cmd *cobra.Command) {
	what := "a matrix or picture"
	if cmd.Name() == "soup" {
		what = "the soup"
	} else if !strings.Contains(cmd.Use, "PATTERN") {
		return
	}
	cmd.Flags().BoolVar(&f.wrap, "wrap", false, "put "+what+" on a board of its size, with opposite edges joined")
	cmd.Flags().BoolVar(&f.walls, "walls", false, "put "+what+" on a board of its size, with dead cells all around")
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

// place puts p on a board, if a flag asks for one. The size is that of p's matrix,
// picture or soup, or 0 if it came without one.
func (f *boardFlags) place(p life.Pattern, width, height int64) (life.Pattern, error) {
	if !f.given() {
		return p, nil
	}
	edges, flag, letter := life.Wrap, "--wrap", "T"
	if f.walls {
		edges, flag, letter = life.Walls, "--walls", "P"
	}
	if gridWidth, gridHeight := p.Rule().GridSize(); gridWidth > 0 && gridHeight > 0 {
		width, height = gridWidth, gridHeight
	}
	if width == 0 || height == 0 {
		return life.Pattern{}, usagef("%s takes the board's size from a matrix or a picture, and this pattern has no size of its own; "+
			"give one instead, as in --rule B3/S23:%s40,30", flag, letter)
	}
	return p.OnBoard(width, height, edges)
}
