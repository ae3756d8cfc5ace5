package pattern

import "math/bits"

// Odd numbers with bits as if at random.
const (
	golden = 0x9e3779b97f4a7c15
	saltA  = 0xd6e8feb86659fd93
	saltB  = 0xa0761d6478bd642f
)

// fold multiplies and folds the product, so that every bit of each factor reaches the result.
func fold(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// HashPair hashes two words. The high bits of the result are the best.
func HashPair(a, b uint64) uint64 { return fold(a^saltA, b^saltB) * golden }

// HashLeaf hashes a leaf. The high bits of the result are the best.
func HashLeaf(l *Leaf) uint64 {
	sum, a, b := uint64(0), uint64(saltA), uint64(saltB)
	for y := 0; y < len(l); y += 4 {
		sum += fold((uint64(l[y])|uint64(l[y+1])<<32)^a, (uint64(l[y+2])|uint64(l[y+3])<<32)^b)
		a, b = a+golden, b+saltA
	}
	return fold(sum, golden)
}
