package main

// This file writes lifeInLanes, which is B3/S23 for AVX2 with a window in each of the four lanes.
// A vector is then one row, so the sums of a row pass to the next in registers.

func (r *routines) lifeInLanes(m x86) {
	const margin = count + 1
	windows := [4]integer{margin + 1, margin + 2, margin + 3, margin + 4}
	inLanes := func(y int) address { return at(base, y*r.vectorBytes()) }
	plain := func(y int) address { return at(windows[y%4], y/4*r.vectorBytes()) }
	r.begin("lifeInLanes", "(lanes *fourWindows, windows *[4]*Window, generations, margin int)", 32)
	r.argument(base, "lanes+0")
	r.argument(first, "windows+8")
	r.argument(count, "generations+16")
	r.argument(margin, "margin+24")
	for lane, window := range windows {
		r.loadInteger(window, at(first, 8*lane))
	}
	r.transposeRows(m, inLanes, plain, 0, windowSize)

	// A generation steps the rows within the margin, and count-1 more above and below for the later generations.
	m.label("generation")
	m.op("LEAQ 1(%s), %s", x86Integers[margin], x86Integers[first])
	m.op("SUBQ %s, %s", x86Integers[count], x86Integers[first])
	m.op("IMUL3Q $%d, %s, %[2]s", r.vectorBytes(), x86Integers[first])
	m.op("LEAQ %s, %s", indexed(base, first, 0), x86Integers[cursor])
	m.op("LEAQ %s, %s", m.at(inLanes(windowSize)), x86Integers[end])
	m.op("SUBQ %s, %s", x86Integers[first], x86Integers[end])
	r.stepPairs(m)
	m.countDown(count, "generation")

	r.transposeRows(m, plain, inLanes, halo, windowSize-halo)
	r.ret()
}

// rowSum is the count of each cell and the two beside it. odd is set for 1 and 3, and mixed for
// 1 and 2. That takes fewer gates than a binary number.
type rowSum struct{ odd, mixed vector }

// sumRow sets a sum to that of a row. The sum is wrong in the last column, which is invalid anyway.
func (r *routines) sumRow(to rowSum, from address) {
	cells := r.loaded(from)
	r.shiftLeft(to.odd, cells, 1)
	r.xor(to.mixed, to.odd, cells)
	differsFromEast := cells
	r.shiftRight(differsFromEast, to.mixed, 1)
	r.xor(to.odd, to.odd, differsFromEast)
	r.or(to.mixed, to.mixed, differsFromEast)
	r.give(cells)
}

// stepPairs steps the rows from cursor up to end in place, two at a time. Both neighborhoods of a
// pair have its two rows, so six gates on their sums serve both, and each row needs ten more.
// The gates were found by a search, and the values between them have no simple meaning.
func (r *routines) stepPairs(m x86) {
	rowAt := func(y int) address { return at(cursor, y*r.vectorBytes()) }
	newSum := func() rowSum { return rowSum{r.take(), r.take()} }
	above, upper, lower := newSum(), newSum(), newSum()
	r.sumRow(above, rowAt(-1))
	r.sumRow(upper, rowAt(0))

	m.op("PCALIGN $32")
	m.label("pair")
	r.sumRow(lower, rowAt(1))
	odd, a, b, c := r.take(), r.take(), r.take(), r.take()
	r.xor(odd, lower.odd, upper.odd)
	r.xor(c, lower.odd, lower.mixed)
	r.xor(a, c, upper.mixed)
	r.xor(b, a, upper.odd)
	r.andNot(c, c, b)
	r.or(b, a, odd)
	finish := func(cells address, outer rowSum) {
		next, t, u := r.take(), r.take(), r.take()
		r.xor(next, odd, outer.odd)
		r.xor(t, next, lower.odd)
		m.op("VPOR %s, %s, %[2]s", m.at(cells), m.v(next))
		r.andNot(u, odd, t)
		r.or(t, t, b)
		r.xor(t, t, c)
		r.xor(u, u, outer.mixed)
		r.xor(u, u, a)
		r.andNot(t, t, u)
		r.and(next, next, t)
		r.store(cells, next)
		r.give(next, t, u)
	}
	below := upper // the next pair finds it there
	r.sumRow(below, rowAt(2))
	finish(rowAt(0), above)
	finish(rowAt(1), below)
	m.move(above.odd, lower.odd)
	m.move(above.mixed, lower.mixed)
	r.addConstant(cursor, cursor, 2*r.vectorBytes())
	m.op("CMPQ %s, %s", x86Integers[cursor], x86Integers[end])
	m.op("JB pair")
	r.pool = newPool(r.vectors)
}

// transposeRows copies vectors, transposing each 4×4 block of lanes and vectors.
func (r *routines) transposeRows(m x86, to, from func(int) address, top, bottom int) {
	for first := top; first < bottom; first += 4 {
		var v, t [4]vector
		for i := range v {
			v[i], t[i] = r.loaded(from(first+i)), r.take()
		}
		for i := range t {
			m.op("VPUNPCK%cQDQ %s, %s, %s", "LH"[i%2], m.v(v[i|1]), m.v(v[i&^1]), m.v(t[i]))
		}
		for i := range v {
			m.op("VPERM2I128 $%#x, %s, %s, %s", [2]int{0x20, 0x31}[i/2], m.v(t[i|2]), m.v(t[i&^2]), m.v(v[i]))
			r.store(to(first+i), v[i])
		}
		r.give(append(v[:], t[:]...)...)
	}
}
