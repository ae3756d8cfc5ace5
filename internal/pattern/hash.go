package pattern

import "math/bits"

// Any odd numbers with well-mixed bits would do. golden is 2^64 divided by the golden
// ratio, and the salts are constants in common use in multiplicative hashes.
const (
	golden = 0x9e3779b97f4a7c15
	saltA  = 0xd6e8feb86659fd93
	saltB  = 0xa0761d6478bd642f
)

// mix multiplies to 128 bits and xors the halves, so that every bit of each factor affects the result.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// HashPair hashes two words. A table should index by the high bits, which are mixed best.
func HashPair(a, b uint64) uint64 { return mix(a^saltA, b^saltB) * golden }

// HashLeaf hashes a leaf. A table should index by the high bits, which are mixed best.
func HashLeaf(l *Leaf) uint64 {
	var sum uint64
	a, b := uint64(saltA), uint64(saltB)
	for y := 0; y < len(l); y += 4 {
		sum += mix((uint64(l[y])|uint64(l[y+1])<<32)^a, (uint64(l[y+2])|uint64(l[y+3])<<32)^b)
		a, b = a+golden, b+saltA
	}
	return mix(sum, golden)
}
