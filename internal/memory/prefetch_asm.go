//go:build (amd64 || arm64) && !purego

package memory

// PrefetchAll asks the CPU to bring each address into its cache, without waiting.
//
//go:noescape
func PrefetchAll(addresses []Address)
