package format

import (
	"encoding/binary"
	"sync"
)

// The runs of a random pattern defeat a branch predictor, so most of an RLE is
// turned into bits without branching on it. That works for b, o, line ends and
// counts of one digit. Anything else is left to the plain reader.

// packed is a stretch of a row. Cell i is bit i%8 of byte i/8. It is long enough
// to make the cost of calling a packer small, and stays in the L1 cache.
type packed [1024]byte

// packedRoom is the number of cells after which packing stops. One step can add
// some 300 more, and writes up to 8 bytes past them.
const packedRoom = 8 * (len(packed{}) - 64)

// A packer turns items from text[1:] into cells, the first at bit start of out,
// which is below 8. text[0] must end an item. The packer stops between two items,
// at the latest where it cannot go on, and returns how many bytes it took and the bit after
// the last cell. The other bits of the bytes that hold cells are 0.
type packer func(text []byte, out *packed, start int) (used, end int)

// The portable packer looks up the cells that each byte adds, which depend only
// on it and the byte before:
//
//	text    o   3   b    o   2   o   \n   b
//	cells           ...  o       oo       .
const (
	pairStep = 8 // bytes, which add at most 37 cells

	// An entry of pairs has three fields: how many cells the byte adds, a flag that the
	// packer can handle the pair, and the cells. Summing the entries of a step gives
	// its length, and counts the flags.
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

func packPortably(text []byte, out *packed, start int) (used, end int) {
	pairsOnce.Do(fillPairs)
	var pending uint64 // the cells of the last byte begun
	for end = start; used+pairStep < len(text) && end < packedRoom; {
		t := (*[pairStep + 1]byte)(text[used:])
		var word, sum uint64
		prepend := func(i int) {
			entry := uint64(pairs[binary.LittleEndian.Uint16(t[i:])])
			word = word<<(entry&63) | entry>>pairCells
			sum += entry
		}
		prepend(7)
		prepend(6)
		prepend(5)
		prepend(4)
		prepend(3)
		prepend(2)
		prepend(1)
		prepend(0)
		if sum&(pairStep*pairKnown) == 0 { // Not all eight pairs are known.
			break
		}
		begun, length := uint(end)%8, uint(sum&pairLength)
		pending |= word << begun
		binary.LittleEndian.PutUint64(out[uint(end)/8:], pending)
		pending >>= (begun + length) & 56
		used += pairStep
		end += int(length)
	}
	if isDigit(text[used]) {
		used--
	}
	return used, end
}
