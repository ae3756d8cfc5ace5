package render

import (
	"math/big"

	"github.com/boundless-life/life/internal/geom"
)

func bigInt(n int) *big.Int { return big.NewInt(int64(n)) }

// atMost returns n, or limit if that is less.
func atMost(n *big.Int, limit int) int { return int(geom.Min(n, bigInt(limit)).Int64()) }
