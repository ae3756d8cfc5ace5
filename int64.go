package life

import (
	"math/big"

	"github.com/boundless-life/life/internal/geom"
)

// Population64 is [Pattern.Population] as an int64. If it does not fit, n is 0 and ok is false.
func (p Pattern) Population64() (n int64, ok bool) { return asInt64(p.Population()) }

// Generation64 is [Pattern.Generation] as an int64. If it does not fit, n is 0 and ok is false.
func (p Pattern) Generation64() (n int64, ok bool) { return asInt64(p.tree().Generation()) }

// Bounds64 is [Pattern.Bounds] as the arguments of [NewRect]. If a side or the place of
// a cell does not fit in an int64, all four are 0 and ok is false.
func (p Pattern) Bounds64() (x, y, width, height int64, ok bool) {
	r := geom.Rect(p.Bounds())
	if !r.FitsInt64() || !r.Width.IsInt64() || !r.Height.IsInt64() {
		return 0, 0, 0, 0, false
	}
	return r.X.Int64(), r.Y.Int64(), r.Width.Int64(), r.Height.Int64(), true
}

// Population64 is [Universe.Population] as an int64. If it does not fit, n is 0 and ok is false.
func (u *Universe) Population64() (n int64, ok bool) { return asInt64(u.Population()) }

// Generation64 is [Universe.Generation] as an int64. If it does not fit, n is 0 and ok is false.
func (u *Universe) Generation64() (n int64, ok bool) { return asInt64(u.Generation()) }

func asInt64(n *big.Int) (int64, bool) {
	if !n.IsInt64() {
		return 0, false
	}
	return n.Int64(), true
}
