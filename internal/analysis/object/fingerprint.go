package object

import (
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// modulus is a Mersenne prime, so reducing a product takes a shift and an addition.
	modulus = 1<<61 - 1
	// The bases are arbitrary numbers below the modulus.
	baseX = 0x0b5ad4eceda1ce2a
	baseY = 0x1c8e4fd1b58c9f37
)

// Fingerprint returns a hash of the cells of p, which must not be empty. If
// anywhere is set, patterns that differ only in position have the same hash.
// Equal fingerprints are only a hint, so the caller must still compare the cells.
//
// The hash is the sum of baseX^x·baseY^y over the live cells, modulo a prime.
// That sum does not depend on how the quadtree divides the cells, and moving
// the cells only multiplies it, so each distinct node is summed once.
func Fingerprint(p pattern.Pattern, anywhere bool) uint64 {
	root, x, y := p.Tree()
	if anywhere {
		box := p.Bounds()
		x, y = geom.Sub(x, box.X), geom.Sub(y, box.Y)
	}
	f := fingerprinter{powers: [][2]uint64{{baseX, baseY}}, done: map[*pattern.Node]uint64{}}
	for level := range root.Level {
		last := f.powers[level]
		f.powers = append(f.powers, [2]uint64{mulMod(last[0], last[0]), mulMod(last[1], last[1])})
	}
	f.columns[0] = 1
	for i := range pattern.LeafSize - 1 {
		f.columns[i+1] = mulMod(f.columns[i], baseX)
	}
	return mulMod(f.of(root), mulMod(powMod(baseX, x), powMod(baseY, y)))
}

// fingerprinter sums the nodes of one tree.
type fingerprinter struct {
	powers  [][2]uint64              // for each level, baseX and baseY raised to the side of a node
	columns [pattern.LeafSize]uint64 // baseX raised to each column of a leaf
	done    map[*pattern.Node]uint64 // the sums of the nodes seen so far
}

// of returns the sum for a node whose top-left cell is at the origin.
func (f *fingerprinter) of(n *pattern.Node) (sum uint64) {
	if n == nil {
		return 0
	}
	sum, ok := f.done[n]
	if ok {
		return sum
	}
	if n.Level == pattern.LeafLevel {
		for y := pattern.LeafSize - 1; y >= 0; y-- {
			sum = mulMod(sum, baseY)
			for row := n.Leaf[y]; row != 0; row &= row - 1 {
				sum = addMod(sum, f.columns[bits.TrailingZeros32(row)])
			}
		}
	} else {
		half := f.powers[n.Level-1]
		row := func(west int) uint64 {
			return addMod(f.of(n.Children[west]), mulMod(f.of(n.Children[west+1]), half[0]))
		}
		sum = addMod(row(pattern.NW), mulMod(row(pattern.SW), half[1]))
	}
	f.done[n] = sum
	return sum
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
