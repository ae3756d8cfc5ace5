package pattern

import (
	"math/big"
	"math/bits"
)

var one = big.NewInt(1)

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
