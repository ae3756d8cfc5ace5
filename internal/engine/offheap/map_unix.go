//go:build unix && !race

package offheap

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const canMap = true

// mapPages returns a mapping, and a part of it in which a huge page starts after smallBytes.
func mapPages(size, smallBytes int) (mapped, used []byte, err error) {
	// A rest of half a huge page gets a whole one.
	hugeBytes := (size - smallBytes + hugePage/2) / hugePage * hugePage
	mapped, err = unix.Mmap(-1, 0, max(size, smallBytes+hugeBytes)+hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, nil, err
	}
	used = mapped[-uintptr(unsafe.Pointer(&mapped[smallBytes]))%hugePage:]
	adviseHugePages(used[smallBytes:][:hugeBytes])
	return mapped, used[:size], nil
}

// unmapPages ignores the error, which comes only for memory that is not a mapping.
func unmapPages(mapped []byte) { _ = unix.Munmap(mapped) }
