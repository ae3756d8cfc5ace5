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

// hash is HashLife as an engine. A step is one jump of a power of two, which
// grows for as long as jumps stay quick or get more for their time.
type hash struct {
	*hashlife.Engine
	longest  int           // log2 of the longest jump to try
	last     int           // and of the last one made,
	lastTook time.Duration // which took so long
	patience time.Duration // the least time to allow a jump; it only grows
}

const (
	// firstJump is 32 generations: up to there, a jump costs much the same.
	firstJump = 5
	// A jump is quick if it leaves progress and checkpoints a recent generation.
	quickJump = 500 * time.Millisecond
	// A jump that takes so many times as long as the last has met something new.
	// It is given up for shorter ones, which reuse its work.
	overrun = 8
)

func openHash(ctx context.Context, p pattern.Pattern, threads int, memory int64) (engine, error) {
	e, err := hashlife.New(ctx, p, threads, memory)
	if err != nil {
		return nil, err
	}
	return &hash{Engine: e, longest: firstJump, patience: 2 * quickJump}, nil
}

func (h *hash) step(ctx context.Context, n *big.Int, _ time.Duration, underWay watcher) (*big.Int, error) {
	// The low bits of n go first, so that one rising series of jumps makes it all.
	jump := min(h.longest, int(n.TrailingZeroBits()))
	generations := geom.Pow2(jump)
	start, allowed := time.Now(), max(h.patience, overrun*h.lastTook)
	err := h.Jump(ctx, jump, func(done float64) error {
		if underWay(generations, done); jump > firstJump && time.Since(start) > allowed {
			return errOverrun
		}
		return nil
	})
	switch took := time.Since(start); {
	case err == nil:
		gained := jump > h.last && took < h.lastTook*7/4
		if jump == h.longest && (gained || took < h.patience) {
			h.longest++
		}
		// While the pace holds, a longer jump is tried again now and then.
		h.last, h.lastTook, h.patience = jump, took, h.patience+took/4
		return generations, nil
	case errors.Is(err, errOverrun):
		h.longest, h.patience = max(jump-2, firstJump), allowed*5/4
		if h.lastTook < quickJump/overrun {
			h.longest = max(h.longest-jump/8, firstJump) // it may be a long way down
		}
		err = nil
	case errors.Is(err, budget.ErrOutOfMemory) && jump > 0:
		h.longest, err = jump/2, nil
	}
	return new(big.Int), err
}

var errOverrun = errors.New("the jump takes too long")

func (h *hash) population() *big.Int {
	p, _ := h.Copy(context.Background())
	return p.Population()
}
