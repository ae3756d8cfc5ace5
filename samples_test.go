package life_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/boundless-life/life"
)

func newUniverse(t *testing.T, p life.Pattern, o life.Options) *life.Universe {
	u := must(life.NewUniverse(p, o))
	t.Cleanup(u.Close)
	return u
}

func TestPopulationsAreThoseOfAdvance(t *testing.T) {
	start := must(life.Named("acorn")).WithGeneration(big.NewInt(100))
	for _, c := range []struct {
		n, every int64
		want     []int64
	}{
		{0, 0, []int64{100}},
		{3, 0, []int64{100, 101, 102, 103}},
		{20, 10, []int64{100, 110, 120}},
		{25, 10, []int64{100, 110, 120, 125}},
		{5, 1000, []int64{100, 105}},
	} {
		var got []int64
		u := newUniverse(t, start, life.Options{})
		for s, err := range u.Populations(t.Context(), big.NewInt(c.n), life.SampleOptions{Every: big.NewInt(c.every)}) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, s.Generation.Int64())
			if want := must(start.Advance(s.Generation.Int64() - 100)).Population(); s.Population.Cmp(want) != 0 {
				t.Errorf("%v cells at generation %v, want %v", s.Population, s.Generation, want)
			}
			s.Generation.SetInt64(-1) // The sample is the caller's own.
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%d generations, every %d: sampled %v, want %v", c.n, c.every, got, c.want)
		}
	}
}

func TestLogarithmicSamples(t *testing.T) {
	for _, text := range []string{"0", "1", "1000", "1000000000000000000", fmt.Sprintf("1%0100d", 0)} {
		n, _ := new(big.Int).SetString(text, 10)
		var times []*big.Int
		u := newUniverse(t, must(life.Named("block")), life.Options{})
		for s, err := range u.Populations(t.Context(), n, life.SampleOptions{Logarithmic: true}) {
			times = append(times, must(s, err).Generation)
		}
		if times[0].Sign() != 0 || times[len(times)-1].Cmp(n) != 0 || len(times) > 402 {
			t.Errorf("%v: %d samples from %v to %v", n, len(times), times[0], times[len(times)-1])
		}
		for i := 2; i < len(times); i++ {
			if times[i].Cmp(times[i-1]) <= 0 || times[i].Cmp(new(big.Int).Lsh(times[i-1], 1)) > 0 {
				t.Errorf("%v: %v follows %v", n, times[i], times[i-1])
			}
		}
	}
}

func TestPopulationsStop(t *testing.T) {
	u := newUniverse(t, must(life.Named("glider")), life.Options{})
	for s, err := range u.Populations(t.Context(), big.NewInt(1e18), life.SampleOptions{}) {
		if must(s, err).Generation.Int64() == 7 {
			break
		}
	}
	if u.Generation().Int64() != 7 {
		t.Errorf("the loop was left at generation 7, and the universe is at %v", u.Generation())
	}

	errorsOf := func(ctx context.Context, n, every int64) (all []error) {
		for _, err := range u.Populations(ctx, big.NewInt(n), life.SampleOptions{Every: big.NewInt(every)}) {
			if err != nil {
				all = append(all, err)
			}
		}
		return all
	}
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if all := errorsOf(canceled, 100, 1); len(all) != 1 || !errors.Is(all[0], context.Canceled) {
		t.Errorf("after canceling: %v", all)
	}
	if len(errorsOf(t.Context(), -1, 1)) != 1 || len(errorsOf(t.Context(), 1, -1)) != 1 {
		t.Error("a negative number must give one error")
	}
}

// No segment here is long enough for an engine to report on it.
func TestProgressCoversAllSamples(t *testing.T) {
	var reports []life.Progress
	u := newUniverse(t, must(life.Named("glider")), life.Options{Progress: func(at life.Progress) { reports = append(reports, at) }})
	for s, err := range u.Populations(t.Context(), big.NewInt(4), life.SampleOptions{}) {
		if must(s, err).Generation.Int64() == 3 {
			time.Sleep(110 * time.Millisecond)
		}
	}
	if !slices.ContainsFunc(reports, func(at life.Progress) bool { return at.Generation.Int64() == 3 && at.Done == 0.75 }) {
		t.Errorf("generation 3 of 4 was not reported as 0.75 done: %v", reports)
	}
}
