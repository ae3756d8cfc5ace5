//go:build !unix || race

package offheap

import "errors"

// The race detector watches only Go's own memory.
const canMap = false

func mapPages(int, bool) (mapped, used []byte, err error) { return nil, nil, errors.ErrUnsupported }

func unmapPages([]byte) {}
