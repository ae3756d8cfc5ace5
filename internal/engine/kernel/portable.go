package kernel

import (
	"math/bits"
	"slices"
)

// portable is compiled everywhere, and is what the assembly is tested against.
var portable = instructionSet{
	name: "go", available: true,
	life: byRuns(lifeGo), totalistic: byRuns(totalisticGo), table: byRuns(tableGo),
	duplicate: duplicateGo, gather: gatherGo, scatter: scatterGo, join: joinGo, cut: cutGo,
	age: ageGo, remember: rememberGo,
}

func add3(a, b, c uint64) (low, high uint64) { return a ^ b ^ c, a&b | (a^b)&c }

func choose(selector, ifZero, ifOne uint64) uint64 { return ifZero ^ selector&(ifZero^ifOne) }

// nonzero returns 1 if a word has any bit. It does not branch, since a branch on
// chaotic cells would often be mispredicted.
func nonzero(word uint64) uint64 { return (word | -word) >> 63 }

// run steps consecutive rows. from has a further row above them and one below. The
// result is as in a [generation], but its top bit stands for the last of the rows.
type run func(s *scratch, to, from []uint64, columns uint64) (changed uint64)

// byRuns makes a generation that steps each run of consecutive rows in one call.
func byRuns(step run) generation {
	return func(s *scratch, to, from *padded, rows, columns uint64) (changed uint64) {
		for rows != 0 {
			carried := rows + rows&-rows // the carry clears the first run, and sets the bit after it
			top, end := maxLanes+bits.TrailingZeros64(rows), maxLanes+bits.TrailingZeros64(carried)
			changed |= step(s, to[top:end], from[top-1:end+1], columns) >> uint(maxLanes+WindowSize-end)
			rows &= carried
		}
		return changed
	}
}

// put replaces a row. It shifts changed down, and sets the top bit if any of the columns has changed.
func put(row *uint64, next, columns, changed uint64) uint64 {
	differ := (*row ^ next) & columns
	*row = next
	return changed>>1 | nonzero(differ)<<63
}

// addColumns starts to count the neighbors of a row. Their number is
// ones + 2·(carry + middle + the two bits of column on either side).
func addColumns(above, row, below uint64) (ones, carry, middle, column uint64) {
	pair, middle := above^below, above&below
	low := pair ^ row
	ones, carry = add3(low<<1, low>>1, pair)
	return ones, carry, middle, middle | pair&row
}

// survivors finishes B3/S23. Exactly one of the four bits of weight two must be set. An
// odd number of them is one or three, and three has a bit in both pairs.
func survivors(row, ones, carry, middle, column uint64) uint64 {
	west, east := column<<1, column>>1
	return (ones | row) & (carry ^ middle ^ west ^ east) & ((carry | middle) ^ (west | east))
}

func lifeGo(_ *scratch, to, from []uint64, columns uint64) (changed uint64) {
	above, row, rest := from[0], from[1], from[2:][:len(to)]
	if columns == 0 { // This rule is so cheap that comparing takes a quarter of the time.
		for y, below := range rest {
			ones, carry, middle, column := addColumns(above, row, below)
			to[y] = survivors(row, ones, carry, middle, column)
			above, row = row, below
		}
		return 0
	}
	for y, below := range rest {
		ones, carry, middle, column := addColumns(above, row, below)
		changed = put(&to[y], survivors(row, ones, carry, middle, column), columns, changed)
		above, row = row, below
	}
	return changed
}

func totalisticGo(s *scratch, to, from []uint64, columns uint64) (changed uint64) {
	p := &s.polynomial
	above, row := from[0], from[1]
	for y, below := range from[2:][:len(to)] {
		ones, carry, middle, column := addColumns(above, row, below)
		twos, fours := add3(column<<1, column>>1, middle)
		twos, carry = twos^carry, twos&carry
		fours, eight := fours^carry, fours&carry
		fourTerms := func(i int) uint64 { return p[i] ^ row&p[i+1] ^ ones&(p[i+2]^row&p[i+3]) }
		next := fourTerms(0) ^ twos&fourTerms(4) ^ fours&(fourTerms(8)^twos&fourTerms(12)) ^ eight&(p[16]^row&p[17])
		changed = put(&to[y], next, columns, changed)
		above, row = row, below
	}
	return changed
}

func tableGo(s *scratch, to, from []uint64, columns uint64) (changed uint64) {
	pairs := &s.pairs
	// everySixteenth returns the next state of two cells in every sixteen. Its rows
	// must be shifted so that bit 0 is the cell west of the first of the two.
	everySixteenth := func(above, row, below uint64) uint64 {
		const four, index = 0x000f_000f_000f_000f, 1<<12 - 1
		i := above&four<<8 | row&four<<4 | below&four
		return uint64(pairs[i&index]) | uint64(pairs[i>>16&index])<<16 | uint64(pairs[i>>32&index])<<32 | uint64(pairs[i>>48&index])<<48
	}
	for y := range to {
		above, row, below := from[y], from[y+1], from[y+2]
		// The calls are written out so that every shift is by a constant.
		next := everySixteenth(above<<1, row<<1, below<<1) | everySixteenth(above>>1, row>>1, below>>1)<<2 |
			everySixteenth(above>>3, row>>3, below>>3)<<4 | everySixteenth(above>>5, row>>5, below>>5)<<6 |
			everySixteenth(above>>7, row>>7, below>>7)<<8 | everySixteenth(above>>9, row>>9, below>>9)<<10 |
			everySixteenth(above>>11, row>>11, below>>11)<<12 | everySixteenth(above>>13, row>>13, below>>13)<<14
		changed = put(&to[y], next, columns, changed)
	}
	return changed
}

func duplicateGo(s *scratch) (live uint64) {
	s.other = s.rows
	for _, row := range slices.Backward(s.window()[:]) {
		live = live<<1 | nonzero(row)
	}
	return live
}

func gatherGo(w *Window, around *[9]*Core, bytes uintptr) {
	join := func(rows []uint64, cores []*Core, from int) {
		west, middle, east := coreAfter(cores[0], bytes)[from:], coreAfter(cores[1], bytes)[from:], coreAfter(cores[2], bytes)[from:]
		for y := range rows {
			rows[y] = west[y]>>CoreSize | middle[y] | east[y]<<CoreSize
		}
	}
	join(w[:Halo], around[0:], CoreSize-Halo)
	join(w[Halo:Halo+CoreSize], around[3:], 0)
	join(w[Halo+CoreSize:], around[6:], 0)
}

func scatterGo(w *Window, out, old *Core) (top, bottom, all uint64) {
	for y, row := range (*Core)(w[Halo:]) {
		out[y] = row & CoreMask
		all |= out[y] ^ old[y]
	}
	for y := range Halo {
		top |= out[y] ^ old[y]
		bottom |= out[CoreSize-1-y] ^ old[CoreSize-1-y]
	}
	return top, bottom, all
}

func joinGo(w *Window, nw, ne, sw, se *Leaf) {
	for y := range leafSize {
		w[y] = uint64(nw[y]) | uint64(ne[y])<<leafSize
		w[y+leafSize] = uint64(sw[y]) | uint64(se[y])<<leafSize
	}
}

func cutGo(out *Leaf, w *Window) {
	for y := range out {
		out[y] = uint32(w[y+LeafGenerations] >> LeafGenerations)
	}
}

// polynomial is a birth/survival rule in algebraic normal form, which takes two operations
// for each term where selecting by masks takes three. Its variables are the bits of
// 2·neighbors + cell. Entry i is all ones if the product of the
// variables in i is a term.
type polynomial [18]uint64

func (p *polynomial) set(birth, survival uint16) {
	for i := range p {
		p[i] = -uint64([2]uint16{birth, survival}[i%2] >> (i / 2) & 1)
	}
	for variable := 1; variable < len(p); variable *= 2 {
		for i := range p {
			if i&variable != 0 {
				p[i] ^= p[i-variable]
			}
		}
	}
}
