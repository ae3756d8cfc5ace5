package life

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

// Key stands for the cells of a pattern wherever Go needs a comparable value, as in a
// map. It is a SHA-256 hash, and is the same on every machine.
type Key [sha256.Size]byte

// Key returns the key of p's cells in their places and states. Two patterns have the same key when
// they are [Pattern.Equal]. To ignore position and orientation, take the key of [Pattern.Canonical].
func (p Pattern) Key() Key {
	box := p.tree().StateBounds()
	level := max(box.Width.BitLen(), box.Height.BitLen(), pattern.LeafLevel)
	cells := hashCells(p.tree(), box.X, box.Y, level)
	return sha256.Sum256(fmt.Appendf(nil, "%x %x %d %x", box.X, box.Y, level, cells))
}

// Canonical returns p in a form that is the same for all its positions and orientations, with
// the top left of its bounds at (0, 0). In a rule that treats some orientations differently,
// those keep different forms. So do the phases of an object: its apgcode is what they share.
func (p Pattern) Canonical() Pattern {
	var least Pattern
	var leastKey Key
	for i, symmetry := range object.SymmetriesOf(p.tree().Rule()) {
		image := Pattern(p.tree().Transform(symmetry).AtOrigin())
		if key := image.Key(); i == 0 || bytes.Compare(key[:], leastKey[:]) < 0 {
			least, leastKey = image, key
		}
	}
	return least
}
