package chart

import (
	"iter"
	"math/big"
	"math/bits"
)

// logSamples is about the most samples that LogSpaced takes, as long as that
// leaves one for each doubling.
const logSamples = 400

// Evenly yields 0 and each multiple of every below n, and then n.
func Evenly(n, every *big.Int) iter.Seq[*big.Int] {
	return spaced(n, func(*big.Int) *big.Int { return every })
}

// LogSpaced yields counts from 0 to n, equally many in each doubling. Every gap
// but the last is a power of two, which HashLife makes in a single step.
func LogSpaced(n *big.Int) iter.Seq[*big.Int] {
	significantBits := max(bits.Len(uint(logSamples/max(n.BitLen(), 1))), 1)
	return spaced(n, func(at *big.Int) *big.Int {
		return new(big.Int).Lsh(big.NewInt(1), uint(max(at.BitLen()-significantBits, 0)))
	})
}

func spaced(n *big.Int, gapAfter func(*big.Int) *big.Int) iter.Seq[*big.Int] {
	return func(yield func(*big.Int) bool) {
		for at := new(big.Int); at.Cmp(n) < 0; at = new(big.Int).Add(at, gapAfter(at)) {
			if !yield(at) {
				return
			}
		}
		yield(n)
	}
}
