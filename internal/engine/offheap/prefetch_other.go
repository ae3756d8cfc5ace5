//go:build purego || !(amd64 || arm64)

package offheap

// PrefetchAll is a hint that Go alone cannot give.
func PrefetchAll([]Address, int64) {}
