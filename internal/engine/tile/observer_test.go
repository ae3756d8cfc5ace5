package tile

import (
	"context"
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func observing(t *testing.T, r rule.Rule, cells []geom.Cell) *Observer {
	t.Helper()
	stepper, err := kernel.New(r)
	if err != nil {
		t.Fatal(err)
	}
	o := NewObserver(t.Context(), stepper, nil)
	t.Cleanup(o.Close)
	if err := o.Load(cells); err != nil {
		t.Fatal(err)
	}
	return o
}

func cellsOf(w lifetest.World) []geom.Cell { return slices.SortedFunc(maps.Keys(w), geom.Cell.Compare) }

func boxOf(cells []geom.Cell) geom.Box {
	box := cells[0].Box()
	for _, c := range cells {
		box = box.Union(c.Box())
	}
	return box
}

// Some runs load cells, and the others a pattern.
func TestObserverAgreesWithTheReference(t *testing.T) {
	for seed := range uint64(30) {
		random := lifetest.Seeded(seed)
		r := lifetest.RandomRule(random)
		world := lifetest.Soup(random, random.Int64N(99)-99, random.Int64N(99)-50, 55, 20, 0.3)
		o := observing(t, r, cellsOf(world))
		if seed%3 > 0 {
			if err := o.LoadPattern(world.Pattern()); err != nil {
				t.Fatal(err)
			}
		}
		o.KeepEnvelope()
		envelope, box, flips := maps.Clone(world), boxOf(cellsOf(world)), 0
		for range 20 {
			next := world.Step(r)
			either := maps.Clone(world)
			maps.Copy(either, next)
			flips += 2*len(either) - len(world) - len(next)
			world = next
			maps.Copy(envelope, world)
			if err := o.Step(); err != nil {
				t.Fatal(err)
			}
			box = o.Extend(box)
		}
		if !slices.Equal(o.Cells(), cellsOf(world)) || !o.Pattern().Equal(world.Pattern()) || o.Population != int64(len(world)) {
			t.Errorf("seed %d: wrong cells", seed)
		}
		if !slices.Equal(o.Envelope(), cellsOf(envelope)) || box != boxOf(cellsOf(envelope)) {
			t.Errorf("seed %d: wrong envelope", seed)
		}
		if o.Flips != int64(flips) || o.Generation != 20 {
			t.Errorf("seed %d: %d flips in %d generations, want %d in 20", seed, o.Flips, o.Generation, flips)
		}
	}
}

func TestAShipIsRecognizedAnywhereAndLeavesNoTrail(t *testing.T) {
	o := observing(t, rule.Rule{}, cellsOf(lifetest.Picture("ooo o.. .o.")))
	mark := o.Mark()
	for generation := int64(1); generation <= 4000; generation++ {
		if err := o.Step(); err != nil {
			t.Fatal(err)
		}
		if move, ok := o.Repeats(mark); ok != (generation%4 == 0) || ok && move != (geom.Cell{X: -generation / 4, Y: -generation / 4}) {
			t.Fatalf("generation %d: Repeats = %v, %v", generation, move, ok)
		}
	}
	if o.engine.Tiles() > 12 {
		t.Errorf("a glider holds %d tiles", o.engine.Tiles())
	}
}

func TestLoadKeepsToItsMemoryAndContext(t *testing.T) {
	var cells []geom.Cell
	for x := range int64(1000) {
		cells = append(cells, geom.Cell{X: 1000 * x})
	}
	stepper, err := kernel.New(rule.Rule{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	memory := budget.New(10 * BytesEach)
	o := NewObserver(ctx, stepper, memory)
	if err := o.Load(cells); !errors.Is(err, budget.ErrOutOfMemory) || o.engine.Tiles() > 10 {
		t.Errorf("got %v, with %d tiles", err, o.engine.Tiles())
	}
	cancel()
	if err := o.Load(cells[:1]); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
	o.Close()
	if memory.Used() != 0 {
		t.Errorf("%d bytes are still reserved", memory.Used())
	}
}
