//go:build unix && !race

package offheap

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	canMap   = true
	hugePage = 2 << 20
)

// mapPages returns a mapping, and the part of it that starts at a huge page.
func mapPages(size int, hugePages bool) (mapped, used []byte, err error) {
	mapped, err = unix.Mmap(-1, 0, size+hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, nil, err
	}
	used = mapped[-uintptr(unsafe.Pointer(&mapped[0]))%hugePage:][:size]
	if hugePages {
		adviseHugePages(used)
	}
	return mapped, used, nil
}

// unmapPages ignores the error, which comes only for memory that is not a mapping.
func unmapPages(mapped []byte) { _ = unix.Munmap(mapped) }
