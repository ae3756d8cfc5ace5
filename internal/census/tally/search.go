// Package tally keeps the books of a census: which soups have been counted,
// and what they left.
//
//	Ledger ── Take ──▶ Unit ──▶ Searcher ──▶ Report ── Merge ──▶ Ledger ──▶ Result
//	                                                               │
//	                                                           checkpoint
//
// Every soup is free, in one outstanding unit, or counted. A report is merged
// only while its unit is outstanding, so however often a unit is searched, here
// or on another machine, its soups count once. Merging is commutative and
// associative, so how the soups were cut into units leaves no trace in the result.
package tally

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/boundless-life/life/internal/rule"
)

// MaxSoups is the size of the largest census.
const MaxSoups = 1e15

// Options say which census to take. The public package documents them.
type Options struct {
	Rule            rule.Rule
	Seed            string
	Soups           int64
	Checkpoint      string
	CheckpointEvery time.Duration
	Progress        func(soups int64)
}

const (
	progressEvery = 100 * time.Millisecond
	// By default a checkpoint is saved every second, or more seldom if that
	// would take over a hundredth of the time.
	saveEvery, saveRest = time.Second, 100
)

// Run has work count the remaining soups, while it reports progress and saves
// checkpoints. Work returns when the ledger is complete or its context is done.
func (l *Ledger) Run(ctx context.Context, work func(context.Context, *Ledger) error) (Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Saving at once shows a bad path early, and keeps a seed that was chosen.
	wait, err := l.timedSave()
	if err != nil {
		return Result{}, err
	}
	ended := make(chan error, 1)
	go func() { ended <- work(ctx, l) }()
	progress, save := time.NewTicker(progressEvery), time.NewTimer(wait)
	defer progress.Stop()
	defer save.Stop()
	for {
		l.tellProgress()
		select {
		case <-progress.C:
		case <-save.C:
			if wait, err = l.timedSave(); err != nil {
				cancel()
				<-ended //nolint:errcheck // The work was only canceled.
				return Result{}, err
			}
			save.Reset(wait)
		case err := <-ended:
			l.tellProgress()
			if saveErr := l.Save(); saveErr != nil {
				return Result{}, saveErr
			}
			if err != nil {
				return Result{}, err
			}
			return l.result(), nil
		}
	}
}

func (l *Ledger) tellProgress() {
	if l.options.Progress != nil {
		l.options.Progress(l.Counted())
	}
}

// timedSave saves a checkpoint and returns how long to wait for the next.
func (l *Ledger) timedSave() (time.Duration, error) {
	start := time.Now()
	err := l.Save()
	if l.options.CheckpointEvery > 0 {
		return l.options.CheckpointEvery, err
	}
	return max(saveEvery, saveRest*time.Since(start)), err
}

// Locally returns work for [Ledger.Run] that uses so many goroutines, or one
// for each CPU if threads is 0.
func Locally(threads int) func(context.Context, *Ledger) error {
	return func(ctx context.Context, l *Ledger) error {
		return OnThreads(ctx, threads, func(ctx context.Context) error {
			var searcher Searcher
			for {
				unit, ok := l.await(ctx)
				if !ok {
					return l.unlessComplete(ctx.Err())
				}
				searcher.Floor = l.Floor()
				report, err := searcher.Search(ctx, unit)
				if err == nil {
					err = l.Merge(report)
				}
				if err != nil {
					return err
				}
			}
		})
	}
}

func (l *Ledger) unlessComplete(err error) error {
	if l.Complete() {
		return nil
	}
	return err
}

// OnThreads runs so many copies of work, or one for each CPU if threads is 0.
// The first to fail stops the others, and its error is returned.
func OnThreads(ctx context.Context, threads int, work func(context.Context) error) error {
	if threads < 0 {
		return errors.New("the number of threads is negative")
	}
	if threads == 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		group sync.WaitGroup
		once  sync.Once
		first error
	)
	for range threads {
		group.Go(func() {
			if err := work(ctx); err != nil {
				once.Do(func() { first = err })
				cancel()
			}
		})
	}
	group.Wait()
	return first
}
