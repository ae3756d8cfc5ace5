package pattern

import (
	"context"

	"github.com/boundless-life/life/internal/budget"
)

// tableBytes estimates a node's entries in the tables that an operation remembers its
// results in: two maps with keys of up to 72 bytes, which are at times half empty.
const tableBytes = 192

// Meter holds operations on trees to a context and a memory budget. Once either has run
// out, the operations return at once with cells missing, so the caller must check
// [Meter.Err] before it uses a result. A nil *Meter has no limits.
type Meter struct {
	ctx    context.Context
	memory *budget.Budget
	err    error
}

// NewMeter returns a Meter that reserves from memory. It releases nothing, since the
// results are the caller's to keep.
func NewMeter(ctx context.Context, memory *budget.Budget) *Meter {
	return &Meter{ctx: ctx, memory: memory, err: ctx.Err()}
}

// Err returns the error of the limit that was reached, or nil.
func (m *Meter) Err() error { return m.err }

// Spend reserves bytes, and reports whether work may go on.
func (m *Meter) Spend(bytes int64) bool {
	if m == nil {
		return true
	}
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.err == nil {
		m.err = m.memory.Reserve(bytes)
	}
	return m.err == nil
}

// frameBytes bounds the stack that an operation takes for one level of a tree. It allows
// for Go's doubling of a stack, during which the old and the new one are both held.
const frameBytes = 2 << 10

// descend is Spend for the recursion through a tree, which may be thousands of levels tall.
func (m *Meter) descend(levels int) bool { return m.Spend(int64(levels) * frameBytes) }

// visit is Spend for making one node from another. Both are counted, because no one
// else counts the trees that an operation is given.
func (m *Meter) visit(level int) bool {
	if level == LeafLevel {
		return m.Spend(2*LeafBytes + tableBytes)
	}
	return m.Spend(2*BranchBytes + tableBytes)
}
