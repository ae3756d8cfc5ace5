package tally

import (
	"context"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/census/soup"
)

func TestASlowSoupIsAbandoned(t *testing.T) {
	// This soup runs for half a minute.
	const slowRule = "MAPAAIEAIAgAIQABIAAAAAAAoAAAAAAAAAAIAAAABAAAAAACAAACACAAEAAAAAAAAAAAAAAAAAAAAAAAAAAQAMAAA"
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	var searcher Searcher
	unit := Unit{Identity: Identity{Classifier: soup.Version, Rule: slowRule, Seed: "s969358_"}, Soups: 1}
	if report, err := searcher.Search(ctx, unit); err != nil || report.Soups != 0 || report.check() != nil {
		t.Fatalf("%+v, %v", report, err)
	}
	unit.Seed = "other"
	if report, err := searcher.Search(t.Context(), unit); err != nil || report.Soups != 1 {
		t.Errorf("afterward: %+v, %v", report, err)
	}
}

func TestTheCapNeverChangesAResult(t *testing.T) {
	run := func(memory int64) (Result, error) {
		options := Options{Seed: "cap", Rule: must(life.ParseRule("B3/S12345")), Memory: memory}
		return must(Open(4, options)).Run(t.Context(), Locally(2))
	}
	want := must(run(0))
	var refused, finished int
	for memory := int64(8 << 10); memory <= 32<<20; memory *= 4 {
		got, err := run(memory)
		switch {
		case errors.Is(err, life.ErrOutOfMemory):
			refused++
		case err == nil && reflect.DeepEqual(got, want):
			finished++
		default:
			t.Errorf("with %d bytes: %v, %v", memory, got.Objects, err)
		}
	}
	if refused == 0 || finished == 0 {
		t.Errorf("%d caps were refused and %d finished", refused, finished)
	}
}
