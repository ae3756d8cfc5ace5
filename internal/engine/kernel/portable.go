package kernel

import "math/bits"

// portable is compiled everywhere, and is what the assembly is tested against.
var portable = instructionSet{
	name: "go", available: true, lanes: 1,
	life: lifeGo, totalistic: totalisticGo, table: tableGo,
	duplicate: duplicateGo, gather: gatherGo, scatter: scatterGo,
	age: ageGo, remember: rememberGo,
}

// sums counts the live cells in each triple of a cell and the two beside it, and in
// the pair of those two alone. Each count has its low bit in one word and its high bit in another.
func sums(row uint64) (tripleLow, tripleHigh, pairLow, pairHigh uint64) {
	west, east := row<<1, row>>1
	pairLow, pairHigh = west^east, west&east
	return pairLow ^ row, pairHigh | pairLow&row, pairLow, pairHigh
}

func add3(a, b, c uint64) (low, high uint64) { return a ^ b ^ c, a&b | (a^b)&c }

func choose(selector, ifZero, ifOne uint64) uint64 { return ifZero ^ selector&(ifZero^ifOne) }

// nonzero returns 1 if a word has any bit. It does not branch, since a branch on
// chaotic cells would often be mispredicted.
func nonzero(word uint64) uint64 { return (word | -word) >> 63 }

// put sets row y. It returns the set of that row if any of the columns has changed, or else 0.
func put(to *padded, y int, row, columns uint64) (changed uint64) {
	y &= WindowSize - 1 // spares the compiler's checks
	changed = nonzero((to[maxLanes+y]^row)&columns) << y
	to[maxLanes+y] = row
	return changed
}

// firstRow returns the first of a set of rows, with the cells of that row and of the two beside it.
func firstRow(from *padded, rows uint64) (y int, above, row, below uint64) {
	y = bits.TrailingZeros64(rows) & (WindowSize - 1)
	return y, from[maxLanes+y-1], from[maxLanes+y], from[maxLanes+y+1]
}

func lifeGo(_ *scratch, to, from *padded, rows, columns uint64) (changed uint64) {
	for rows != 0 {
		y, above, row, _ := firstRow(from, rows)
		aboveLow, aboveHigh, _, _ := sums(above)
		low, high, _, _ := sums(row)
		// Consecutive rows pass their sums on.
		end := y + bits.TrailingZeros64(^(rows >> y))
		rows &= ^uint64(0) << end
		for _, below := range from[maxLanes+y+1 : maxLanes+end+1] {
			belowLow, belowHigh, _, _ := sums(below)
			// The nine cells sum to ones + 2·(carry + twos) + 4·fours.
			ones, carry := add3(aboveLow, low, belowLow)
			twos, fours := add3(aboveHigh, high, belowHigh)
			odd := carry ^ twos
			changed |= put(to, y, (ones&odd)&^fours|row&(carry^fours)&^(ones|odd), columns)
			aboveLow, aboveHigh, low, high, row = low, high, belowLow, belowHigh, below
			y++
		}
	}
	return changed
}

func totalisticGo(s *scratch, to, from *padded, rows, columns uint64) (changed uint64) {
	for ; rows != 0; rows &= rows - 1 {
		y, above, row, below := firstRow(from, rows)
		aboveLow, aboveHigh, _, _ := sums(above)
		_, _, pairLow, pairHigh := sums(row)
		belowLow, belowHigh, _, _ := sums(below)
		ones, carry := add3(aboveLow, pairLow, belowLow)
		twos, fours := add3(aboveHigh, pairHigh, belowHigh)
		twos, carry = twos^carry, twos&carry
		fours, eight := fours^carry, fours&carry
		with := func(count int) uint64 { return choose(row, s.masks[count][0][0], s.masks[count][1][0]) }
		under4 := choose(twos, choose(ones, with(0), with(1)), choose(ones, with(2), with(3)))
		under8 := choose(twos, choose(ones, with(4), with(5)), choose(ones, with(6), with(7)))
		changed |= put(to, y, choose(eight, choose(fours, under4, under8), with(8)), columns)
	}
	return changed
}

func tableGo(s *scratch, to, from *padded, rows, columns uint64) (changed uint64) {
	pairs := &s.pairs
	// everySixteenth returns the next state of two cells in every sixteen. Its rows
	// must be shifted so that bit 0 is the cell west of the first of the two.
	everySixteenth := func(above, row, below uint64) uint64 {
		const four, index = 0x000f_000f_000f_000f, 1<<12 - 1
		i := above&four<<8 | row&four<<4 | below&four
		return uint64(pairs[i&index]) | uint64(pairs[i>>16&index])<<16 | uint64(pairs[i>>32&index])<<32 | uint64(pairs[i>>48&index])<<48
	}
	for ; rows != 0; rows &= rows - 1 {
		y, above, row, below := firstRow(from, rows)
		next := everySixteenth(above<<1, row<<1, below<<1)
		for x := 2; x < 16; x += 2 {
			next |= everySixteenth(above>>(x-1), row>>(x-1), below>>(x-1)) << x
		}
		changed |= put(to, y, next, columns)
	}
	return changed
}

func duplicateGo(s *scratch) (live uint64) {
	s.other = s.rows
	for y, row := range s.window() {
		live |= nonzero(row) << y
	}
	return live
}

func gatherGo(w *Window, around *[9]*Core) {
	join := func(rows []uint64, cores []*Core, from int) {
		west, middle, east := cores[0][from:], cores[1][from:], cores[2][from:]
		for y := range rows {
			rows[y] = west[y]>>CoreSize | middle[y] | east[y]<<CoreSize
		}
	}
	join(w[:Halo], around[0:], CoreSize-Halo)
	join(w[Halo:Halo+CoreSize], around[3:], 0)
	join(w[Halo+CoreSize:], around[6:], 0)
}

func scatterGo(s *scratch, w *Window, out, old *Core) {
	var all, top, bottom uint64
	for y, row := range (*Core)(w[Halo:]) {
		out[y] = row & CoreMask
		all |= out[y] ^ old[y]
	}
	for y := range Halo {
		top |= out[y] ^ old[y]
		bottom |= out[CoreSize-1-y] ^ old[CoreSize-1-y]
	}
	s.changedTop[0], s.changedBottom[0], s.changedAll[0] = top, bottom, all
}
