package tally

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t *testing.T, soups int64, options Options, threads int) Result {
	return must(must(Open(soups, options)).Run(t.Context(), Locally(threads)))
}

func same(t *testing.T, got, want Result) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestResultIsTheSameOnAnyThreads(t *testing.T) {
	options := Options{Seed: "threads"}
	same(t, run(t, 1000, options, 5), run(t, 1000, options, 1))
}

// Units are searched in part, merged out of order and twice, and lost in crashes.
func TestResultIsTheSameThroughAnyHistory(t *testing.T) {
	const soups = 600
	options := Options{Seed: "history"}
	want := run(t, soups, options, 1)
	options.Checkpoint = filepath.Join(t.TempDir(), "c.json")
	random, state := lifetest.Seeded(1), must(Open(soups, options))
	var (
		searcher Searcher
		reports  []Report
		late     int
	)
	for !state.Complete() {
		if unit, ok := state.Take(); ok {
			part := unit
			searcher.MinLifespan = state.MinLifespan()
			part.Soups = 1 + random.Int64N(unit.Soups)
			report := must(searcher.Search(t.Context(), part))
			report.Unit = unit
			reports = append(reports, report, report)
		}
		for range random.IntN(min(len(reports), 4) + 1) {
			i := random.IntN(len(reports))
			if err := state.Merge(reports[i]); errors.Is(err, ErrLate) {
				late++
			} else if err != nil {
				t.Fatal(err)
			}
			reports = slices.Delete(reports, i, i+1)
		}
		switch random.IntN(12) {
		case 0, 1:
			if err := state.Save(); err != nil {
				t.Fatal(err)
			}
		case 2:
			state = must(Open(soups, options))
		}
	}
	same(t, state.result(), want)
	if late == 0 {
		t.Error("no report was late")
	}
}

func TestCanceledCensusGoesOnAndExtends(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := Options{Checkpoint: filepath.Join(t.TempDir(), "c.json")}
	state := must(Open(MaxSoups, options))
	_, err := state.Run(ctx, func(ctx context.Context, s *State) error {
		unit, _ := s.Take()
		report := must(new(Searcher).Search(ctx, Unit{Identity: unit.Identity, Soups: 100}))
		report.Unit = unit
		err := s.Merge(report)
		cancel()
		return errors.Join(err, Locally(2)(ctx, s))
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if counted := must(Open(MaxSoups, options)).Counted(); counted == 0 {
		t.Error("nothing was saved")
	}
	// The seed that was chosen comes from the checkpoint.
	for _, soups := range []int64{200, 200, 350} {
		same(t, run(t, soups, options, 2), run(t, soups, Options{Seed: state.Seed}, 1))
	}
}

func copyOfStoredCheckpoint(t *testing.T, edit func(string) string) (path, text string) {
	path, text = filepath.Join(t.TempDir(), "c.json"), edit(string(must(os.ReadFile("testdata/checkpoint-1.json"))))
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path, text
}

// Every later release must open this file: never write it again.
func TestVersion1CheckpointOpens(t *testing.T) {
	path, _ := copyOfStoredCheckpoint(t, strings.Clone)
	options := Options{Checkpoint: path}
	if counted := must(Open(500, options)).Counted(); counted != 300 {
		t.Errorf("it holds %d soups, want 300", counted)
	}
	same(t, run(t, 500, options, 2), run(t, 500, Options{Seed: "stored"}, 1))
}

func TestForeignCheckpointsAreRefusedAndKept(t *testing.T) {
	replace := func(from, to string) func(string) string {
		return func(text string) string { return strings.Replace(text, from, to, 1) }
	}
	for _, c := range []struct {
		soups   int64
		options Options
		edit    func(string) string
		want    string
	}{
		{500, Options{Seed: "other"}, strings.Clone, `another census, with rule "B3/S23" and seed "stored"`},
		{500, Options{Rule: must(life.ParseRule("B36/S23"))}, strings.Clone, "another census"},
		{399, Options{}, strings.Clone, "at least 400"},
		{500, Options{}, replace(`"version":1`, `"version":3`), "format version 3"},
		{500, Options{}, replace(`"classifier":1`, `"classifier":0`), "classifier version 0"},
		{500, Options{}, replace(`[[0,200],[300,400]]`, `[[300,400],[0,200]]`), "damaged"},
		{500, Options{}, replace(`[[0,200],[300,400]]`, `[]`), "damaged"},
		{500, Options{}, replace(`"count":`, `"count":-`), "damaged"},
		{500, Options{}, func(text string) string { return text[:len(text)/2] }, "damaged"},
		{500, Options{}, func(string) string { return `{"soups":5}` }, "not from a census"},
	} {
		path, text := copyOfStoredCheckpoint(t, c.edit)
		c.options.Checkpoint = path
		if _, err := Open(c.soups, c.options); !errors.Is(err, ErrCheckpoint) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		if string(must(os.ReadFile(path))) != text {
			t.Errorf("%s: the file changed", c.want)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for _, soups := range []int64{-1, MaxSoups + 1} {
		if _, err := Open(soups, Options{}); err == nil {
			t.Errorf("%d soups were accepted", soups)
		}
	}
	for _, options := range []Options{
		{Seed: "\xff"}, {Rule: must(life.ParseRule("B3/S23:T40,40"))}, {Checkpoint: t.TempDir()},
	} {
		if _, err := Open(0, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestNoSoups(t *testing.T) {
	const want = `{"rule":"B3/S23","seed":"a","soups":0,"objects":{},"samples":{},"longest_lived":[]}`
	if got := must(json.Marshal(run(t, 0, Options{Seed: "a"}, 0))); string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestSpansAgreeWithASetOfNumbers(t *testing.T) {
	const end = 60
	var set spans
	in := map[int64]bool{}
	for _, pair := range lifetest.Seeded(2).Perm(end / 2) {
		first := int64(2 * pair)
		set, in[first], in[first+1] = set.with(span{first, first + 2}), true, true
		gaps := set.gaps(end)
		if !set.valid() || !gaps.valid() || set.size() != int64(len(in)) {
			t.Fatalf("%v, with gaps %v, for %v", set, gaps, in)
		}
		for soup := range int64(end) {
			if set.has(soup) != in[soup] || gaps.has(soup) == in[soup] {
				t.Fatalf("%v, with gaps %v, is wrong about %d", set, gaps, soup)
			}
		}
	}
}
