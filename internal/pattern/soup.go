package pattern

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"math/rand/v2"
)

// People keep soup ids and expect the same cells for good: neither recipe may change.

const (
	// SoupSize is the side of a standard soup, as in apgsearch.
	SoupSize = 16
	// MaxSoup is the most cells that a random soup may cover: 512 MiB of bits.
	MaxSoup = 1 << 32
)

// SoupRows returns the standard soup with an id: bit x of row y is cell (x, y).
// Row y is bytes 2y and 2y+1 of the id's SHA-256, highest bit leftmost.
func SoupRows(id string) (rows [SoupSize]uint16) {
	digest := sha256.Sum256([]byte(id))
	for y := range rows {
		rows[y] = bits.Reverse16(binary.BigEndian.Uint16(digest[2*y:]))
	}
	return rows
}

// Soup returns [SoupRows] as a pattern.
func Soup(id string) Pattern {
	var leaf Leaf
	for y, row := range SoupRows(id) {
		leaf[y] = uint32(row)
	}
	return New(NewLeaf(&leaf), nil, nil)
}

// RandomSoup returns a rectangle at (0, 0) whose cells, row by row, live if the
// next Float64 of ChaCha8, keyed with the id's SHA-256, is below density.
func RandomSoup(id string, width, height int64, density float64) (Pattern, error) {
	return RandomSoupContext(context.Background(), id, width, height, density)
}

// RandomSoupContext is [RandomSoup] that stops with ctx's error when ctx ends.
func RandomSoupContext(ctx context.Context, id string, width, height int64, density float64) (Pattern, error) {
	switch {
	case width < 1 || height < 1:
		return Pattern{}, fmt.Errorf("a soup of %d×%d: each side must be at least 1", width, height)
	case !(density >= 0 && density <= 1):
		return Pattern{}, fmt.Errorf("density %v is not between 0 and 1", density)
	case max(width, LeafSize) > MaxSoup/max(height, LeafSize):
		return Pattern{}, fmt.Errorf("%w for a soup: %d×%d is over 2^32 cells, counting a side as at least %d", ErrTooLarge, width, height, LeafSize)
	}
	random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(id))))
	var canvas Canvas
	for y := range height {
		for x := int64(0); x < width; x += 64 {
			if err := ctx.Err(); err != nil {
				return Pattern{}, err
			}
			var word uint64
			for i := range min(64, width-x) {
				var alive uint64
				if random.Float64() < density {
					alive = 1
				}
				word |= alive << i
			}
			canvas.SetWord(x, y, word)
		}
	}
	return canvas.Pattern(), nil
}
