package format

import (
	"encoding/binary"
	"sync"
)

// The runs of a random pattern defeat a branch predictor, so most of an RLE is
// read without branching on it. While counts have one digit, the cells that a
// byte adds depend only on it and the byte before:
//
//	text    o  3  b  o  2  o  \n  b
//	cells      -  ...o  -  oo -   .
//
// A table has them for each such pair. Any other pair is left to the plain reader.
const (
	bulkStep = 8 // bytes, which add at most 37 cells

	// An entry's fields. The first two can be summed over a step.
	pairLength = 0xff
	pairKnown  = 1 << 8
	pairCells  = 16 // the shift of the cells, the first lowest
)

var (
	pairs     [1 << 16]uint32 // by the two bytes, the first lowest; only a few pages are ever touched
	pairsOnce sync.Once
)

func fillPairs() {
	const digits, others = "123456789", "bo\n"
	set := func(first, second rune, length, cells uint32) {
		pairs[first|second<<8] = length | pairKnown | cells<<pairCells
	}
	for _, first := range others {
		for _, second := range digits + "\n" {
			set(first, second, 0, 0)
		}
		set(first, 'b', 1, 0)
		set(first, 'o', 1, 1)
	}
	for _, digit := range digits {
		length := uint32(digit - '0')
		set(digit, 'b', length, 0)
		set(digit, 'o', length, 1<<length-1)
	}
}

// packRuns turns the items after text[0] into bits, the first cell lowest, until
// it meets a pair that the table lacks, or runs short of text or of room. It
// never stops inside an item. Bits past the cells returned are undefined.
func packRuns(text []byte, packed *[512]byte) (used, cells int) {
	pairsOnce.Do(fillPairs)
	var pending uint64 // the cells of the last byte begun
	for used+bulkStep < len(text) && cells < 8*(len(packed)-16) {
		t := (*[bulkStep + 1]byte)(text[used:])
		entry := func(i int) uint64 { return uint64(pairs[binary.LittleEndian.Uint16(t[i:])]) }
		e0, e1, e2, e3, e4, e5, e6, e7 := entry(0), entry(1), entry(2), entry(3), entry(4), entry(5), entry(6), entry(7)
		sum := e0 + e1 + e2 + e3 + e4 + e5 + e6 + e7
		if sum&(bulkStep*pairKnown) == 0 {
			break
		}
		prepend := func(word, e uint64) uint64 { return word<<(e&63) | e>>pairCells }
		word := prepend(prepend(prepend(prepend(prepend(prepend(prepend(e7>>pairCells, e6), e5), e4), e3), e2), e1), e0)

		begun, length := uint(cells)%8, uint(sum&pairLength)
		pending |= word << begun
		binary.LittleEndian.PutUint64(packed[uint(cells)/8:], pending)
		pending >>= (begun + length) & 56
		used, cells = used+bulkStep, cells+int(length)
	}
	if isDigit(text[used]) {
		used--
	}
	return used, cells
}
