package life_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/boundless-life/life"
)

func TestBadOptions(t *testing.T) {
	for word, o := range map[string]life.Options{"engine": {Engine: 9}, "threads": {Threads: -1}, "memory": {Memory: -1}} {
		if _, err := life.NewUniverse(life.Pattern{}, o); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%+v gave %v", o, err)
		}
	}
}

func TestUniverseGoesOnAfterErrors(t *testing.T) {
	p := life.Soup("x")
	u := must(life.NewUniverse(p, life.Options{}))
	defer u.Close()
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := u.Advance(canceled, 5); !errors.Is(err, context.Canceled) {
		t.Errorf("a canceled advance gave %v", err)
	}
	if err := u.Advance(t.Context(), -1); err == nil || !strings.Contains(err.Error(), "negative") {
		t.Errorf("a negative advance gave %v", err)
	}
	if err := u.Advance(t.Context(), 5); err != nil || !u.Pattern().Equal(must(p.Advance(5))) {
		t.Errorf("generation %v is wrong: %v", u.Generation(), err)
	}
}

func TestPatternsOutliveTheirUniverse(t *testing.T) {
	p := life.Soup("x")
	for _, engine := range []life.Engine{life.Tile, life.Hash} {
		u := must(life.NewUniverse(p, life.Options{Engine: engine}))
		if err := u.Advance(t.Context(), 100); err != nil || u.Engine() != engine {
			t.Fatalf("%v ran: %v", u.Engine(), err)
		}
		kept := u.Pattern()
		if err := u.Advance(t.Context(), 100); err != nil {
			t.Fatal(err)
		}
		u.Close()
		u.Close()
		if !kept.Equal(must(p.Advance(100))) {
			t.Errorf("%v: the pattern changed", engine)
		}
		if err := u.Advance(t.Context(), 1); !errors.Is(err, life.ErrClosed) || u.Population().Sign() != 0 {
			t.Errorf("%v: once closed, %v", engine, err)
		}
	}
}

// A Progress function is often a method of whatever holds the universe.
func TestForgottenUniverseIsFreed(t *testing.T) {
	forget := func() weak.Pointer[life.Universe] {
		var owner struct {
			universe *life.Universe
			done     float64
		}
		owner.universe = must(life.NewUniverse(life.Soup("x"), life.Options{Progress: func(p life.Progress) { owner.done = p.Done }}))
		return weak.Make(owner.universe)
	}
	forgotten := forget()
	if runtime.GC(); forgotten.Value() != nil {
		t.Error("the universe is still held")
	}
}
