//go:build !race

package offheap

import "golang.org/x/sys/unix"

// adviseHugePages ignores a refusal, since ordinary pages are only slower.
func adviseHugePages(pages []byte) { _ = unix.Madvise(pages, unix.MADV_HUGEPAGE) }
