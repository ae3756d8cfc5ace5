// Package identify tells what a pattern is, or what becomes of it.
//
// [Pattern] identifies one pattern, and [Each] many. A [Result] has the facts as
// fields, as sentences and as JSON, and says whether they are proved or only
// observed. Where neither is possible within the limits of time, generations and
// memory, the fate is [Unknown].
package identify

import (
	"context"
	"fmt"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/yield"
)

const (
	// DefaultTimeout is the time allowed wherever [Options.Timeout] does not set one.
	DefaultTimeout = 10 * time.Second
	// MaxGenerations is the furthest that a pattern is ever followed.
	MaxGenerations int64 = 1 << 53
)

// Options are the settings of [Pattern]. The zero value is right for most uses.
type Options struct {
	// MaxGenerations is how far to follow the pattern; 0 means [MaxGenerations].
	MaxGenerations int64
	// Timeout is the time allowed; 0 means [DefaultTimeout], and a negative one has no end.
	Timeout time.Duration
	// Period, if set, is tried first, by one jump and its divisors. That reaches
	// periods too long to search for. If it is wrong, the search goes on as usual.
	Period int64
	// Run has the engine, the threads and the memory. Its Progress is told the
	// furthest generation, counted from the pattern as given, and the fraction of
	// the timeout that has passed.
	Run life.Options
}

// Pattern finds the fate of p. Running out of time, generations or memory is no
// error: the fate is then [Unknown]. Pattern fails if ctx ends, if an option is out of
// range, or if p has cells off its bounded grid.
//
// A History rule counts as its base rule, unless p has walls. With walls, and in Generations
// and B0 rules, Pattern finds only death and cycles, and gives no more than their lifespan, period and move.
func Pattern(ctx context.Context, p life.Pattern, o Options) (Result, error) {
	if err := o.check(p); err != nil {
		return Result{}, err
	}
	if o.Timeout == 0 {
		o.Timeout = DefaultTimeout
	}
	timed := ctx
	if o.Timeout > 0 {
		var cancel context.CancelFunc
		timed, cancel = yield.WithTimeout(ctx, o.Timeout)
		defer cancel()
	}
	s, err := newSearch(timed, pattern.Pattern(p), o)
	if err != nil {
		return Result{}, err
	}
	defer s.close()
	result, err := s.answer(o.Period)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	return result, err
}

func (o Options) check(p life.Pattern) error {
	if o.MaxGenerations < 0 || o.MaxGenerations > MaxGenerations {
		return fmt.Errorf("the most generations must be from 0 to 2^53, not %d", o.MaxGenerations)
	}
	if o.Period < 0 || o.Period > MaxGenerations {
		return fmt.Errorf("a period must be from 1 to 2^53, not %d", o.Period)
	}
	u, err := life.NewUniverse(p, o.Run)
	if err == nil {
		u.Close()
	}
	return err
}
