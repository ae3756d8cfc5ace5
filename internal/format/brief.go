package format

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/pattern"
)

// Brief returns p as RLE if that is short, and otherwise one line that describes it.
func Brief(p pattern.Pattern) string {
	const mostCells, mostBytes = 10_000, 64 << 10 // as life.Pattern.String promises
	if p.StateMass() <= mostCells {
		var text strings.Builder
		_, err := Write(context.Background(), &text, p, WriteOptions{Format: RLE})
		if err == nil && text.Len() <= mostBytes {
			return text.String()
		}
	}
	// Ordinary numbers get no commas, which would be confusing in a pair of coordinates.
	number := func(n *big.Int) string {
		if n.IsInt64() {
			return n.String()
		}
		return count.Short(n)
	}
	box := p.Bounds()
	return fmt.Sprintf("%s live cells in %s×%s at (%s, %s), generation %s, rule %v", number(p.Population()),
		number(box.Width), number(box.Height), number(box.X), number(box.Y), number(p.Generation()), p.Rule())
}
