// Package tally tracks a census: which soups have been counted, and the totals of
// the objects that they left.
//
//	State ── Take ──▶ Unit ──▶ Searcher ──▶ Report ── Merge ──▶ State ──▶ Result
//	                                                              │
//	                                                          checkpoint
//
// A unit is a range of soup numbers, and is outstanding from when it is taken until
// its report is merged. Every soup is free, in one outstanding unit, or counted.
// A report is merged only while its unit is outstanding, so however often a unit is
// searched, here or on another machine, its soups count once. Merging is commutative
// and associative, so the result does not depend on how the soups were cut into units.
package tally

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/boundless-life/life"
)

// MaxSoups is the size of the largest census. It is a round number below 2^53, so a
// program that reads JSON numbers as floats gets soup numbers exactly.
const MaxSoups = 1e15

// Options mirror census.Options, which documents them and converts to this type.
type Options struct {
	Seed            string
	Rule            life.Rule
	Threads         int
	Checkpoint      string
	CheckpointEvery time.Duration
	Progress        func(soups int64)
	Started         func(seed string, soups int64)
	Memory          int64
	Symmetry        string
}

const (
	// progressEvery is often enough for a progress bar to look smooth.
	progressEvery = 100 * time.Millisecond
	// By default a checkpoint is saved every second, so that a crash loses little. The
	// wait is at least saveRatio times as long as the last save took, which keeps
	// saving under 1% of the time.
	saveEvery, saveRatio = time.Second, 100
)

// Run calls work to count the remaining soups, and meanwhile reports progress and
// saves checkpoints. The work function must return when the census is complete or its
// context is done.
func (s *State) Run(ctx context.Context, work func(context.Context, *State) error) (Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// A first save reveals a bad path before any work is done, and records a seed that
	// was chosen at random.
	wait, err := s.timedSave()
	if err != nil {
		return Result{}, err
	}
	ended := make(chan error, 1)
	go func() { ended <- work(ctx, s) }()
	progress, save := time.NewTicker(progressEvery), time.NewTimer(wait)
	defer progress.Stop()
	defer save.Stop()
	for {
		s.reportProgress()
		select {
		case <-progress.C:
		case <-save.C:
			if wait, err = s.timedSave(); err != nil {
				cancel()
				<-ended //nolint:errcheck // The work was only canceled.
				return Result{}, err
			}
			save.Reset(wait)
		case err := <-ended:
			s.reportProgress()
			if saveErr := s.Save(); saveErr != nil {
				return Result{}, saveErr
			}
			if err != nil {
				return Result{}, err
			}
			return s.result(), nil
		}
	}
}

func (s *State) reportProgress() {
	if s.options.Progress != nil {
		s.options.Progress(s.Counted())
	}
}

// timedSave saves a checkpoint and returns how long to wait for the next.
func (s *State) timedSave() (time.Duration, error) {
	start := time.Now()
	err := s.Save()
	if s.options.CheckpointEvery > 0 {
		return s.options.CheckpointEvery, err
	}
	return max(saveEvery, saveRatio*time.Since(start)), err
}

// Locally returns work for [State.Run] that uses so many goroutines, or one
// for each CPU if threads is 0.
func Locally(threads int) func(context.Context, *State) error {
	return func(ctx context.Context, s *State) error {
		searchers, err := NewSearchers(threads, s.options.Memory)
		if err != nil {
			return err
		}
		return OnThreads(ctx, len(searchers), func(ctx context.Context, thread int) error {
			searcher := searchers[thread]
			for {
				unit, ok := s.waitAndTake(ctx)
				if !ok {
					return s.unlessComplete(ctx.Err())
				}
				searcher.MinLifespan = s.MinLifespan()
				report, err := searcher.Search(ctx, unit)
				if err == nil {
					err = s.Merge(report)
				}
				if err != nil {
					return err
				}
			}
		})
	}
}

// unlessComplete drops an error that came too late to matter, such as a cancellation
// after the last soup.
func (s *State) unlessComplete(err error) error {
	if s.Complete() {
		return nil
	}
	return err
}

// OnThreads runs so many copies of work, numbered from 0. The first to fail stops the
// others, and its error is returned.
func OnThreads(ctx context.Context, threads int, work func(ctx context.Context, thread int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for thread := range threads {
		group.Go(func() error { return work(ctx, thread) })
	}
	return group.Wait()
}
