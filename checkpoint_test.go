package life_test

import (
	"context"
	"errors"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/boundless-life/life"
)

// runWithCheckpoint opens a checkpoint and runs it.
func runWithCheckpoint(ctx context.Context, t *testing.T, path string, start life.Pattern, to int64, o life.CheckpointOptions) (*life.Universe, error) {
	checkpoint, from, err := life.OpenCheckpoint(t.Context(), path, start, big.NewInt(to), o)
	if err != nil {
		return nil, err
	}
	u := newUniverse(t, from, life.Options{})
	return u, checkpoint.Run(ctx, u)
}

// The caller's deadline must not be mistaken for the end of an interval.
func TestCheckpointIsSavedAtIntervalsAndAtTheDeadline(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.mc.gz")
	endless := life.Soup("a").WithRule(must(life.ParseRule("B34/S34:T100,100"))).WithName("Endless")
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	var saves []*big.Int
	options := life.CheckpointOptions{Every: time.Millisecond, OnSave: func(generation *big.Int) { saves = append(saves, generation) }}
	u, err := runWithCheckpoint(ctx, t, path, endless, 1e15, options)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("the run ended with %v", err)
	}
	if len(saves) == 0 || saves[len(saves)-1].Cmp(u.Generation()) != 0 {
		t.Fatalf("saved %v, and stopped at %v", saves, u.Generation())
	}

	checkpoint, from, err := life.OpenCheckpoint(t.Context(), path, endless, big.NewInt(1e15), options)
	if err != nil {
		t.Fatal(err)
	}
	want := must(endless.Advance(u.Generation().Int64()))
	if from.String() != want.String() || checkpoint.Generation().Cmp(u.Generation()) != 0 {
		t.Errorf("the checkpoint of generation %v holds\n%v\nwant\n%v", checkpoint.Generation(), from, want)
	}
}

func TestCheckpointErrors(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.mc")
	acorn := must(life.Named("acorn"))
	must(runWithCheckpoint(t.Context(), t, path, acorn, 500, life.CheckpointOptions{}))
	good := string(must(os.ReadFile(path)))
	withoutLastLine := good[:strings.LastIndex(strings.TrimSpace(good), "\n")+1]
	for _, c := range []struct {
		file  string
		start life.Pattern
		to    int64
		want  life.CheckpointProblem
	}{
		{"My thesis\n", acorn, 600, life.CheckpointUnreadable},
		{acorn.String(), acorn, 600, life.CheckpointOrdinaryFile},
		{strings.Replace(good, "life-checkpoint 1", "life-checkpoint 2", 1), acorn, 600, life.CheckpointTooNew},
		{good, acorn.Move(1, 0), 600, life.CheckpointOfAnotherRun},
		{good, acorn, 499, life.CheckpointPastEnd},
		{withoutLastLine, acorn, 600, life.CheckpointDamaged},
	} {
		if err := os.WriteFile(path, []byte(c.file), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := runWithCheckpoint(t.Context(), t, path, c.start, c.to, life.CheckpointOptions{})
		refused, ok := errors.AsType[*life.CheckpointError](err)
		if !ok || refused.Problem != c.want || refused.Path != path || !strings.Contains(err.Error(), path) {
			t.Errorf("got %#v, want problem %d", err, c.want)
		}
		if string(must(os.ReadFile(path))) != c.file {
			t.Errorf("the file with problem %d was changed", c.want)
		}
	}
}

func TestRunOutlivesAFailedSave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "run.mc")
	acorn := must(life.Named("acorn"))
	notSaved := func(err error) bool {
		failed, ok := errors.AsType[*life.CheckpointError](err)
		return ok && failed.Problem == life.CheckpointNotSaved && errors.Is(err, fs.ErrNotExist)
	}
	u, err := runWithCheckpoint(t.Context(), t, path, acorn, 50, life.CheckpointOptions{})
	if !notSaved(err) || !u.Pattern().Equal(must(acorn.Advance(50))) {
		t.Errorf("got %v at generation %v", err, u.Generation())
	}

	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = runWithCheckpoint(canceled, t, path, acorn, 50, life.CheckpointOptions{})
	if !notSaved(err) || !errors.Is(err, context.Canceled) {
		t.Errorf("after canceling: %v", err)
	}
}

func TestCheckpointRefusesNegativeNumbers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.mc")
	for to, options := range map[int64]life.CheckpointOptions{-1: {}, 1: {Every: -1}, 2: {Memory: -1}} {
		if _, _, err := life.OpenCheckpoint(t.Context(), path, life.Pattern{}, big.NewInt(to), options); err == nil {
			t.Errorf("a run to %d with %+v was accepted", to, options)
		}
	}
}
