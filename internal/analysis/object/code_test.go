package object

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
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

func codeOf(an *Analyzer, o *Object) string {
	code, err := an.Code(o)
	if err != nil {
		return err.Error()
	}
	return code
}

func TestOnlyALongCodeIsCanceled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	an := newAnalyzer(t, rule.Rule{})
	an.ctx = ctx
	cancel()
	block := read(t, "2o$2o!")
	long := &Object{Period: uninterruptedCells, Phases: slices.Repeat([]Shape{block}, uninterruptedCells)}
	if code, err := an.Code(long); !errors.Is(err, context.Canceled) {
		t.Errorf("the long period got %q, %v", code, err)
	}
	if code := codeOf(an, &Object{Period: 1, Phases: []Shape{block}}); code != "xs4_33" {
		t.Errorf("the block got %q", code)
	}
}
