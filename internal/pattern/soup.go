package pattern

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
)

// MaxSoup is the most cells that a random soup may cover: 512 MiB of bits.
const MaxSoup = 1 << 32

// RandomSoup returns a rectangle at (0, 0) whose cells, row by row, live if the
// next Float64 of ChaCha8, keyed with the id's SHA-256, is below density. People keep
// ids and expect the same cells for good, so this recipe may not change.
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
