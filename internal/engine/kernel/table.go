package kernel

import (
	"math/bits"

	"github.com/boundless-life/life/internal/rule"
)

// tables is a rule laid out for looking up. Three cells of a row are a number
// whose lowest bit is the west one, as in the row itself.
type tables struct {
	// table[8·above + middle] has bit number below set if the cell lives, where above,
	// middle and below are the three rows of its neighborhood.
	table vector
	// nibbles is the table for CPUs that look up only 16 bytes at once. The two cells of a pair
	// share the index, which is the pair above them and then their own. The table is chosen by
	// the cell of the pair, and by the two cells on its outer side: the upper one is the low bit.
	// A byte's bits are as in table. The 16 bytes are repeated to fill a vector.
	nibbles [2][4]vector
	// oneHot turns four cells of a row into a byte with one bit set: the number that the
	// first three make, or the last three.
	oneHot [2]vector
	// The same mask in every byte.
	lowThree, lowFour, lowPairs vector
	bit                         [8]vector
	// pairs is the table of the portable kernel. Its index is three rows of four cells,
	// and its value is the next state of the two cells in the middle.
	pairs [1 << 12]uint8
}

type vector = [8 * maxLanes]uint8

func (t *tables) setTables(r rule.Rule) {
	for n := range rule.Neighborhoods {
		if r.Next(n) {
			// Reversing the nine bits puts the north-west cell in the lowest bit, as the rows have it.
			cells := bits.Reverse16(uint16(n)) >> 7
			t.table[cells&7<<3|cells>>3&7] |= 1 << (cells >> 6)
		}
	}
	for i := range len(t.table) {
		above, middle := i&3, i>>2&3
		for outer := range 4 {
			t.nibbles[0][outer][i] = t.table[(above<<1|outer&1)<<3|middle<<1|outer>>1]
			t.nibbles[1][outer][i] = t.table[(above|outer&1<<2)<<3|middle|outer>>1<<2]
		}
		t.oneHot[0][i], t.oneHot[1][i] = 1<<(i&7), 1<<(i>>1&7)
		t.lowThree[i], t.lowFour[i], t.lowPairs[i] = 7, 15, 0x33
		for bit := range t.bit {
			t.bit[bit][i] = 1 << bit
		}
	}
	for i := range t.pairs {
		west := func(rows int) uint8 { return t.table[rows>>8&7<<3|rows>>4&7] >> (rows & 7) & 1 }
		t.pairs[i] = west(i) | west(i>>1)<<1
	}
}
