//go:build !unix || race

package offheap

import "errors"

// Blocks come from Go's heap where there is no mmap, and under the race detector,
// which watches only that heap.
const canMap = false

func mapPages(int, int) (mapped, used []byte, err error) { return nil, nil, errors.ErrUnsupported }

func unmapPages([]byte) {}
