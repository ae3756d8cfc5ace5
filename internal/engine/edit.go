package engine

import (
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// editable is an engine whose cells can be read and changed in place. Any other
// engine, and an editable one that declines, is read and edited through the Runner's
// copy. That costs one copy of the cells after each step, and after an edit one load.
type editable interface {
	// reader returns what can read the block at (x, y), or nil.
	reader(x, y int64) pattern.PlaneReader
	// edit puts a cell in a state. If it reports false, no cell has changed.
	edit(x, y int64, state int) bool
}

func (t tiles) reader(x, y int64) pattern.PlaneReader {
	if !t.Addresses(x, y) {
		return nil
	}
	return t.Engine
}

func (t tiles) edit(x, y int64, state int) bool {
	return t.Addresses(x, y) && t.MayEdit(x, y) && t.Edit(x, y, state) == nil
}

func (h *hash) reader(_, _ int64) pattern.PlaneReader { return h.Engine }

func (h *hash) edit(x, y int64, state int) bool { return h.Edit(x, y, state) }

func (b *bounded) reader(x, y int64) pattern.PlaneReader {
	if b.plane != nil {
		return b.plane
	}
	return tiles{b.tiles}.reader(x, y)
}

// edit declines while the cells are on the plane, since the new cell may be near an edge.
func (b *bounded) edit(x, y int64, state int) bool {
	b.cycle = cycle{}
	return b.plane == nil && tiles{b.tiles}.edit(x, y, state)
}

// ReadBlock makes the Runner a [pattern.BlockReader] of the generation reached.
func (r *Runner) ReadBlock(x, y int64, rows []uint64) (width, height int) {
	return r.ReadPlane(0, x, y, rows)
}

// ReadPlane makes the Runner a [pattern.PlaneReader] of the generation reached.
func (r *Runner) ReadPlane(plane int, x, y int64, rows []uint64) (width, height int) {
	if e, ok := r.current.(editable); ok && !r.hasCells {
		if reader := e.reader(x, y); reader != nil {
			return reader.ReadPlane(plane, x, y, rows)
		}
	}
	return r.Pattern().ReadPlane(plane, x, y, rows)
}

// Rule returns the rule.
func (r *Runner) Rule() rule.Rule { return r.copy.Rule() }

// Set puts one cell in a state of the rule. It fails only for a state other than 0 off a bounded grid.
func (r *Runner) Set(x, y int64, state int) error {
	if state != 0 && r.copy.Rule().Grid().Bounded() {
		if err := r.copy.WithCells(pattern.Pattern{}).WithCell(x, y, true).CheckGrid(); err != nil {
			return err
		}
	}
	r.copyMemory.Close() // An edit may need the room, as a step does.
	if e, ok := r.current.(editable); ok && e.edit(x, y, state) {
		r.dropCopy()
		return nil
	}
	r.copy = r.Pattern().WithState(x, y, state)
	if r.current != nil {
		// The next step loads the edited copy, into an engine that is chosen afresh.
		r.current.Close()
		r.current, r.kind = nil, r.options.Kind
	}
	return nil
}
