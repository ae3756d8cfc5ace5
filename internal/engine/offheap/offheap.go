// Package offheap gives the engines large blocks that go back to the system the
// moment they are freed, which Go's collector cannot promise.
package offheap

import (
	"fmt"
	"unsafe"

	"github.com/boundless-life/life/internal/budget"
)

// hugePage is the size of a huge page on most systems that have them.
const hugePage = 2 << 20

// mapFrom is the size from which a block is mapped. Smaller blocks are not worth
// a system call, and come from Go's heap.
const mapFrom = hugePage / 2

// Block is zeroed memory that the collector may not see: whatever its items
// point to must be kept alive some other way.
type Block[T any] struct {
	Items  []T
	mapped []byte
}

// New returns a block of n items. The first smallBytes of it have the system's usual pages. The rest has
// huge ones, which take a tenth of the time to get and are quicker to use, but become resident
// 2 MiB at a time. The caller reserves the memory from its budget.
func New[T any](n, smallBytes int) (Block[T], error) {
	var item T
	size := int64(n) * int64(unsafe.Sizeof(item))
	if !canMap || size < mapFrom {
		return Block[T]{Items: make([]T, n)}, nil
	}
	mapped, used, err := mapPages(int(size), min(smallBytes, int(size)))
	if err != nil {
		return Block[T]{}, fmt.Errorf("%w: the system refused %d bytes: %w", budget.ErrOutOfMemory, size, err)
	}
	return Block[T]{unsafe.Slice((*T)(unsafe.Pointer(&used[0])), n), mapped}, nil
}

// NewHuge is New for a block that has huge pages however small it is, where blocks are mapped.
// The caller's budget does not count the rest of the page.
func NewHuge[T any](n int) (Block[T], error) {
	var item T
	padded := n
	if canMap {
		padded = max(n, hugePage/int(unsafe.Sizeof(item)))
	}
	b, err := New[T](padded, 0)
	if err == nil {
		b.Items = b.Items[:n]
	}
	return b, err
}

// Free gives the block back. Its items must not be used again.
func (b *Block[T]) Free() {
	if b.mapped != nil {
		unmapPages(b.mapped)
	}
	*b = Block[T]{}
}
