// Package budget shares out the memory cap.
//
// Whoever takes the cap from the user makes one [Budget] and passes it down. Work
// that holds memory reserves the bytes before it allocates them, and releases
// them afterwards. Work that must leave room for other work gets a part of the
// budget, and shares.go lists those parts with the reason for each.
//
//	whole := budget.New(2 << 30)
//	tiles := whole.Part(budget.Tiles) // may reserve up to half
//	defer tiles.Close()               // gives back all that it still holds
//	err := tiles.Reserve(chunkBytes)  // counts against tiles and against whole
//
// A budget only counts: it allocates nothing. A nil *Budget has no limit.
package budget

import (
	"math"
	"sync"
)

// Budget is a number of bytes that work may hold. It is safe for concurrent use.
type Budget struct {
	mutex  *sync.Mutex // shared by a budget and all its parts
	parent *Budget     // nil for the whole cap
	share  Share       // of the parent's limit
	used   int64       // includes what the parts of this budget have reserved
	full   bool        // in the whole cap: whether a reservation has not fitted in it
}

// New returns a budget of so many bytes.
func New(limit int64) *Budget { return &Budget{mutex: new(sync.Mutex), share: fixed(limit)} }

// Part returns a budget that may hold a share of b. What it reserves counts against b too.
func (b *Budget) Part(share Share) *Budget {
	if b == nil {
		return nil
	}
	return &Budget{mutex: b.mutex, parent: b, share: share}
}

// UpTo is [Budget.Part] for a number of bytes.
func (b *Budget) UpTo(limit int64) *Budget {
	if b == nil {
		return New(limit)
	}
	return b.Part(fixed(limit))
}

// Limit returns the most that b may hold.
func (b *Budget) Limit() int64 {
	if b == nil {
		return math.MaxInt64
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.limit()
}

func (b *Budget) limit() int64 {
	if b == nil {
		return math.MaxInt64
	}
	return b.share.Of(b.parent.limit())
}

// SetLimit changes the most that b may hold. The parts of b keep their shares of it.
func (b *Budget) SetLimit(limit int64) {
	if b == nil {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.share = fixed(limit)
}

// Used returns what b and its parts hold.
func (b *Budget) Used() int64 {
	if b == nil {
		return 0
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.used
}

// Free returns the most that [Budget.Reserve] would grant now.
func (b *Budget) Free() int64 {
	if b == nil {
		return math.MaxInt64
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.free()
}

func (b *Budget) free() int64 {
	free := int64(math.MaxInt64)
	for ; b != nil; b = b.parent {
		free = min(free, b.limit()-b.used)
	}
	return free
}

// Reserve takes bytes from b, or takes nothing and returns an [*Error].
func (b *Budget) Reserve(bytes int64) error {
	if b == nil {
		return nil
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if bytes > b.free() {
		whole := b.whole()
		whole.full = whole.full || bytes > whole.free()
		return &Error{Limit: whole.limit()}
	}
	b.add(bytes)
	return nil
}

// Release gives back bytes that were reserved from b.
func (b *Budget) Release(bytes int64) {
	if b == nil {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.add(-bytes)
}

// Close gives back all that b holds. Its parts must have been closed before.
func (b *Budget) Close() { b.Release(b.Used()) }

func (b *Budget) add(bytes int64) {
	for ; b != nil; b = b.parent {
		b.used += bytes
	}
}

// Exceeded returns the error for work that does not fit in b. The error names
// the whole cap, since that is the number that the user chose and can change.
func (b *Budget) Exceeded() *Error { return &Error{Limit: b.whole().Limit()} }

// Err returns [Budget.Exceeded] if the whole cap, and not just a part's share of it,
// has ever been too small for a reservation. Work that gives up quietly at its own
// limits can thus tell whether the cap has had a say in its result.
func (b *Budget) Err() error {
	if b == nil {
		return nil
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if whole := b.whole(); whole.full {
		return &Error{Limit: whole.limit()}
	}
	return nil
}

// whole returns the budget that b is a part of, at any depth, or b itself.
func (b *Budget) whole() *Budget {
	for b != nil && b.parent != nil {
		b = b.parent
	}
	return b
}
