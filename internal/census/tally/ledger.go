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
	"github.com/boundless-life/life/internal/rule"
)

const (
	minUnit, maxUnit = 16, 1 << 14
	// maxSeed keeps units small.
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
}

// Result is a finished census. The public package documents it.
type Result struct {
	Rule    string             `json:"rule"`
	Seed    string             `json:"seed"`
	Soups   int64              `json:"soups"`
	Objects map[string]int64   `json:"objects"`
	Samples map[string][]int64 `json:"samples"`
	Longest []Lifespan         `json:"longest_lived"`
}

// Ledger hands out the soups of one census and adds up the reports. Its methods
// are safe to call from several goroutines.
type Ledger struct {
	Identity
	options Options
	saving  sync.Mutex // keeps an older checkpoint from replacing a newer

	mu          sync.Mutex
	free        spans
	outstanding map[Unit]bool
	counted     spans
	tally       Tally
	merged      chan struct{} // closed and replaced by each merge
}

// Open starts a census, or goes on from its checkpoint if there is one.
func Open(options Options) (*Ledger, error) {
	switch {
	case options.Soups < 0 || options.Soups > MaxSoups:
		return nil, fmt.Errorf("a census has from 0 to 10^15 soups, not %d", options.Soups)
	case options.Rule.Grid().Bounded():
		return nil, fmt.Errorf("%w for a census: %s has a bounded grid, and soups run on the plane", rule.ErrUnsupported, options.Rule)
	case !utf8.ValidString(options.Seed) || len(options.Seed) > maxSeed:
		return nil, fmt.Errorf("a seed must be UTF-8 text of at most %d bytes", maxSeed)
	}
	l := &Ledger{
		Identity: Identity{soup.Version, options.Rule.String(), options.Seed},
		options:  options, outstanding: map[Unit]bool{}, merged: make(chan struct{}),
	}
	if err := l.resume(); err != nil {
		return nil, fmt.Errorf("%s: %w", options.Checkpoint, err)
	}
	if l.Seed == "" {
		// The underscore keeps the root and a soup's number apart for the eye.
		l.Seed = rand.Text()[:12] + "_"
	}
	l.free = l.counted.gaps(options.Soups)
	return l, nil
}

// Counted returns how many soups have been counted.
func (l *Ledger) Counted() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.counted.size()
}

// Floor returns the least lifespan worth reporting: enough counted soups have lived that long.
func (l *Ledger) Floor() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.tally.floor()
}

// Complete reports whether every soup has been counted.
func (l *Ledger) Complete() bool { return l.Counted() == l.options.Soups }

// Take returns a unit of the lowest free soups, if there are any. Units shrink
// toward the end, so that all searchers finish together.
func (l *Ledger) Take() (Unit, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.free) == 0 {
		return Unit{}, false
	}
	share := l.free.size() / int64(4+2*len(l.outstanding))
	lowest := &l.free[0]
	unit := Unit{l.Identity, lowest[0], min(max(share, minUnit), maxUnit, lowest[1]-lowest[0])}
	if lowest[0] += unit.Soups; lowest[0] == lowest[1] {
		l.free = l.free[1:]
	}
	l.outstanding[unit] = true
	return unit, true
}

// await is Take, but waits for soups that other searchers may give back. It
// reports false once the census is complete or ctx is done.
func (l *Ledger) await(ctx context.Context) (Unit, bool) {
	for ctx.Err() == nil {
		merged := l.nextMerge()
		if unit, ok := l.Take(); ok || l.Complete() {
			return unit, ok
		}
		select {
		case <-merged:
		case <-ctx.Done():
		}
	}
	return Unit{}, false
}

func (l *Ledger) nextMerge() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.merged
}

// Merge counts the soups that a report covers, and frees the rest of its unit.
// After an error nothing has changed.
func (l *Ledger) Merge(r Report) error {
	if err := r.check(); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.outstanding[r.Unit] {
		return ErrLate
	}
	delete(l.outstanding, r.Unit)
	done := r.span()
	l.counted = l.counted.with(done)
	l.free = l.free.with(span{done[1], r.Unit.First + r.Unit.Soups})
	l.tally.merge(r.Tally)
	close(l.merged)
	l.merged = make(chan struct{})
	return nil
}

func (l *Ledger) result() Result {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := Result{
		l.Rule, l.Seed, l.counted.size(),
		map[string]int64{}, map[string][]int64{}, append([]Lifespan{}, l.tally.Longest...),
	}
	for code, s := range l.tally.Objects {
		r.Objects[code], r.Samples[code] = s.Count, slices.Clone(s.Samples)
	}
	return r
}
