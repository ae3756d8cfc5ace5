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
	// Constants of the assembly: 1<<(i%8) in byte i, and the same mask in every byte.
	oneHot, lowThree, lowFour vector
	bit                       [8]vector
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
	for i := range t.oneHot {
		t.oneHot[i] = 1 << (i % 8)
		t.lowThree[i], t.lowFour[i] = 7, 15
		for bit := range t.bit {
			t.bit[bit][i] = 1 << bit
		}
	}
	for i := range t.pairs {
		west := func(rows int) uint8 { return t.table[rows>>8&7<<3|rows>>4&7] >> (rows & 7) & 1 }
		t.pairs[i] = west(i) | west(i>>1)<<1
	}
}
