package life

import "github.com/boundless-life/life/internal/pattern"

// Soup returns the random 16×16 pattern that apgsearch and Catagolue know by
// the same id. Its top-left corner is (0, 0).
func Soup(id string) Pattern { return Pattern(pattern.Soup(id)) }

// RandomSoup returns a random rectangle of up to 2^32 cells, whose top-left
// corner is (0, 0), in which a cell lives with the chance density.
//
// The same arguments always give the same cells: row by row, a cell lives if
// the next Float64 of math/rand/v2's ChaCha8, keyed with the SHA-256 of id, is
// below density.
func RandomSoup(id string, width, height int64, density float64) (Pattern, error) {
	p, err := pattern.RandomSoup(id, width, height, density)
	return Pattern(p), err
}
