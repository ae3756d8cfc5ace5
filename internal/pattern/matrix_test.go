package pattern_test

import (
	"math"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

func TestRowsArePackedAndUnpacked(t *testing.T) {
	random := lifetest.Seeded(1)
	for length := 1; length <= 64; length++ {
		word := random.Uint64() >> (64 - length)
		row := make([]int, length)
		pattern.UnpackRow(row, word)
		for x, entry := range row {
			if entry != int(word>>x&1) {
				t.Fatalf("entry %d of %x is %d", x, word, entry)
			}
		}
		if got, ok := pattern.PackRow(row); got != word || !ok {
			t.Errorf("%x is packed as %x, %v", word, got, ok)
		}
		for x, entry := range row {
			for _, row[x] = range []int{2, -1, math.MinInt} {
				if _, ok := pattern.PackRow(row); ok {
					t.Errorf("%d passes at %d of %d", row[x], x, length)
				}
			}
			row[x] = entry
		}
	}
}
