package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
)

const symmetryHelp = `The symmetries are apgsearch's: C1 (none, 16×16), C2_1, C2_2, C2_4, C4_1, C4_4,
D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1, D8_4, and the
rectangles 8x32, 4x64, 2x128 and 1x256.`

// addSymmetryFlag adds --symmetry, which sets name to one of life.SoupSymmetries.
func addSymmetryFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().Var((*symmetryFlag)(name), "symmetry", "the soup's symmetry, as in D8_1 (default C1)")
	offer(cmd, "symmetry", life.SoupSymmetries()...)
}

// symmetryFlag takes a symmetry in either case, and keeps apgsearch's spelling.
type symmetryFlag string

func (f *symmetryFlag) Type() string   { return "NAME" }
func (f *symmetryFlag) String() string { return string(*f) }

func (f *symmetryFlag) Set(text string) error {
	for _, name := range life.SoupSymmetries() {
		if strings.EqualFold(text, name) {
			*f = symmetryFlag(name)
			return nil
		}
	}
	return fmt.Errorf("choose %s", either(life.SoupSymmetries()))
}
