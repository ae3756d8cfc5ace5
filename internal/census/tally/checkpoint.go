package tally

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/boundless-life/life/internal/atomicfile"
	"github.com/boundless-life/life/internal/pattern"
)

const checkpointFormat = "boundless-life census checkpoint"

// checkpointVersion returns the format version of a census's checkpoint. Version 2 adds the
// symmetry. A release that reads only version 1 would overlook it, and count on with plain soups.
func (id Identity) checkpointVersion() int {
	if id.Symmetry == "" {
		return 1
	}
	return 2
}

// ErrCheckpoint marks a file that a census cannot go on from.
var ErrCheckpoint = errors.New("checkpoint refused")

type checkpointHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// checkpoint holds the totals together with the soups that they cover, so the
// two cannot disagree after a crash.
type checkpoint struct {
	checkpointHeader
	Identity
	Counted spans `json:"counted"`
	Totals
}

// Save replaces the checkpoint, if the census has one.
func (s *State) Save() error {
	if s.options.Checkpoint == "" {
		return nil
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	s.mu.Lock()
	text, err := json.Marshal(checkpoint{checkpointHeader{checkpointFormat, s.checkpointVersion()}, s.Identity, s.counted, s.totals})
	s.mu.Unlock()
	if err != nil {
		return err
	}
	return atomicfile.Write(s.options.Checkpoint, func(w io.Writer) error {
		_, err := w.Write(append(text, '\n'))
		return err
	})
}

// resume loads the checkpoint, if there is one. It supplies the seed if none was given.
func (s *State) resume() error {
	if s.options.Checkpoint == "" {
		return nil
	}
	text, err := os.ReadFile(s.options.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
		return nil // an empty file, as mktemp makes, has nothing to lose
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	c, err := parseCheckpoint(text)
	if err == nil {
		err = s.checkFit(c)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCheckpoint, err)
	}
	s.Seed = c.Seed
	s.counted = c.Counted
	s.totals = c.Totals
	return nil
}

func parseCheckpoint(text []byte) (c checkpoint, err error) {
	if json.Unmarshal(text, &c.checkpointHeader) != nil || c.Format != checkpointFormat {
		return c, errors.New("the file is damaged, or is not from a census")
	}
	if c.Version != 1 && c.Version != 2 {
		return c, fmt.Errorf("it has format version %d, and this release reads versions 1 and 2", c.Version)
	}
	err = json.Unmarshal(text, &c)
	if err == nil {
		err = c.check()
	}
	if err != nil {
		return c, fmt.Errorf("it is damaged: %w", err)
	}
	return c, nil
}

func (c *checkpoint) check() error {
	switch {
	case c.Seed == "":
		return errors.New("it has no seed")
	case c.Version != c.checkpointVersion():
		return errors.New("its symmetry does not go with its format version")
	case !c.Counted.valid():
		return errors.New("its ranges of soups are out of order")
	}
	return c.Totals.check(c.Counted)
}

// checkFit returns an error unless c belongs to this census and lies within its soups.
func (s *State) checkFit(c checkpoint) error {
	switch {
	case c.Rule != s.Rule || s.Seed != "" && c.Seed != s.Seed:
		return fmt.Errorf("it belongs to another census, with rule %.100q and seed %.100q", c.Rule, c.Seed)
	case c.Symmetry != s.Symmetry:
		return fmt.Errorf("it belongs to another census, with symmetry %.40q", cmp.Or(c.Symmetry, pattern.PlainSoup))
	case c.Classifier != s.Classifier:
		return fmt.Errorf("it was counted by classifier version %d, and this release has version %d", c.Classifier, s.Classifier)
	case len(c.Counted) > 0 && c.Counted[len(c.Counted)-1][1] > s.soups:
		return fmt.Errorf("it has gone further than %d soups: ask for at least %d", s.soups, c.Counted[len(c.Counted)-1][1])
	}
	return nil
}
