package object

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func newAnalyzer(t *testing.T, r rule.Rule) *Analyzer {
	t.Helper()
	an, err := NewAnalyzer(t.Context(), r, budget.New(DefaultMemory))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(an.Close)
	return an
}

// read returns the cells of RLE or of an apgcode.
func read(t *testing.T, text string) Shape {
	t.Helper()
	document, err := format.Read(t.Context(), strings.NewReader(text), format.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return ShapeOf(document.Pattern)
}

func shapeOf(w lifetest.World) Shape { return Sorted(slices.Collect(maps.Keys(w))) }

func TestFindPeriod(t *testing.T) {
	an := newAnalyzer(t, rule.Rule{})
	for _, c := range []struct {
		text   string
		period int64 // 0 for none
		move   geom.Cell
	}{
		{"2o$2o!", 1, geom.Cell{}},
		{pulsar, 3, geom.Cell{}},
		{glider, 4, geom.Cell{X: 1, Y: 1}},
		{"xp15_4r4z4r4", 0, geom.Cell{}}, // longer than the limit
		{"2o$o!", 0, geom.Cell{}},        // becomes a block, and never returns
		{"2o!", 0, geom.Cell{}},
	} {
		p := read(t, c.text).Pattern()
		run, err := an.Observe(p)
		if err != nil {
			t.Fatal(err)
		}
		defer run.Close()
		move, err := FindPeriod(run, 12, run.Step)
		if errors.Is(err, ErrNotPeriodic) != (c.period == 0) || err == nil && (run.Generation != c.period || move != c.move) {
			t.Errorf("%s: FindPeriod gives %v after %d generations, %v", c.text, move, run.Generation, err)
		}
		period, move, err := LeastPeriod(p, 24, func(p pattern.Pattern, n int64) (pattern.Pattern, error) {
			later, err := an.Advance(ShapeOf(p), n)
			return later.Pattern(), err
		})
		if err != nil || period != c.period || period > 0 && move != c.move {
			t.Errorf("%s: LeastPeriod gives %d, %v, %v", c.text, period, move, err)
		}
	}
}

func TestAnalyzerGivesItsMemoryBack(t *testing.T) {
	memory := budget.New(DefaultMemory)
	an, err := NewAnalyzer(t.Context(), rule.Rule{}, memory)
	if err != nil {
		t.Fatal(err)
	}
	e, err := an.FindEmitter(read(t, blinkerPuffer), 120)
	if err == nil {
		_, err = an.CheckCollisions(e)
	}
	held := memory.Used()
	an.Close()
	if err != nil || held == 0 || memory.Used() != 0 {
		t.Errorf("%d bytes before Close and %d after, %v", held, memory.Used(), err)
	}
}
