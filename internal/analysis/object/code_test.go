package object

import (
	"testing"

	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
)

// A bound that is too high would skip the canonical phase, and one that is too low would skip none.
func TestLeastLengthBoundsTheEncoding(t *testing.T) {
	random := lifetest.Seeded(1)
	for range 500 {
		width := 1 + random.Int64N(200)
		var c Coder
		for range 1 + random.IntN(60) {
			c.image = append(c.image, geom.Cell{X: random.Int64N(width) - 9, Y: random.Int64N(30) - 9})
		}
		c.image = Sorted(c.image)
		got, length := c.leastLength(Shape(c.image).Box()), len(format.AppendWechsler(nil, c.image))
		if got > length || width < 40 && got != length {
			t.Fatalf("%v: the bound is %d, and the length %d", c.image, got, length)
		}
	}
}
