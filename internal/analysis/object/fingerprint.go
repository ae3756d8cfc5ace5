package object

import (
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/pattern"
)

const (
	// modulus is a Mersenne prime, so reducing a product takes a shift and an addition.
	modulus = 1<<61 - 1
	// The bases are arbitrary numbers below the modulus.
	baseX     = 0x0b5ad4eceda1ce2a
	baseY     = 0x1c8e4fd1b58c9f37
	basePlane = 0x0f3a96d27c41b5e9
)

// Fingerprint returns a hash of the states of p. If
// anywhere is set, patterns that differ only in position have the same hash.
// Equal fingerprints are only a hint, so the caller must still compare the cells.
//
// The hash is the sum of baseX^x·baseY^y over the live cells, modulo a prime.
// That sum does not depend on how the quadtree divides the cells, and moving
// the cells only multiplies it, so each distinct node is summed once. The sums of several
// planes are the digits of one number in the base basePlane.
func Fingerprint(p pattern.Pattern, anywhere bool) (sum uint64) {
	if anywhere {
		p = p.AtOrigin()
	}
	for i := range p.Planes() {
		sum = addMod(mulMod(sum, basePlane), sumOfPlane(p.Plane(i)))
	}
	return sum
}

func sumOfPlane(p pattern.Pattern) uint64 {
	root, x, y := p.Tree()
	if root == nil {
		return 0
	}
	// For each level, powers has baseX and baseY raised to the side of a node.
	powers := append(make([][2]uint64, 0, root.Level+1), [2]uint64{baseX, baseY})
	for level := range root.Level {
		last := powers[level]
		powers = append(powers, [2]uint64{mulMod(last[0], last[0]), mulMod(last[1], last[1])})
	}
	columns := [pattern.LeafSize]uint64{1} // baseX raised to each column of a leaf
	for i := range pattern.LeafSize - 1 {
		columns[i+1] = mulMod(columns[i], baseX)
	}
	// Each node is summed as if its top-left cell were at the origin.
	sumLeaf := func(leaf *pattern.Leaf) (sum uint64) {
		for y := pattern.LeafSize - 1; y >= 0; y-- {
			sum = mulMod(sum, baseY)
			for row := leaf[y]; row != 0; row &= row - 1 {
				sum = addMod(sum, columns[bits.TrailingZeros32(row)])
			}
		}
		return sum
	}
	sumBranch := func(level int, children [4]uint64) uint64 {
		half := powers[level-1]
		north := addMod(children[pattern.NW], mulMod(children[pattern.NE], half[0]))
		south := addMod(children[pattern.SW], mulMod(children[pattern.SE], half[0]))
		return addMod(north, mulMod(south, half[1]))
	}
	sum := pattern.Fold(p, x, y, root.Level, sumLeaf, sumBranch)
	return mulMod(sum, mulMod(powMod(baseX, x), powMod(baseY, y)))
}

func addMod(a, b uint64) uint64 {
	sum := a + b
	if sum >= modulus {
		sum -= modulus
	}
	return sum
}

func mulMod(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return addMod(high<<3|low>>61, low&modulus)
}

// powMod takes an exponent of any size and sign, which Fermat's little theorem
// allows it to reduce modulo modulus-1.
func powMod(base uint64, exponent *big.Int) uint64 {
	result := uint64(1)
	for e := new(big.Int).Mod(exponent, big.NewInt(modulus-1)).Uint64(); e > 0; e /= 2 {
		if e%2 == 1 {
			result = mulMod(result, base)
		}
		base = mulMod(base, base)
	}
	return result
}
