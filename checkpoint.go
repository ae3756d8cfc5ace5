package life

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// DefaultCheckpointInterval is the time between saves where [CheckpointOptions.Every] sets none.
// A crash loses no more work than this, and most saves take a small part of it.
const DefaultCheckpointInterval = time.Minute

// CheckpointOptions are the settings of a [Checkpoint]. The zero value is right for most uses.
type CheckpointOptions struct {
	// Every is the time between saves; 0 means [DefaultCheckpointInterval]. It is
	// lengthened as needed, so that saving takes at most half of a run's time.
	Every time.Duration
	// Memory is the [Options.Memory] of the run, from which the limits on reading
	// and saving the file follow; 0 means [DefaultMemory].
	Memory int64
	// OnSave, if set, is called before each save, with the generation to be saved.
	// It is called on the goroutine of [Checkpoint.Run], and must not use the universe.
	OnSave func(generation *big.Int)
}

// Checkpoint keeps a long run in a file, so that the run can go on after an
// interruption or a crash. Make one with [OpenCheckpoint], and use it from one
// goroutine at a time.
//
// The file is ordinary macrocell, compressed if its name ends in .gz, and each
// save replaces it whole. Every later release will be able to go on from it.
type Checkpoint struct {
	path          string
	options       CheckpointOptions
	start         string   // the fingerprint of the pattern that the run began with
	unmarkedStart string   // that of its live cells in the two-state rule, if it is in a History rule and has no walls
	to            *big.Int // the generation at which the run ends
	saved         *big.Int // the generation in the file, or nil if there is no file yet
}

// OpenCheckpoint prepares the run from start to the generation numbered to, which
// is kept in the file at path. It also returns the pattern to make the run's
// [Universe] from: the generation in the file, or start if the file is missing or empty.
//
// If start is in a History rule and the file was begun from the same live cells in the two-state
// rule, the run goes on in that rule, without marks.
//
// A file that this run cannot go on from gives a [*CheckpointError], and one that
// does not fit in memory gives [ErrOutOfMemory]. OpenCheckpoint never changes the file.
func OpenCheckpoint(ctx context.Context, path string, start Pattern, to *big.Int, o CheckpointOptions) (*Checkpoint, Pattern, error) {
	n := geom.Sub(to, start.Generation())
	switch {
	case n.Sign() < 0:
		return nil, Pattern{}, negativeGenerations(n)
	case o.Every < 0:
		return nil, Pattern{}, fmt.Errorf("negative time between checkpoints: %v", o.Every)
	case o.Memory < 0:
		return nil, Pattern{}, fmt.Errorf("negative memory cap: %d", o.Memory)
	}
	o.Memory = cmp.Or(o.Memory, DefaultMemory)
	c := &Checkpoint{path: path, options: o, start: fingerprint(start.tree()), to: geom.Clone(to)}
	if isMissingOrEmpty(path) {
		return c, start, nil
	}
	// The first release runs a History rule as its two-state rule, and its checkpoints must still open.
	if unmarked := object.Unmarked(start.tree()); unmarked.Rule() != start.tree().Rule() {
		c.unmarkedStart = fingerprint(unmarked)
	}
	// The memory cap leaves no room for the starting cells beside the saved ones.
	empty := start.tree().WithCells(pattern.Pattern{})
	saved, err := c.read(ctx)
	if err != nil {
		return nil, Pattern{}, err
	}
	c.saved = saved.Generation()
	return c, Pattern(empty.WithRule(saved.tree().Rule()).WithCells(saved.tree()).WithGeneration(c.saved)), nil
}

// Generation returns the generation that the file holds, or nil if nothing has been saved yet.
func (c *Checkpoint) Generation() *big.Int {
	if c.saved == nil {
		return nil
	}
	return geom.Clone(c.saved)
}

// Run advances u to the end of the run. The universe must have been made from the
// pattern that [OpenCheckpoint] returned.
//
// Run saves at every interval and at the end, so that a longer run can start from
// there. It also saves when ctx ends or memory runs out, and then returns that
// error. A save is never cut short, so Run can return some time after ctx has ended.
//
// If a save fails, the file keeps its previous contents and Run returns a
// [*CheckpointError], joined with the error that stopped the run if there was one.
// The universe is still good: if only the last save failed, it holds the result.
func (c *Checkpoint) Run(ctx context.Context, u *Universe) error {
	run := newSegmentedRun(u, c.to)
	every := cmp.Or(c.options.Every, DefaultCheckpointInterval)
	interval := every
	for {
		before := u.Generation()
		segment, cancel := context.WithTimeout(ctx, interval)
		err := run.advanceTo(segment, c.to)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return c.finish(ctx, u, err)
		}
		if ctx.Err() != nil {
			return c.finish(ctx, u, ctx.Err())
		}
		if u.Generation().Cmp(before) == 0 {
			// One step of the engine takes longer than the interval, so no segment would ever advance.
			interval *= 2
			continue
		}
		began := time.Now()
		if err := c.save(ctx, u); err != nil {
			return err
		}
		u.runner.FreeCopy()
		interval = max(every, time.Since(began))
	}
}

// finish saves a run that has ended with the error cause, or nil, and returns Run's error.
func (c *Checkpoint) finish(ctx context.Context, u *Universe, cause error) error {
	resumable := errors.Is(cause, ctx.Err()) || errors.Is(cause, ErrOutOfMemory)
	if cause != nil && !resumable {
		return cause
	}
	err := c.save(ctx, u)
	if cause != nil && err != nil {
		return fmt.Errorf("%w; %w", cause, err)
	}
	return cmp.Or(cause, err)
}

// save writes the generation that u has reached, unless the file already holds it.
func (c *Checkpoint) save(ctx context.Context, u *Universe) error {
	generation := u.Generation()
	if c.saved != nil && c.saved.Cmp(generation) == 0 {
		return nil
	}
	if c.options.OnSave != nil {
		c.options.OnSave(geom.Clone(generation))
	}
	// An interruption does not stop the save, since it would only call for another.
	if err := c.write(context.WithoutCancel(ctx), u.Pattern()); err != nil {
		return &CheckpointError{Path: c.path, Problem: CheckpointNotSaved, Err: err}
	}
	c.saved = generation
	return nil
}
