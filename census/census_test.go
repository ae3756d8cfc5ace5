package census_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life/census"
	"github.com/boundless-life/life/internal/lifetest"
)

// apgsearch stops a soup by a heuristic, so its own versions differ this much.
func TestAgreesWithAPublishedCensus(t *testing.T) {
	text, err := os.ReadFile(lifetest.Data(t, "known/census-benchseed.txt"))
	if err != nil {
		t.Fatal(err)
	}
	result, err := census.Run(t.Context(), 200_000, census.Options{Seed: "benchseed"})
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var code string
		var want int64
		if _, err := fmt.Sscan(line, &code, &want); err != nil {
			t.Fatal(err)
		}
		if got := result.Objects[code]; got == 0 || max(got-want, want-got) > max(want/2000, 1) {
			t.Errorf("%s: got %d, want %d", code, got, want)
		}
		delete(result.Objects, code)
	}
	if len(result.Objects) > 0 {
		t.Errorf("not in the published census: %v", result.Objects)
	}
}

func TestCanceledCensusKeepsItsCheckpoint(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var told int64
	options := census.Options{Seed: "a", Checkpoint: filepath.Join(t.TempDir(), "c.json"), Progress: func(soups int64) {
		if told = soups; soups > 0 {
			cancel()
		}
	}}
	if _, err := census.Run(ctx, 1e12, options); !errors.Is(err, context.Canceled) || told == 0 {
		t.Fatalf("got %v after %d soups", err, told)
	}
	if _, err := census.Run(t.Context(), told-1, options); !errors.Is(err, census.ErrCheckpoint) {
		t.Errorf("asking for fewer soups than it holds: got %v", err)
	}
}

func TestStartedTellsTheSeedAndTheSoupsAlreadyCounted(t *testing.T) {
	var seeds []string
	var counts []int64
	options := census.Options{Checkpoint: filepath.Join(t.TempDir(), "c.json"), Started: func(seed string, soups int64) {
		seeds = append(seeds, seed)
		counts = append(counts, soups)
	}}
	if _, err := census.Run(t.Context(), 20, options); err != nil {
		t.Fatal(err)
	}
	result, err := census.Run(t.Context(), 30, options)
	if err != nil || !slices.Equal(seeds, []string{result.Seed, result.Seed}) || !slices.Equal(counts, []int64{0, 20}) {
		t.Errorf("started with %q and %v, and ended with %q, %v", seeds, counts, result.Seed, err)
	}
}
