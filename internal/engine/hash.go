package engine

import (
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/hashlife"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// hash adapts HashLife and StreamLife to the engine interface. Each step is one jump.
type hash struct {
	*hashlife.Engine
	sizer jumpSizer
}

var errOverrun = errors.New("the jump takes too long")

func openHash(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget) (engine, error) {
	e, err := hashlife.New(ctx, p, threads, memory)
	if err != nil {
		return nil, err
	}
	return &hash{e, newJumpSizer()}, nil
}

func openStream(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget) (engine, error) {
	e, err := hashlife.NewStreamLife(ctx, p, threads, memory)
	if err != nil {
		return nil, err
	}
	sizer := newJumpSizer()
	sizer.longest = firstStreamJump
	return &hash{e, sizer}, nil
}

func (h *hash) step(ctx context.Context, n *big.Int, _ time.Duration, progress stepProgress) (*big.Int, error) {
	// The low bits of n go first, so that one rising series of jumps makes all of n.
	jump := min(h.sizer.longest, int(n.TrailingZeroBits()))
	generations := geom.Pow2(jump)
	allowed := h.sizer.allowed()
	start := time.Now()
	err := h.Jump(ctx, jump, func(done float64) error {
		progress(generations, done)
		if jump > firstJump && time.Since(start) > allowed {
			return errOverrun
		}
		return nil
	})
	switch {
	case err == nil:
		h.sizer.finished(jump, time.Since(start))
		return generations, nil
	case errors.Is(err, errOverrun):
		h.sizer.overran(jump)
		err = nil
	case errors.Is(err, budget.ErrOutOfMemory) && jump > 0:
		h.sizer.ranOutOfMemory(jump)
		err = nil
	}
	return new(big.Int), err
}

// hasStreams reports whether p is a large pattern of B3/S23 that consists mostly of opposed ships.
func hasStreams(p pattern.Pattern) bool {
	const leastLeaves, leastShare = 1024, 0.4
	return p.Rule().IsLife() && p.Leaves() >= leastLeaves && hashlife.OpposedShare(p) >= leastShare
}
