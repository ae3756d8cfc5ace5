package main

// sideways is a vector of rows with the sum of each cell and those beside it, and of those two alone.
type sideways struct{ cells, low, high, pairLow, pairHigh vector }

func (r *routines) addSideways(cells vector) sideways {
	s := sideways{cells, r.take(), r.take(), r.take(), r.take()}
	r.shiftLeft(s.low, cells, 1)
	r.shiftRight(s.high, cells, 1)
	r.xor(s.pairLow, s.low, s.high)
	r.and(s.pairHigh, s.low, s.high)
	r.xor(s.low, s.pairLow, cells)
	r.and(s.high, s.pairLow, cells)
	r.or(s.high, s.high, s.pairHigh)
	return s
}

// wholeLife writes B3/S23 for AVX2, over a whole window and many generations.
// It borrows the layout of registers.go, with vector i holding row 16j+i in lane
// j, so that the sums pass from one vector to the next and never reach memory.
func (r *routines) wholeLife(m x86) {
	const vectors = windowSize / 4
	slot := func(i int) address { return field(base, "interleaved", i*r.vectorBytes()) }
	plain := func(i int) address { return row(base, "rows", i%4*vectors+i/4*4) }
	r.begin("wholeLife", "(s *scratch, generations int)", 16)
	r.argument(base, "s+0")
	r.argument(count, "generations+8")
	r.transposeAll(m, slot, plain)

	r.out.label("generation")
	// moved gives each lane the row of another, and clears the lane at the window's edge.
	moved := func(from address, order, edge int) vector {
		v, none := r.take(), r.take()
		m.op("VPERMQ $%#x, %s, %s", order, m.at(from), m.v(v))
		r.xor(none, none, none)
		m.op("VPBLENDD $%#x, %s, %s, %[3]s", 3<<(2*edge), m.v(none), m.v(v))
		r.give(none)
		return v
	}
	last := moved(slot(0), 0b11_11_10_01, 3)
	r.store(slot(vectors), last)
	r.give(last)
	above := r.addSideways(moved(slot(vectors-1), 0b10_01_00_00, 0))
	r.give(above.cells, above.pairLow, above.pairHigh)
	own := r.addSideways(r.loaded(slot(0)))
	for i := range vectors {
		below := r.addSideways(r.loaded(slot(i + 1)))
		ones, carry := own.pairLow, above.low
		r.add3(ones, carry, below.low)
		next := r.survivors(own.cells, ones, carry, above.high, own.pairHigh, below.high)
		r.store(slot(i), next)
		r.give(next)
		above, own = own, below
	}
	m.countDown(count, "generation")

	r.pool = newPool(r.vectors)
	r.transposeAll(m, plain, slot)
	r.ret()
}

// transposeAll copies a window, transposing each 4×4 block of lanes and vectors.
func (r *routines) transposeAll(m x86, to, from func(int) address) {
	for first := 0; first < windowSize/4; first += 4 {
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
