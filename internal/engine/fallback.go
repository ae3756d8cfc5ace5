package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// errTooFar is a lack of memory that ends a run, since no other engine would reach so far either.
var errTooFar = fmt.Errorf("%w for so many levels of HashLife's tree", budget.ErrOutOfMemory)

func doesNotFit(err error) bool {
	return errors.Is(err, budget.ErrOutOfMemory) || errors.Is(err, pattern.ErrTooLarge)
}

// failures counts the engines that could not go on from one generation.
type failures struct {
	generation *big.Int
	engines    int
}

// add counts a failure at a generation, and returns how many there have been at it.
func (f *failures) add(generation *big.Int) int {
	if f.generation == nil || f.generation.Cmp(generation) != 0 {
		*f = failures{generation: generation}
	}
	f.engines++
	return f.engines
}

// fallBack closes the current engine, which cannot hold the pattern, so that the
// next step opens the next engine of the table. If that would be of no use,
// fallBack returns the error that ends the run.
func (r *Runner) fallBack(ctx context.Context, cause error) error {
	if r.idle.engine != nil { // its memory may be all that the current engine lacks
		r.closeIdle()
		return nil
	}
	p, err := r.cells(ctx)
	if err != nil {
		return err
	}
	next, failed := r.kind.next(), r.failures.add(r.generation)
	for !next.suits(p) { // such an engine would fail too
		next, failed = next.next(), r.failures.add(r.generation)
	}
	if failed >= engineCount() {
		// The last cause may be that the cells are too far apart for tiles. But
		// HashLife has no such limit, so more memory is what would help.
		return budget.ErrOutOfMemory
	}
	if r.current != nil {
		// HashLife would crawl on for a while with a pattern that barely fits, and then fail too.
		if !r.kind.memoizes() && treeBytes(p) > budget.FallbackCopy.Of(r.memory.Limit()) {
			return cause
		}
		r.current.Close()
		r.freeGarbage(r.copyBytes(p))
	}
	r.current = nil
	r.kind = next
	return nil
}
