//go:build unix

package circuit

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// executable copies machine code to a page of its own, which is never writable and executable at once.
func executable(text []byte) *Code {
	page, err := unix.Mmap(-1, 0, len(text), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil
	}
	// Munmap fails only for memory that is not a mapping.
	unmap := func(page []byte) { _ = unix.Munmap(page) }
	copy(page, text)
	if unix.Mprotect(page, unix.PROT_READ|unix.PROT_EXEC) != nil {
		unmap(page)
		return nil
	}
	code := &Code{text: page}
	runtime.AddCleanup(code, unmap, page)
	return code
}
