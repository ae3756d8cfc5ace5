package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"os"
	"strings"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/format"
	"github.com/boundless-life/life/internal/pattern"
)

// checkpoint is a macrocell file that holds a run on its way, with one more line:
//
//	#C life-checkpoint 1 start=FINGERPRINT state=FINGERPRINT
//
// start tells whose checkpoint it is. state is that of the file's own pattern,
// since a macrocell file that was cut short can still read as a smaller one.
type checkpoint struct {
	path       string
	every      time.Duration
	memory     int64    // the cap
	start      string   // the fingerprint of the pattern as given
	generation *big.Int // what the file holds, or nil if there is none yet
}

const checkpointVersion = "1"

// advance is [common.advance] that goes on from the checkpoint and keeps it up to date.
func (k *checkpoint) advance(ctx context.Context, c *common, p pattern.Pattern, n *big.Int) (pattern.Pattern, error) {
	k.memory = int64(c.memory)
	to := new(big.Int).Add(p.Generation(), n)
	bar := startProgress("looking for a checkpoint")
	resumed, err := interruptible(ctx, func() (pattern.Pattern, error) { return k.resume(p, to, bar) })
	if bar.stop(); err != nil {
		return pattern.Pattern{}, err
	}
	if k.generation != nil {
		notef("going on from generation %s in %s", count.Short(k.generation), k.path)
	}
	j, err := c.startJourney(ctx, resumed, to)
	if err != nil {
		return pattern.Pattern{}, err
	}
	defer j.end()
	if err := k.travel(ctx, j); err != nil {
		return pattern.Pattern{}, k.saveAfter(ctx, j, err)
	}
	// This keeps the work if the result cannot be written, and lets a longer run start here.
	if err := k.save(ctx, j); err != nil {
		j.bar.stop()
		warnf("the last checkpoint was not saved: %v", err)
	}
	return pattern.Pattern(j.Pattern()), nil
}

// travel goes to the end of the journey, and stops to save at every interval.
func (k *checkpoint) travel(ctx context.Context, j *journey) error {
	for interval := k.every; ; {
		before := j.Generation()
		leg, cancel := context.WithTimeout(ctx, interval)
		err := j.proceed(leg)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		if j.Generation().Cmp(before) == 0 {
			interval *= 2 // Not even one step fits.
			continue
		}
		saving := time.Now()
		if err := k.save(ctx, j); err != nil {
			return fmt.Errorf("cannot save the checkpoint: %w", err)
		}
		interval = max(k.every, time.Since(saving))
	}
}

// saveAfter saves a run that was interrupted or ran out of memory, and says so in its error.
func (k *checkpoint) saveAfter(ctx context.Context, j *journey, cause error) error {
	interrupted := errors.Is(cause, context.Canceled)
	if !interrupted && !errors.Is(cause, budget.ErrOutOfMemory) {
		return cause
	}
	if err := k.save(ctx, j); err != nil {
		if interrupted {
			return interruption("cannot save the checkpoint: " + err.Error())
		}
		return fmt.Errorf("%w; cannot save the checkpoint: %w", cause, err)
	}
	saved := fmt.Sprintf("generation %s is saved in %s", count.Short(k.generation), k.path)
	if interrupted {
		return interruption(saved + "; the same command goes on from it")
	}
	return fmt.Errorf("%w; %s", cause, saved)
}

// save is not cut short by an interruption, which would only have to save again.
func (k *checkpoint) save(ctx context.Context, j *journey) error {
	if k.generation != nil && k.generation.Cmp(j.Generation()) == 0 {
		return nil
	}
	j.bar.say("saving generation " + count.Short(j.Generation()))
	p := pattern.Pattern(j.Pattern())
	marker := fmt.Sprintf("%s start=%s state=%s", checkpointVersion, k.start, fingerprint(p))
	err := writeFile(context.WithoutCancel(ctx), k.path, func(w io.Writer) error {
		return format.WriteOptions{Checkpoint: marker, Memory: writerMemory(k.memory)}.Write(w, p, format.Macrocell)
	})
	if err == nil {
		k.generation = p.Generation()
	}
	return err
}

// resume returns start at the checkpoint's generation, or as it is if there is no checkpoint.
func (k *checkpoint) resume(start pattern.Pattern, to *big.Int, bar *progressBar) (pattern.Pattern, error) {
	k.start = fingerprint(start)
	if info, err := os.Stat(k.path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return start, nil
	}
	doc, err := readFile(k.path, format.ReadOptions{Memory: checkpointMemory(k.memory)}, bar)
	if errors.Is(err, budget.ErrOutOfMemory) {
		return start, err
	}
	if err == nil {
		err = k.verify(doc, to)
	}
	if err != nil {
		return start, fmt.Errorf("%w; remove it or name another checkpoint", err)
	}
	k.generation = doc.Pattern.Generation()
	return start.WithCells(doc.Pattern).WithGeneration(k.generation), nil
}

func (k *checkpoint) verify(doc format.Document, to *big.Int) error {
	version, hashes, _ := strings.Cut(doc.Checkpoint, " ")
	start, state, _ := strings.Cut(hashes, " ")
	reached := doc.Pattern.Generation()
	switch {
	case doc.Checkpoint == "":
		return fmt.Errorf("%s is not a checkpoint", k.path)
	case version != checkpointVersion:
		return fmt.Errorf("%s is a checkpoint of version %q, which this release cannot read", k.path, version)
	case start != "start="+k.start:
		return fmt.Errorf("%s is the checkpoint of another starting pattern or rule", k.path)
	case reached.Cmp(to) > 0:
		return fmt.Errorf("%s is a checkpoint at generation %s, already past generation %s",
			k.path, count.Short(reached), count.Short(to))
	case state != "state="+fingerprint(doc.Pattern):
		return fmt.Errorf("%s is a damaged checkpoint: its cells are not those that were saved", k.path)
	}
	return nil
}
