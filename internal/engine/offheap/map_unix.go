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
	hugeBytes := (size - smallBytes + HugePage/2) / HugePage * HugePage
	mapped, err = unix.Mmap(-1, 0, max(size, smallBytes+hugeBytes)+HugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, nil, err
	}
	used = mapped[-uintptr(unsafe.Pointer(&mapped[smallBytes]))%HugePage:]
	adviseHugePages(used[smallBytes:][:hugeBytes])
	return mapped, used[:size], nil
}

// unmapPages ignores the error, which comes only for memory that is not a mapping.
func unmapPages(mapped []byte) { _ = unix.Munmap(mapped) }
