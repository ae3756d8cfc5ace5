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
	sizer      jumpSizer
	firstSizer jumpSizer
	stall      stallDetector
	stack      stack
	recombinationDetector
}

var errOverrun = errors.New("the jump takes too long")

func openHash(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget) (engine, error) {
	return openHashWith(p, memory, newJumpSizer(), func(nodes *budget.Budget) (*hashlife.Engine, error) {
		return hashlife.New(ctx, p, threads, nodes)
	})
}

func openStream(ctx context.Context, p pattern.Pattern, threads int, memory *budget.Budget) (engine, error) {
	sizer := newJumpSizer()
	sizer.longest = firstStreamJump
	return openHashWith(p, memory, sizer, func(nodes *budget.Budget) (*hashlife.Engine, error) {
		return hashlife.NewStreamLife(ctx, p, threads, nodes)
	})
}

// openHashWith reserves the stack for p's tree, and has load make the engine with the rest of the memory.
func openHashWith(p pattern.Pattern, memory *budget.Budget, sizer jumpSizer, load func(*budget.Budget) (*hashlife.Engine, error)) (_ engine, err error) {
	h := &hash{sizer: sizer, firstSizer: sizer, stack: stack{memory.Part(budget.All)}}
	if err := h.reserveStack(p); err != nil {
		return nil, err
	}
	h.Engine, err = load(memory.Part(budget.All))
	if err != nil {
		h.stack.memory.Close()
		return nil, err
	}
	return h, nil
}

// reserveStack makes room for a tree that holds all the planes of p, which may lie far apart.
func (h *hash) reserveStack(p pattern.Pattern) error {
	levels := 0
	corners := geom.NewRect(0, 0, 0, 0)
	for i := range p.Planes() {
		if root, x, y := p.Plane(i).Tree(); root != nil {
			corners = corners.Union(geom.Rect{X: x, Y: y, Width: big.NewInt(1), Height: big.NewInt(1)})
			levels = max(levels, root.Level, corners.Width.BitLen(), corners.Height.BitLen())
		}
	}
	return h.stack.reserve(levels)
}

func (h *hash) reload(ctx context.Context, p pattern.Pattern) error {
	if err := h.reserveStack(p); err != nil {
		return err
	}
	h.sizer = h.firstSizer
	h.stall = stallDetector{}
	h.recombinationDetector = recombinationDetector{}
	return h.Reload(ctx, p)
}

func (h *hash) Close() {
	h.Engine.Close()
	h.stack.memory.Close()
}

func (h *hash) step(ctx context.Context, n *big.Int, _ time.Duration, progress stepProgress) (*big.Int, error) {
	// The low bits of n go first, so that one rising series of jumps makes all of n.
	jump := min(h.sizer.longest, int(n.TrailingZeroBits()))
	if err := h.stack.reserve(jump); err != nil {
		return new(big.Int), err
	}
	generations := geom.Pow2(jump)
	allowed := h.sizer.allowed()
	start, workBefore, leavesBefore := time.Now(), h.work(), h.Leaves()
	err := h.Jump(ctx, jump, func(done float64) error {
		progress(generations, done)
		if jump > firstJump && time.Since(start) > allowed {
			return errOverrun
		}
		return nil
	})
	made := new(big.Int)
	switch {
	case err == nil:
		made = generations
		h.sizer.finished(jump, time.Since(start))
		h.stall.finished(jump, h.work())
		h.jumped(jump, h.work()-workBefore, h.Leaves()-leavesBefore)
	case errors.Is(err, errOverrun):
		h.sizer.overran(jump)
		err = nil
	case errors.Is(err, budget.ErrOutOfMemory) && jump > 0:
		h.sizer.ranOutOfMemory(jump)
		err = nil
	}
	if err == nil && h.Collected() {
		err = h.stall.collected(h.work()-workBefore, n)
	}
	return made, err
}

// These thresholds separate the patterns of `go run ./bench streams`, and of Golly's
// collection, on which StreamLife wins from those on which it loses.
const (
	// Where StreamLife cannot slide it takes up to three times as long as HashLife, so
	// the streams must be most of the pattern, and far longer than its machinery is wide.
	streamShare  = 0.6
	streamLength = 8192
	streamLeaves = 1024
	// Streams lie close together if one corridor holds all but the strays among their ships.
	closeShare = 0.9
	// Even a short stream that meets a long one multiplies HashLife's work.
	opposedShare = 0.02
)

// longStreams returns the streams of p, or none unless they are long and most of p, and the rule is B3/S23.
func longStreams(p pattern.Pattern) hashlife.Streams {
	if !p.Rule().IsLife() || p.Leaves() < streamLeaves {
		return hashlife.Streams{}
	}
	streams := hashlife.Survey(p)
	if streams.Ships < streamShare || streams.Length < streamLength {
		return hashlife.Streams{}
	}
	return streams
}

// hasCloseStreams reports whether StreamLife is the engine to start with. A lone stream
// counts, since it costs no more than on HashLife and is often a tape that comes back.
func hasCloseStreams(p pattern.Pattern) bool { return areClose(longStreams(p)) }

func areClose(s hashlife.Streams) bool { return s.Close > closeShare*s.Ships }

// hasStreams reports whether StreamLife is worth a trial. Opposed streams that are
// far apart slow HashLife down only in long jumps, so they may or may not repay it.
func hasStreams(p pattern.Pattern) bool {
	streams := longStreams(p)
	return areClose(streams) || streams.Opposed >= opposedShare
}
