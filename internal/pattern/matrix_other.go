//go:build !amd64 || purego

package pattern

func packWord(row *[64]int) (word, all uint64) { return packEntries(row[:]) }

func unpackWord(row *[64]int, word uint64) { unpackEntries(row[:], word) }
