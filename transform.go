package life

import (
	"context"
	"fmt"
	"math/big"

	"github.com/boundless-life/life/internal/pattern"
)

// TransformOptions turn, flip and move a pattern, in that order. They do what the methods
// of [Pattern] do, for a pattern so large that the work needs a context and a memory cap.
type TransformOptions struct {
	// Turn is the argument of [Pattern.Turn].
	Turn int
	// FlipX and FlipY ask for [Pattern.FlipX] and [Pattern.FlipY].
	FlipX, FlipY bool
	// DX and DY are the arguments of [Pattern.MoveBig].
	DX, DY *big.Int
	// Memory is about the most bytes to use; 0 means [DefaultMemory].
	Memory int64
}

// Transform returns p turned, flipped and moved. Unlike the methods of Pattern, it turns and flips
// about the middle of a bounded grid, and moves cells across the edges of a board that wraps.
// It fails with ctx's error, [ErrOutOfMemory] or an [*OffGridError].
func (o TransformOptions) Transform(ctx context.Context, p Pattern) (Pattern, error) {
	memory, err := newBudget(o.Memory)
	if err != nil {
		return Pattern{}, err
	}
	symmetry := pattern.Turn(o.Turn)
	if o.FlipX {
		symmetry ^= pattern.FlipX
	}
	if o.FlipY {
		symmetry ^= pattern.FlipY
	}
	meter := pattern.NewMeter(ctx, memory)
	return metered(meter, wrapped(meter, turnedWithGrid(meter, p.tree(), symmetry).Move(o.DX, o.DY)))
}

// Op is a way to combine two patterns. Its value is the name that the life command takes.
type Op string

// The operations, each as the method of [Pattern] that has its name.
const (
	Union        Op = "union"
	Intersection Op = "intersection"
	Difference   Op = "difference"
	Xor          Op = "xor"
)

// CombineOptions combine two patterns. They do what the methods of [Pattern] do, for
// patterns so large that the work needs a context and a memory cap.
type CombineOptions struct {
	// Op is the operation; "" means [Union].
	Op Op
	// Memory is about the most bytes to use; 0 means [DefaultMemory].
	Memory int64
}

// Combine returns the cells of p combined with those of q, with p's rule, generation,
// name and comments. It fails with ctx's error, [ErrOutOfMemory] or an [*OffGridError].
func (o CombineOptions) Combine(ctx context.Context, p, q Pattern) (Pattern, error) {
	op, ok := map[Op]pattern.Op{
		"": pattern.Union, Union: pattern.Union, Intersection: pattern.Intersection, Difference: pattern.Difference, Xor: pattern.Xor,
	}[o.Op]
	if !ok {
		return Pattern{}, fmt.Errorf("unknown operation %q", o.Op)
	}
	memory, err := newBudget(o.Memory)
	if err != nil {
		return Pattern{}, err
	}
	meter := pattern.NewMeter(ctx, memory)
	return metered(meter, meter.Combine(p.tree(), op, q.tree()))
}

// metered returns the result of some work, unless the meter cut that work short
// or the result has cells off its grid.
func metered(meter *pattern.Meter, result pattern.Pattern) (Pattern, error) {
	if err := meter.Err(); err != nil {
		return Pattern{}, err
	}
	if err := result.CheckGrid(); err != nil {
		return Pattern{}, err
	}
	return Pattern(result), nil
}
