package life

import (
	"context"
	"errors"
	"fmt"

	"github.com/boundless-life/life/internal/pattern"
)

// Soup returns the random 16×16 pattern that apgsearch and Catagolue know by
// the same id. Its top-left corner is (0, 0).
func Soup(id string) Pattern { return Pattern(pattern.Soup(id)) }

// RandomSoup returns a random rectangle of up to 2^32 cells, whose top-left
// corner is (0, 0). Each cell lives with the probability density.
//
// The same arguments always give the same cells: row by row, a cell lives if
// the next Float64 of math/rand/v2's ChaCha8, keyed with the SHA-256 of id, is
// below density.
func RandomSoup(id string, width, height int64, density float64) (Pattern, error) {
	p, err := pattern.RandomSoup(id, width, height, density)
	return Pattern(p), err
}

// SoupOptions describe a random pattern. The zero value describes that of [Soup].
type SoupOptions struct {
	// Width, Height and Density are the arguments of [RandomSoup]. If all three
	// are 0, the cells are those of apgsearch's soup instead.
	Width, Height int64
	Density       float64
	// Rule is the soup's rule. If it has a bounded grid, the soup is centered there.
	Rule Rule
	// Memory, if above 0, is about the most bytes that making the soup may take.
	Memory int64
	// Symmetry is one of [SoupSymmetries], in either case; "" means C1, that of [Soup]. It has its
	// own size and density, so it does not go with the fields for those.
	Symmetry string
}

// SoupSymmetries returns the names of apgsearch's twenty kinds of soup, such as "C1", "D8_4"
// and "1x256". docs/census.md describes them.
func SoupSymmetries() (names []string) {
	for _, s := range pattern.SoupSymmetries {
		names = append(names, s.Name)
	}
	return names
}

// Soup returns the soup with the given id. It fails with ctx's error, with
// [ErrOutOfMemory], or with an [*OffGridError] if the soup is larger than its grid.
func (o SoupOptions) Soup(ctx context.Context, id string) (Pattern, error) {
	cells, err := o.cells(ctx, id)
	if err != nil {
		return Pattern{}, err
	}
	p := Pattern(cells).WithRule(o.Rule)
	if p.tree().Rule().Grid().Bounded() {
		p = p.Centered()
	}
	if err := p.tree().CheckGrid(); err != nil {
		return Pattern{}, err
	}
	return p, nil
}

// Size returns the width and the height of the rectangle that the soup fills, whose top-left
// cell is (0, 0) on the plane. They are 0 if the symmetry is unknown.
func (o SoupOptions) Size() (width, height int64) {
	if o.Width != 0 || o.Height != 0 || o.Density != 0 {
		return o.Width, o.Height
	}
	symmetry, err := pattern.ParseSoupSymmetry(o.Symmetry)
	if err != nil {
		return 0, 0
	}
	return int64(symmetry.Width), int64(symmetry.Height)
}

func (o SoupOptions) cells(ctx context.Context, id string) (pattern.Pattern, error) {
	if o.Width == 0 && o.Height == 0 && o.Density == 0 {
		symmetry, err := pattern.ParseSoupSymmetry(o.Symmetry)
		if err != nil {
			return pattern.Pattern{}, err
		}
		return symmetry.Soup(id), nil
	}
	if o.Symmetry != "" {
		return pattern.Pattern{}, errors.New("a soup with a symmetry has its own size and density")
	}
	// A soup is held in leaves of the tree, and a sparse one has a leaf for each live cell.
	area := float64(o.Width) * float64(o.Height)
	leaves := area * min(o.Density, 1.0/(pattern.LeafSize*pattern.LeafSize))
	// Each leaf is held twice while the soup is made. The other half is an estimate of the nodes above it.
	bytes := leaves * 2.5 * float64(pattern.LeafBytes)
	// More memory would not help a soup that is over MaxSoup, so that error is left to come first.
	if o.Memory > 0 && bytes > float64(o.Memory) && area <= pattern.MaxSoup {
		return pattern.Pattern{}, fmt.Errorf("%w: the soup takes about %.0f MiB", ErrOutOfMemory, bytes/(1<<20))
	}
	return pattern.RandomSoupContext(ctx, id, o.Width, o.Height, o.Density)
}
