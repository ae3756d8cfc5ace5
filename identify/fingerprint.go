package identify

import (
	"math/big"
	"math/bits"

	"github.com/boundless-life/life/internal/pattern"
)

// A fingerprint is the sum of a^x·b^y over the live cells, modulo a prime. It
// does not depend on how the tree lies, and moving the cells only multiplies it.
// Equal fingerprints are a hint, and the cells are then compared.
const (
	modulus = 1<<61 - 1
	baseX   = 0x0b5ad4eceda1ce2a
	baseY   = 0x1c8e4fd1b58c9f37
)

// fingerprint returns that of p, or if anywhere is set, of p moved to the origin.
func fingerprint(p pattern.Pattern, anywhere bool) uint64 {
	root, x, y := p.Tree()
	if anywhere {
		box := p.Bounds()
		x, y = new(big.Int).Sub(x, box.X), new(big.Int).Sub(y, box.Y)
	}
	f := fingerprinter{powers: [][2]uint64{{baseX, baseY}}, done: map[*pattern.Node]uint64{}}
	for level := range root.Level {
		last := f.powers[level]
		f.powers = append(f.powers, [2]uint64{multiply(last[0], last[0]), multiply(last[1], last[1])})
	}
	f.columns[0] = 1
	for i := range pattern.LeafSize - 1 {
		f.columns[i+1] = multiply(f.columns[i], baseX)
	}
	return multiply(f.of(root), multiply(power(baseX, x), power(baseY, y)))
}

type fingerprinter struct {
	powers  [][2]uint64 // of the two bases, to the side of a node of each level
	columns [pattern.LeafSize]uint64
	done    map[*pattern.Node]uint64
}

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
			sum = multiply(sum, baseY)
			for row := n.Leaf[y]; row != 0; row &= row - 1 {
				sum = add(sum, f.columns[bits.TrailingZeros32(row)])
			}
		}
	} else {
		half := f.powers[n.Level-1]
		row := func(west int) uint64 { return add(f.of(n.Children[west]), multiply(f.of(n.Children[west+1]), half[0])) }
		sum = add(row(pattern.NW), multiply(row(pattern.SW), half[1]))
	}
	f.done[n] = sum
	return sum
}

func add(a, b uint64) uint64 {
	if a += b; a >= modulus {
		a -= modulus
	}
	return a
}

func multiply(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return add(high<<3|low>>61, low&modulus)
}

// power takes an exponent of any size and sign.
func power(base uint64, exponent *big.Int) uint64 {
	result := uint64(1)
	for e := new(big.Int).Mod(exponent, big.NewInt(modulus-1)).Uint64(); e > 0; e /= 2 {
		if e%2 == 1 {
			result = multiply(result, base)
		}
		base = multiply(base, base)
	}
	return result
}
