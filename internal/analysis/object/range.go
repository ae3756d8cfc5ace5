package object

import (
	"math/big"

	"github.com/boundless-life/life/internal/pattern"
)

// InRange reports whether all of p's cells are within [MaxCoordinate] of the origin.
func InRange(p pattern.Pattern) bool {
	box := p.Bounds()
	half := big.NewInt(MaxCoordinate / 2)
	return box.X.CmpAbs(half) < 0 && box.Y.CmpAbs(half) < 0 && box.Width.Cmp(half) < 0 && box.Height.Cmp(half) < 0
}
