package geom

import (
	"math/big"
	"math/bits"
)

// The methods of big.Int overwrite their receiver, but our integers are shared
// between immutable values. So these functions never change an argument.

var zero, one = new(big.Int), big.NewInt(1)

// OrZero returns a, or 0 if a is nil. The caller must not change the result.
func OrZero(a *big.Int) *big.Int {
	if a == nil {
		return zero
	}
	return a
}

// Clone returns a copy of a, taking nil for 0.
func Clone(a *big.Int) *big.Int { return new(big.Int).Set(OrZero(a)) }

// Add returns a + b, taking nil for 0.
func Add(a, b *big.Int) *big.Int { return new(big.Int).Add(OrZero(a), OrZero(b)) }

// Sub returns a - b, taking nil for 0.
func Sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(OrZero(a), OrZero(b)) }

// Neg returns -a.
func Neg(a *big.Int) *big.Int { return new(big.Int).Neg(a) }

// Mul returns a × b.
func Mul(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

// Div returns a / b rounded down, for a positive b.
func Div(a, b *big.Int) *big.Int { return new(big.Int).Div(a, b) }

// DivUp returns a / b rounded up, for a positive b.
func DivUp(a, b *big.Int) *big.Int { return Div(Add(a, Sub(b, one)), b) }

// Pow2 returns 2^n.
func Pow2(n int) *big.Int { return new(big.Int).Lsh(one, uint(n)) }

// Min returns the lesser of its arguments itself, not a copy.
func Min(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

// Max returns the greater of its arguments itself, not a copy.
func Max(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}

// Float returns the float64 nearest to a, or an infinity if a is too large.
func Float(a *big.Int) float64 {
	f, _ := a.Float64()
	return f
}

// Big returns n as a big integer.
func Big(n int) *big.Int { return big.NewInt(int64(n)) }

// AtMost returns a, which must not be negative, or limit if that is less.
func AtMost(a *big.Int, limit int) int { return int(Min(a, Big(limit)).Int64()) }

// Low64 returns a modulo 2^64, which for a negative number is its two's complement.
func Low64(a *big.Int) uint64 {
	var low uint64
	for i, word := range a.Bits() {
		if i*bits.UintSize >= 64 {
			break
		}
		low |= uint64(word) << (i * bits.UintSize)
	}
	if a.Sign() < 0 {
		return -low
	}
	return low
}
