package render

import "math/big"

// Arithmetic that leaves its arguments alone.

func bigInt(n int) *big.Int { return big.NewInt(int64(n)) }

func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }

func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

func mul(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

// quo rounds down, for a positive divisor.
func quo(a, b *big.Int) *big.Int { return new(big.Int).Div(a, b) }

// quoUp rounds up, for a positive divisor.
func quoUp(a, b *big.Int) *big.Int { return quo(add(a, sub(b, bigInt(1))), b) }

func lesser(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

func greater(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}

// atMost returns n, or limit if that is less.
func atMost(n *big.Int, limit int) int { return int(lesser(n, bigInt(limit)).Int64()) }
