//go:build (amd64 || arm64) && !purego

package offheap

// PrefetchAll asks the CPU to bring both ends of each record, of so many bytes,
// into its cache, without waiting.
//
//go:noescape
func PrefetchAll(addresses []Address, size int64)
