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
	"github.com/boundless-life/life/internal/rule"
)

func newLab(t *testing.T, r rule.Rule) *Analyzer {
	t.Helper()
	l, err := NewAnalyzer(t.Context(), r, budget.New(DefaultMemory))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// read returns the cells of RLE or of an apgcode.
func read(t *testing.T, text string) Shape {
	t.Helper()
	document, err := format.Read(strings.NewReader(text), format.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return ShapeOf(document.Pattern)
}

func shapeOf(w lifetest.World) Shape { return Sorted(slices.Collect(maps.Keys(w))) }

func TestFieldAgreesWithTheReference(t *testing.T) {
	for seed := range uint64(20) {
		random := lifetest.Seeded(seed)
		r := lifetest.RandomRule(random)
		world := lifetest.Soup(random, random.Int64N(99)-99, random.Int64N(99)-50, 55, 20, 0.3)
		f := newLab(t, r).NewObserver()
		if seed%2 == 0 {
			f.Load(shapeOf(world))
		} else if err := f.LoadPattern(world.Pattern()); err != nil {
			t.Fatal(err)
		}
		f.Sweep()
		swept, box, flips := maps.Clone(world), shapeOf(world).Box(), 0
		for range 20 {
			next := world.Step(r)
			flips += len(shapeOf(next).without(shapeOf(world))) + len(shapeOf(world).without(shapeOf(next)))
			world = next
			maps.Copy(swept, world)
			if err := f.Step(); err != nil {
				t.Fatal(err)
			}
			box = f.Extend(box)
		}
		if !slices.Equal(f.Shape(), shapeOf(world)) || !f.Pattern().Equal(world.Pattern()) || f.Population != int64(len(world)) {
			t.Errorf("seed %d: wrong cells", seed)
		}
		if !slices.Equal(f.Swept(), shapeOf(swept)) || box != shapeOf(swept).Box() {
			t.Errorf("seed %d: wrong swept area", seed)
		}
		if f.Flips != int64(flips) {
			t.Errorf("seed %d: %d flips, want %d", seed, f.Flips, flips)
		}
	}
}

func TestAShipIsRecognizedAnywhereAndLeavesNoTrail(t *testing.T) {
	f := newLab(t, rule.Rule{}).NewObserver()
	f.Load(read(t, "3o$o$bo!"))
	mark := f.Mark()
	for generation := int64(1); generation <= 4000; generation++ {
		if err := f.Step(); err != nil {
			t.Fatal(err)
		}
		if move, ok := f.Repeats(mark); ok != (generation%4 == 0) || ok && move != (geom.Cell{X: -generation / 4, Y: -generation / 4}) {
			t.Fatalf("generation %d: Repeats = %v, %v", generation, move, ok)
		}
	}
	if len(f.tiles) > 12 {
		t.Errorf("a glider holds %d tiles", len(f.tiles))
	}
}

func TestLoadKeepsToItsMemory(t *testing.T) {
	var cells Shape
	for x := range int64(1000) {
		cells = append(cells, geom.Cell{X: 1000 * x})
	}
	l := newLab(t, rule.Rule{})
	l.memory = budget.New(40 * tileBytes)
	if _, err := l.Advance(cells, 0); !errors.Is(err, budget.ErrOutOfMemory) || len(l.scratch.tiles) > 20 {
		t.Errorf("got %v, with %d tiles", err, len(l.scratch.tiles))
	}
}
