package pattern

import (
	"math/big"
	"math/bits"
)

// These never change their arguments, and take nil for 0.

var zero, one = new(big.Int), big.NewInt(1)

func orZero(a *big.Int) *big.Int {
	if a == nil {
		return zero
	}
	return a
}

func add(a, b *big.Int) *big.Int { return new(big.Int).Add(orZero(a), orZero(b)) }

func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(orZero(a), orZero(b)) }

// Side returns 2^level, the side of a node.
func Side(level int) *big.Int { return new(big.Int).Lsh(one, uint(level)) }

// low64 returns a modulo 2^64.
func low64(a *big.Int) uint64 {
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
