package life

import (
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/count"
)

// CheckpointProblem is what is wrong with a checkpoint's file.
type CheckpointProblem int

// The problems. [Checkpoint.Run] reports the first, and [OpenCheckpoint] the others.
const (
	// CheckpointNotSaved is a file that could not be written, as on a full disk.
	CheckpointNotSaved CheckpointProblem = iota + 1
	// CheckpointUnreadable is a file that could not be read as a pattern.
	CheckpointUnreadable
	// CheckpointOrdinaryFile is an ordinary pattern file, without a checkpoint's comment line.
	CheckpointOrdinaryFile
	// CheckpointTooNew is a checkpoint in a version that this release does not know.
	CheckpointTooNew
	// CheckpointOfAnotherRun began with other cells, another rule or another generation.
	CheckpointOfAnotherRun
	// CheckpointPastEnd is already beyond the generation at which the run ends.
	CheckpointPastEnd
	// CheckpointDamaged no longer holds the cells that were saved.
	CheckpointDamaged
)

// CheckpointError is a checkpoint that a run cannot go on from, or cannot save.
type CheckpointError struct {
	Path    string
	Problem CheckpointProblem
	// Generation is the one in the file, for [CheckpointPastEnd].
	Generation *big.Int
	// Err is the cause, for [CheckpointNotSaved] and [CheckpointUnreadable].
	Err error

	version string   // the file's, for CheckpointTooNew
	end     *big.Int // the run's last generation, for CheckpointPastEnd
}

func (e *CheckpointError) Error() string {
	switch e.Problem {
	case CheckpointNotSaved:
		return fmt.Sprintf("cannot save the checkpoint: %v", e.Err)
	case CheckpointOrdinaryFile:
		return e.Path + " is not a checkpoint"
	case CheckpointTooNew:
		return fmt.Sprintf("%s is a checkpoint of version %q, which this release cannot read", e.Path, e.version)
	case CheckpointOfAnotherRun:
		return e.Path + " is the checkpoint of another starting pattern or rule"
	case CheckpointPastEnd:
		return fmt.Sprintf("%s is a checkpoint at generation %s, already past generation %s",
			e.Path, count.Short(e.Generation), count.Short(e.end))
	case CheckpointDamaged:
		return e.Path + " is a damaged checkpoint: its cells are not those that were saved"
	}
	return fmt.Sprint(e.Err) // An error of reading names the file already.
}

// Unwrap returns the cause, if there is one.
func (e *CheckpointError) Unwrap() error { return e.Err }
