package engine

import (
	"context"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// reloading is an engine that can take other cells and keep the results that it has stored.
type reloading interface {
	// reload replaces the cells by those of p. After an error the engine must be closed.
	reload(ctx context.Context, p pattern.Pattern) error
}

// idleEngine is an engine that has lost a trial or given way to another. Its cells are out of
// date. It is kept while memory is plentiful, so that its next trial goes on from what it has learned.
type idleEngine struct {
	engine engine // nil if there is none
	kind   Kind
	memory *budget.Budget // the one that it was opened with
}

// setAside makes e the idle engine, or closes it.
func (r *Runner) setAside(e idleEngine) {
	if _, ok := e.engine.(reloading); !ok {
		e.engine.Close()
		return
	}
	r.closeIdle()
	r.idle = e
	r.closeIdleIfCrowded()
}

func (r *Runner) closeIdleIfCrowded() {
	if r.idle.engine != nil && r.memory.Used() > budget.BesideIdleEngine.Of(r.memory.Limit()) {
		r.closeIdle()
	}
}

func (r *Runner) closeIdle() {
	if r.idle.engine != nil {
		r.idle.engine.Close()
	}
	r.idle = idleEngine{}
}

// resumeIdle returns the idle engine with the cells of p and so much more room, or nil.
func (r *Runner) resumeIdle(ctx context.Context, p pattern.Pattern, room int64) (engine, *budget.Budget) {
	idle := r.idle
	idle.memory.SetLimit(idle.memory.Used() + room)
	if e, ok := idle.engine.(reloading); !ok || e.reload(ctx, p) != nil {
		r.closeIdle()
		return nil, nil
	}
	r.idle = idleEngine{}
	return idle.engine, idle.memory
}
