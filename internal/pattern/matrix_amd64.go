//go:build !purego

package pattern

// These are packEntries and unpackEntries for a whole word, in half the time.

//go:noescape
func packWord(row *[64]int) (word, all uint64)

//go:noescape
func unpackWord(row *[64]int, word uint64)
