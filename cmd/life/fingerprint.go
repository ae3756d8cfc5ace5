package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/pattern"
)

type digest = [sha256.Size]byte

// fingerprint returns a hash of p's live cells, their place, its rule and its
// generation, whatever the shape of its tree. Stored checkpoints hold it, so
// the recipe must never change.
func fingerprint(p pattern.Pattern) string {
	x, y, level := centeredSquare(p.Bounds())
	cells := digests{}.of(p.Square(x, y, level))
	sum := sha256.Sum256(fmt.Appendf(nil, "%v %v %d %x", p.Rule(), p.Generation(), level, cells))
	return fmt.Sprintf("%x", sum[:16])
}

// onMacrocellGrid returns p in the tree that centeredSquare describes.
func onMacrocellGrid(p pattern.Pattern) pattern.Pattern {
	x, y, level := centeredSquare(p.Bounds())
	return p.WithCells(pattern.New(p.Square(x, y, level), x, y))
}

// centeredSquare returns the smallest square that holds box and lies where the
// root of a macrocell file does, so that a tree from such a file serves as it is.
func centeredSquare(box pattern.Rect) (x, y *big.Int, level int) {
	for level = pattern.LeafLevel + 1; ; level++ {
		half := pattern.Side(level - 1)
		x = new(big.Int).Neg(half)
		y = new(big.Int).Add(x, big.NewInt(1))
		if box.X.Cmp(x) >= 0 && box.Y.Cmp(y) >= 0 && box.Right().Cmp(half) <= 0 && box.Bottom().Cmp(half) <= 0 {
			return x, y, level
		}
	}
}

// digests remembers the hashes of the branches seen.
type digests map[*pattern.Node]digest

func (seen digests) of(n *pattern.Node) digest {
	if n == nil {
		return digest{}
	}
	data := make([]byte, 0, 4*sha256.Size)
	if n.Level == pattern.LeafLevel {
		for _, row := range n.Rows() {
			data = binary.LittleEndian.AppendUint32(data, row)
		}
		return sha256.Sum256(data)
	}
	sum, ok := seen[n]
	if !ok {
		for _, child := range n.Children {
			part := seen.of(child)
			data = append(data, part[:]...)
		}
		sum = sha256.Sum256(data)
		seen[n] = sum
	}
	return sum
}
