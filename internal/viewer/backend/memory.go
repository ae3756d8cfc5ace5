package backend

import (
	"context"
	"errors"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
)

const (
	// tabBytes is about what a tab of an ordinary size costs. A screen of
	// 2560×1440 pixels takes 3.7 MB as a picture, and as much again as a frame.
	tabBytes = 8 << 20
	// As many tabs may connect as their share of the memory has room for, but
	// within these limits. The minimum lets a reloaded tab in before its old
	// connection has closed, and the maximum is more than one person uses.
	minTabs, maxTabs = 3, 16
)

// ErrTooManyTabs is returned by [Backend.ReserveTab] when there is no room for another tab.
var ErrTooManyTabs = errors.New("too many tabs are open")

// memory holds the parts of the memory cap that are not the player's.
type memory struct {
	limit   int64          // the whole cap
	tabs    *budget.Budget // each connected tab reserves tabBytes
	reading taskQueue      // reading a file
	writing taskQueue      // writing one or counting its states, which must not wait for an upload that has stalled
	runs    taskQueue      // identifying or animating, which run an engine of their own
}

// divideMemory sets parts of whole.Memory aside for tabs and tasks, and returns
// options that give the player the rest. The parts are fixed from the start,
// because a running engine cannot give memory back on demand.
func divideMemory(whole life.Options) (_ memory, player life.Options) {
	task := whole
	task.Memory = budget.ViewerTask.Of(whole.Memory)
	tabsShare := budget.ViewerTabs.Of(whole.Memory)
	tabs := min(max(tabsShare/tabBytes, minTabs), maxTabs)
	player = whole
	player.Memory -= 2*task.Memory + min(tabs*tabBytes, tabsShare)
	writer := whole
	writer.Memory = budget.Writer.Of(whole.Memory)
	return memory{
		limit: whole.Memory, tabs: budget.New(tabs * tabBytes),
		reading: newTaskQueue(task), writing: newTaskQueue(writer), runs: newTaskQueue(task),
	}, player
}

// withWholeCap replaces an error that names a share of the memory with one that names
// the whole cap, which is all that the user knows. It returns any other error unchanged.
func (m memory) withWholeCap(err error) error {
	if share, ok := errors.AsType[*life.MemoryError](err); ok && share.Limit != m.limit {
		return &life.MemoryError{Limit: m.limit, Generation: share.Generation}
	}
	return err
}

// ReserveTab reserves the memory for one more [Connection], or fails with
// [ErrTooManyTabs]. Call release once, when the connection has ended.
func (b *Backend) ReserveTab() (release func(), err error) {
	if b.memory.tabs.Reserve(tabBytes) != nil {
		return nil, ErrTooManyTabs
	}
	return func() { b.memory.tabs.Release(tabBytes) }, nil
}

// taskQueue lends one share of the memory to one task at a time. It holds the
// options that carry the share while no task has them.
type taskQueue chan life.Options

func newTaskQueue(options life.Options) taskQueue {
	q := make(taskQueue, 1)
	q <- options
	return q
}

// do waits until the share is free, runs the task with it, and gives it back.
func (q taskQueue) do(ctx context.Context, task func(life.Options) error) error {
	select {
	case options := <-q:
		defer func() { q <- options }()
		return task(options)
	case <-ctx.Done():
		return ctx.Err()
	}
}
