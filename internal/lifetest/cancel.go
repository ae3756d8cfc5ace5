package lifetest

import (
	"context"
	"sync/atomic"
)

// CancelAfter returns a context whose Err reports that it has ended once it has been
// called so many times. No clock then decides where in its work a function is canceled.
func CancelAfter(parent context.Context, polls int) context.Context {
	c := &countdown{Context: parent}
	c.left.Store(int64(polls))
	return c
}

type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}
