package tally

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/boundless-life/life/internal/census/soup"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

const (
	// A unit has from minUnit to maxUnit soups. The upper bound is about a second of
	// one thread's work in B3/S23, which matches reportAfter. The lower bound is a
	// choice: it keeps the cost of a report from dominating at the end of a census.
	minUnit, maxUnit = 16, 1 << 14
	// maxSeed is the longest seed, in bytes. Every unit and report carries the seed,
	// so it needs some bound; this one is far above what anyone types.
	maxSeed = 1000
)

// ErrLate marks a report whose unit is not outstanding: it has been merged
// already, or was handed out before a restart.
var ErrLate = errors.New("the unit is not outstanding")

// Identity is all that decides what a numbered soup leaves.
type Identity struct {
	Classifier int    `json:"classifier"`
	Rule       string `json:"rule"`
	Seed       string `json:"seed"`
	// Symmetry is "" for plain soups, so that their checkpoints and units are as in the
	// releases that had no others.
	Symmetry string `json:"symmetry,omitempty"`
}

// Result mirrors census.Result, which documents it.
type Result struct {
	Rule     string             `json:"rule"`
	Seed     string             `json:"seed"`
	Soups    int64              `json:"soups"`
	Objects  map[string]int64   `json:"objects"`
	Samples  map[string][]int64 `json:"samples"`
	Longest  []Lifespan         `json:"longest_lived"`
	Symmetry string             `json:"symmetry,omitempty"`
}

// State is one census in progress. It hands out units of soups and adds up their
// reports. Its methods are safe to call from several goroutines.
type State struct {
	Identity
	soups   int64 // the size of the census
	options Options
	saving  sync.Mutex // keeps an older checkpoint from replacing a newer

	mu          sync.Mutex
	free        spans
	outstanding map[Unit]bool
	counted     spans
	totals      Totals
	merged      chan struct{} // each merge closes and replaces it, to wake waitAndTake
}

// Open starts a census of so many soups, or resumes it from its checkpoint if there is
// one.
func Open(soups int64, options Options) (*State, error) {
	r := rule.Rule(options.Rule)
	if r.Family() == rule.History {
		r = r.Base() // A soup has no walls, and the other marks change nothing.
	}
	switch {
	case soups < 0 || soups > MaxSoups:
		return nil, fmt.Errorf("a census has from 0 to 10^15 soups, not %d", soups)
	case r.Family() == rule.Generations:
		return nil, fmt.Errorf("%w for a census: %s is a Generations rule, and objects have only two states", rule.ErrUnsupported, r)
	case !r.Plain():
		return nil, fmt.Errorf("%w for a census: %s has B0, and objects need empty space around them", rule.ErrUnsupported, r)
	case r.Grid().Bounded():
		return nil, fmt.Errorf("%w for a census: %s has a bounded grid, and soups run on the plane", rule.ErrUnsupported, options.Rule)
	case !utf8.ValidString(options.Seed) || len(options.Seed) > maxSeed:
		return nil, fmt.Errorf("a seed must be UTF-8 text of at most %d bytes", maxSeed)
	}
	symmetry, err := pattern.ParseSoupSymmetry(options.Symmetry)
	if err != nil {
		return nil, err
	}
	s := &State{
		Identity: Identity{Classifier: soup.Version, Rule: r.String(), Seed: options.Seed},
		soups:    soups, options: options, outstanding: map[Unit]bool{}, merged: make(chan struct{}),
	}
	if symmetry.Name != pattern.PlainSoup {
		s.Symmetry = symmetry.Name
	}
	if err := s.resume(); err != nil {
		return nil, fmt.Errorf("%s: %w", options.Checkpoint, err)
	}
	if s.Seed == "" {
		// The underscore shows a reader where the seed ends and a soup's number
		// begins.
		s.Seed = rand.Text()[:12] + "_"
	}
	s.free = s.counted.gaps(soups)
	if options.Started != nil {
		options.Started(s.Seed, s.Counted())
	}
	return s, nil
}

// Counted returns how many soups have been counted.
func (s *State) Counted() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.counted.size()
}

// MinLifespan returns the least lifespan that could still enter the list of the
// longest-lived soups.
func (s *State) MinLifespan() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.totals.minLifespan()
}

// Complete reports whether every soup has been counted.
func (s *State) Complete() bool { return s.Counted() == s.soups }

// Take returns a unit of the lowest free soups, if there are any. Units shrink
// toward the end, so that all searchers finish together.
func (s *State) Take() (Unit, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.free) == 0 {
		return Unit{}, false
	}
	// This is guided self-scheduling. The outstanding units stand for the number of
	// searchers, and the 4 leaves soups for searchers that have not asked yet.
	size := s.free.size() / int64(4+2*len(s.outstanding))
	lowest := &s.free[0]
	unit := Unit{s.Identity, lowest[0], min(max(size, minUnit), maxUnit, lowest[1]-lowest[0])}
	lowest[0] += unit.Soups
	if lowest[0] == lowest[1] {
		s.free = s.free[1:]
	}
	s.outstanding[unit] = true
	return unit, true
}

// waitAndTake is Take, but waits for soups that other searchers may give back. It
// reports false once the census is complete or ctx is done.
func (s *State) waitAndTake(ctx context.Context) (Unit, bool) {
	for ctx.Err() == nil {
		merged := s.nextMerge()
		if unit, ok := s.Take(); ok || s.Complete() {
			return unit, ok
		}
		select {
		case <-merged:
		case <-ctx.Done():
		}
	}
	return Unit{}, false
}

func (s *State) nextMerge() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.merged
}

// Merge counts the soups that a report covers, and frees the rest of its unit.
// After an error nothing has changed.
func (s *State) Merge(r Report) error {
	if err := r.check(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.outstanding[r.Unit] {
		return ErrLate
	}
	delete(s.outstanding, r.Unit)
	done := r.span()
	s.counted = s.counted.with(done)
	s.free = s.free.with(span{done[1], r.Unit.First + r.Unit.Soups})
	s.totals.merge(r.Totals)
	close(s.merged)
	s.merged = make(chan struct{})
	return nil
}

func (s *State) result() Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := Result{
		s.Rule, s.Seed, s.counted.size(),
		map[string]int64{}, map[string][]int64{}, append([]Lifespan{}, s.totals.Longest...), s.Symmetry,
	}
	for code, o := range s.totals.Objects {
		r.Objects[code], r.Samples[code] = o.Count, slices.Clone(o.Samples)
	}
	return r
}
