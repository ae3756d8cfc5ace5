package kernel

import (
	"math/bits"

	"github.com/boundless-life/life/internal/rule"
)

// tables is a rule laid out for looking up. Three cells of a row are a number
// whose lowest bit is the west one, as in the row itself.
type tables struct {
	// table[8·above + middle] has bit below set if the cell lives.
	table vector
	// Constants of the assembly: 1<<(i%8) in byte i, and the same mask in every byte.
	oneHot, lowThree, lowFour vector
	bit                       [8]vector
	// pairs has two cells for each four of three rows.
	pairs [1 << 12]uint8
}

type vector = [8 * maxLanes]uint8

func (t *tables) setTables(r rule.Rule) {
	for n := range rule.Neighborhoods {
		if r.Next(n) {
			// Reversed, the rows are from the top and the cells from the west, lowest first.
			cells := bits.Reverse16(uint16(n)) >> 7
			t.table[cells&7<<3|cells>>3&7] |= 1 << (cells >> 6)
		}
	}
	for i := range t.oneHot {
		t.oneHot[i], t.lowThree[i], t.lowFour[i] = 1<<(i%8), 7, 15
		for bit := range t.bit {
			t.bit[bit][i] = 1 << bit
		}
	}
	for i := range t.pairs {
		west := func(rows int) uint8 { return t.table[rows>>8&7<<3|rows>>4&7] >> (rows & 7) & 1 }
		t.pairs[i] = west(i) | west(i>>1)<<1
	}
}
