package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
)

// checkpointFlags are --checkpoint and --checkpoint-every of life run.
type checkpointFlags struct {
	path  string
	every time.Duration
	// unsaved is set if only the last save failed. The command fails with it, but
	// writes its result first.
	unsaved error
}

// advance is like [common.advance], but goes on from the checkpoint and keeps it up to date.
func (f *checkpointFlags) advance(ctx context.Context, c *common, start life.Pattern, n *big.Int) (life.Pattern, error) {
	var r *run // nil until the checkpoint has been read
	to := new(big.Int).Add(start.Generation(), n)
	checkpoint, from, err := f.open(ctx, start, to, life.CheckpointOptions{
		Every:  f.every,
		Memory: int64(c.memory),
		OnSave: func(generation *big.Int) { r.bar.say("saving generation " + count.Short(generation)) },
	})
	if err != nil {
		return life.Pattern{}, err
	}
	r, err = c.startRun(ctx, from, to)
	if err != nil {
		return life.Pattern{}, err
	}
	defer r.end()

	err = checkpoint.Run(ctx, r.Universe)
	unsaved, _ := errors.AsType[*life.CheckpointError](err)
	switch {
	case unsaved != nil && r.Generation().Cmp(to) == 0:
		f.unsaved = fmt.Errorf("the result is written, but the last checkpoint was not saved: %w", unsaved.Err)
	case unsaved != nil && errors.Is(err, context.Canceled):
		return life.Pattern{}, interruption(unsaved.Error())
	case unsaved != nil:
		return life.Pattern{}, err
	case err != nil:
		return life.Pattern{}, f.tellWhatIsSaved(err, checkpoint.Generation())
	}
	return r.Snapshot(ctx)
}

// open is [life.OpenCheckpoint] with a progress bar and messages.
func (f *checkpointFlags) open(ctx context.Context, start life.Pattern, to *big.Int, o life.CheckpointOptions) (*life.Checkpoint, life.Pattern, error) {
	var from life.Pattern
	asked := start.Rule()
	bar := startProgress("looking for a checkpoint")
	checkpoint, err := interruptible(ctx, func() (checkpoint *life.Checkpoint, err error) {
		// Only the library may hold the starting cells, so that it can drop them before it reads the file.
		only := start
		start = life.Pattern{}
		checkpoint, from, err = life.OpenCheckpoint(ctx, f.path, only, to, o)
		return checkpoint, err
	})
	bar.stop()
	if _, refused := errors.AsType[*life.CheckpointError](err); refused {
		err = fmt.Errorf("%w; remove it or name another checkpoint", err)
	}
	if err != nil {
		return nil, life.Pattern{}, err
	}
	if saved := checkpoint.Generation(); saved != nil {
		notef("going on from generation %s in %s", count.Short(saved), f.path)
	}
	if from.Rule() != asked {
		warnf("%s was begun in %v and has no marks, so the run goes on in that rule; for %v, name another checkpoint", f.path, from.Rule(), asked)
	}
	return checkpoint, from, nil
}

// tellWhatIsSaved adds the saved generation to the errors after which [life.Checkpoint.Run] saves.
func (f *checkpointFlags) tellWhatIsSaved(err error, generation *big.Int) error {
	interrupted := errors.Is(err, context.Canceled)
	if !interrupted && !errors.Is(err, life.ErrOutOfMemory) {
		return err
	}
	saved := fmt.Sprintf("generation %s is saved in %s", count.Short(generation), f.path)
	if interrupted {
		return interruption(saved + "; the same command goes on from it")
	}
	return fmt.Errorf("%w; %s", err, saved)
}
