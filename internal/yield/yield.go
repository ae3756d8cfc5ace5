// Package yield lets long work share a thread that nothing preempts.
//
// On WebAssembly a busy goroutine keeps out every other goroutine, Go's timers and
// the browser's events, so nothing could cancel it or time it out. But all long
// work already calls its context's Err every few milliseconds. A program for
// WebAssembly therefore passes a context from [With], whose Err gives the others a turn.
//
// A context derived by the package context does not call its parent's Err. So the
// code that runs patterns derives contexts with this package instead.
package yield

import (
	"context"
	"time"
)

type key struct{}

type yielding struct {
	context.Context
	yield func()
}

func (c yielding) Err() error {
	c.yield()
	return c.Context.Err()
}

// With returns a context whose Err first calls yield, which must be cheap whenever
// it decides not to wait.
func With(parent context.Context, yield func()) context.Context {
	return inherit(context.WithValue(parent, key{}, yield))
}

// WithCancel is [context.WithCancel] for a context that yields if its parent does.
func WithCancel(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	return inherit(ctx), cancel
}

// WithTimeout is [context.WithTimeout] for a context that yields if its parent does.
func WithTimeout(parent context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(parent, timeout)
	return inherit(ctx), cancel
}

// inherit makes ctx yield if one of its ancestors came from With.
func inherit(ctx context.Context) context.Context {
	if yield, ok := ctx.Value(key{}).(func()); ok {
		return yielding{ctx, yield}
	}
	return ctx
}
