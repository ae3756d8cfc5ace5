package life

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/format"
)

// A checkpoint's file is macrocell with one more comment line:
//
//	#C life-checkpoint 1 start=FINGERPRINT state=FINGERPRINT
//
// The fingerprint of the starting pattern tells which run the file belongs to.
// The state is the fingerprint of the file's own pattern. It is needed because a
// macrocell file that was cut short can still be read, as a smaller pattern.
//
// Users keep these files, so every release must go on reading version 1.
const checkpointVersion = "1"

// write replaces the file with p.
func (c *Checkpoint) write(ctx context.Context, p Pattern) error {
	options := WriteOptions{
		Format:     Macrocell,
		Memory:     budget.Writer.Of(c.options.Memory),
		checkpoint: fmt.Sprintf("%s start=%s state=%s", checkpointVersion, c.start, fingerprint(p.tree())),
	}
	_, err := options.Save(ctx, c.path, p)
	return err
}

// read returns the pattern in the file, if this run can go on from it.
func (c *Checkpoint) read(ctx context.Context) (Pattern, error) {
	doc, err := ReadOptions{KeepMarks: true, Memory: budget.CheckpointReader.Of(c.options.Memory)}.ReadFile(ctx, c.path)
	if ctx.Err() != nil {
		return Pattern{}, ctx.Err()
	}
	if tooLarge, ok := errors.AsType[*MemoryError](err); ok {
		// The reader's limit is a little above the cap, but the cap is what the caller chose.
		return Pattern{}, fmt.Errorf("%s: %w", c.path, &MemoryError{Limit: c.options.Memory, Generation: tooLarge.Generation})
	}

	version, fingerprints, _ := strings.Cut(doc.checkpoint, " ")
	start, state, _ := strings.Cut(fingerprints, " ")
	if c.unmarkedStart != "" && start == "start="+c.unmarkedStart {
		c.start = c.unmarkedStart
	}
	refusal := &CheckpointError{Path: c.path}
	switch {
	case errors.Is(err, format.ErrIncompleteTree):
		refusal.Problem = CheckpointDamaged
	case err != nil:
		refusal.Problem = CheckpointUnreadable
		refusal.Err = err
	case doc.checkpoint == "":
		refusal.Problem = CheckpointOrdinaryFile
	case version != checkpointVersion:
		refusal.Problem = CheckpointTooNew
		refusal.version = version
	case start != "start="+c.start:
		refusal.Problem = CheckpointOfAnotherRun
	case doc.Pattern.Generation().Cmp(c.to) > 0:
		refusal.Problem = CheckpointPastEnd
		refusal.Generation = doc.Pattern.Generation()
		refusal.end = c.to
	case state != "state="+fingerprint(doc.Pattern.tree()):
		refusal.Problem = CheckpointDamaged
	default:
		return doc.Pattern, nil
	}
	return Pattern{}, refusal
}

// isMissingOrEmpty reports whether nothing has been saved at path. An empty file
// counts, so that a caller can use one that os.CreateTemp or mktemp has made.
func isMissingOrEmpty(path string) bool {
	info, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0
}
