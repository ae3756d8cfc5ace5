//go:build !race

package offheap

import "golang.org/x/sys/unix"

// Where the advice is refused, small pages do.
func adviseHugePages(pages []byte) { _ = unix.Madvise(pages, unix.MADV_HUGEPAGE) }
