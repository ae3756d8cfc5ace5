package object

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func TestGroupsAreThoseOfTheListedEnvelope(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		r := rule.Rule{}
		if trial%2 == 1 {
			r = lifetest.RandomRule(random)
		}
		an := newAnalyzer(t, r)
		var cells []geom.Cell
		for range 200 + random.IntN(2500) {
			cells = append(cells, geom.Cell{X: random.Int64N(150) - 70, Y: random.Int64N(110) - 70})
		}
		first := Sorted(cells)
		run := an.NewObserver()
		err := run.Load(first)
		run.KeepEnvelope()
		if err := errors.Join(err, run.Advance(random.Int64N(6))); err != nil {
			t.Fatal(err)
		}
		envelope := run.Envelope()
		labels, count := components(envelope, reach).number()
		var want [][]Shape
		for _, cells := range []Shape{first, run.Cells()} {
			want = append(want, distribute(cells, inherit(cells, envelope, labels), count))
		}
		if got, err := an.groupByEnvelope(run, first, run.Cells()); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("trial %d in %v: the groups differ, %v", trial, r, err)
		}
		run.Close()
	}
}

func TestAnExplosionStopsAtTheBudget(t *testing.T) {
	replicator, _ := rule.Parse("B1357/S1357")
	memory := budget.New(1 << 20)
	an, _ := NewAnalyzer(t.Context(), replicator, memory)
	_, separateErr := an.Separate(Shape{{}}, 1<<20)
	_, emitterErr := an.FindEmitter(Shape{{}}, 254)
	_, advanceErr := an.Advance(Shape{{}}, 127)
	for _, err := range []error{separateErr, emitterErr, advanceErr} {
		if !errors.Is(err, budget.ErrOutOfMemory) {
			t.Errorf("the error is %v", err)
		}
	}
	if an.Close(); memory.Used() != 0 {
		t.Errorf("%d bytes are still reserved", memory.Used())
	}
}

func TestACanceledSearchForEncountersProvesNothing(t *testing.T) {
	an := newAnalyzer(t, rule.Rule{})
	objects, err := an.Separate(union(read(t, "bo$2bo$3o!"), read(t, "2o$2o!").Moved(geom.Cell{X: 50, Y: 50})), 4)
	if _, meet, _ := an.NextEncounter(objects); err != nil || !meet {
		t.Fatal(meet, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	an.SetContext(ctx)
	if _, _, err := an.NextEncounter(objects); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
