//go:build purego || !(amd64 || arm64)

package offheap

// PrefetchAll does nothing here, since Go has no prefetch instruction without assembly.
func PrefetchAll([]Address, int64) {}
