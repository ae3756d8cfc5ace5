package life

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

type digest = [sha256.Size]byte

// fingerprint returns a hash of p's cells, their positions and states, its rule and its
// generation. Equal patterns have equal fingerprints, however their trees are
// aligned. Stored checkpoints hold fingerprints, so the recipe must never change.
func fingerprint(p pattern.Pattern) string {
	x, y, level := centeredSquare(p.StateBounds())
	cells := hashCells(p, x, y, level)
	sum := sha256.Sum256(fmt.Appendf(nil, "%v %v %d %x", p.Rule(), p.Generation(), level, cells))
	return fmt.Sprintf("%x", sum[:16])
}

// centeredSquare returns the corner and the level (the side is 2^level) of the
// smallest square that holds box and is placed like the root of a macrocell file.
// A tree that was read from such a file can then be hashed without being rebuilt.
func centeredSquare(box geom.Rect) (x, y *big.Int, level int) {
	// No square with a side of less than the box's holds it, and none of less than its distance from the origin.
	least := max(box.Width.BitLen(), box.Height.BitLen(), box.X.BitLen(), box.Y.BitLen()) - 1
	for level = max(pattern.LeafLevel+1, least); ; level++ {
		half := geom.Pow2(level - 1)
		x = new(big.Int).Neg(half)
		y = new(big.Int).Add(x, big.NewInt(1))
		if box.X.Cmp(x) >= 0 && box.Y.Cmp(y) >= 0 && box.Right().Cmp(half) <= 0 && box.Bottom().Cmp(half) <= 0 {
			return x, y, level
		}
	}
}

// hashCells hashes each plane of p within a square. Marks come with their family, which gives them their meaning.
func hashCells(p pattern.Pattern, x, y *big.Int, level int) []byte {
	var sums []byte
	for i := range p.Planes() {
		sum := pattern.Fold(p.Plane(i), x, y, level, hashLeaf, hashBranch)
		sums = append(sums, sum[:]...)
	}
	if p.Planes() > 1 {
		sums = append(sums, byte(p.Rule().Family()))
	}
	return sums
}

func hashLeaf(rows *pattern.Leaf) digest {
	data := make([]byte, 0, 4*pattern.LeafSize)
	for _, row := range rows {
		data = binary.LittleEndian.AppendUint32(data, row)
	}
	return sha256.Sum256(data)
}

func hashBranch(_ int, children [4]digest) digest {
	data := make([]byte, 0, 4*sha256.Size)
	for _, child := range children {
		data = append(data, child[:]...)
	}
	return sha256.Sum256(data)
}
