package identify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/boundless-life/life"
)

// Naming an engine turns the census's board off, so the general search is its slow twin.
func TestTheBoardAgreesWithTheSearch(t *testing.T) {
	general := Options{Timeout: patient.Timeout, Run: life.Options{Engine: life.Tile, Threads: 1}}
	var patterns []life.Pattern
	for i := range 120 {
		patterns = append(patterns, inRule(life.Soup(fmt.Sprint("board", i)), []string{"B3/S23", "B3/S23", "B36/S125", "B3/S2-i34q"}[i%4]))
	}
	// A glider passes each target at every distance, after a spark has made the pattern aperiodic.
	for _, target := range []string{"block", "blinker", "boat", "lwss"} {
		for lane := range int64(16) {
			patterns = append(patterns, named("glider").Union(parse("o!").Move(-9, 0)).Union(named(target).Move(20+lane, 26)))
		}
	}
	for _, p := range patterns {
		got, want := must(Pattern(t.Context(), p, patient)), must(Pattern(t.Context(), p, general))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%v\ngot  %v\nwant %v", p, got, want)
		}
	}
}

func TestEachKeepsTheOrderAndGoesOnAfterErrors(t *testing.T) {
	inputs := func(yield func(Input) bool) {
		for i := 0; ; i++ {
			input := Input{Source: fmt.Sprint(i), Pattern: life.Soup(fmt.Sprint("each", i))}
			switch i {
			case 3:
				input.Err = errors.New("unreadable")
			case 4:
				input.Pattern = inRule(input.Pattern, "B3/S23:T4,4")
			}
			if !yield(input) {
				return
			}
		}
	}
	n := 0
	for a := range Each(t.Context(), inputs, patient) {
		if a.Source != fmt.Sprint(n) || (a.Err != nil) != (n == 3 || n == 4) {
			t.Fatalf("answer %d: %v, %v", n, a.Source, a.Err)
		}
		if a.Err == nil && !reflect.DeepEqual(a.Result, identified(t, a.Pattern, patient)) {
			t.Errorf("answer %d: %v", n, a.Result)
		}
		if line := string(must(json.Marshal(a))); n == 3 && line != `{"source":"3","error":"unreadable"}` {
			t.Error(line)
		}
		if n++; n == 12 {
			break
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	n = 0
	for range Each(ctx, inputs, patient) {
		cancel()
		n++
	}
	if n != 1 {
		t.Errorf("%d answers, though the context ended after the first", n)
	}
}
