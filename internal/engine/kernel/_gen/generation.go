package main

// masks is the general register that points at a rule's masks, or is 0 for B3/S23.
const masks = end

// generations writes two loops, each over as many generations as the register count
// says. One is for B3/S23 and one for other rules, and the code picks one at run time.
func (r inRegisters) generations(groups, height vector) {
	m := r.machine()
	loop := func(label string, next func(*pool, neighbors)) {
		r.op("PCALIGN $32")
		r.label(label)
		r.generation(groups, height, next)
		m.countDown(count, label)
	}
	m.xor(zeros, zeros, zeros)
	r.op("TESTQ %s, %[1]s", x86Integers[masks])
	r.op("JZ life")
	loop("totalistic", r.totalistic)
	r.op("JMP stepped")
	loop("life", r.life)
	r.label("stepped")
}

// neighbors is the registers that hold a partly summed count of each cell's neighbors:
// ones + below[0] + 2·(carry + twos + below[1]). The function that computes the next
// cells from them returns ones, carry, twos and spare to the pool.
type neighbors struct {
	cells, ones, carry, twos, spare vector
	below                           [2]vector
}

// life finishes B3/S23 in four ternary gates. Their truth tables were found by
// searching all the tables for this wiring.
func (r inRegisters) life(p *pool, n neighbors) {
	m := r.machine()
	m.gate(0x3e, n.ones, n.below[0], n.cells)
	m.gate(0x98, n.cells, n.ones, n.carry)
	m.gate(0x16, n.twos, n.below[1], n.cells)
	m.gate(0xa8, n.cells, n.ones, n.twos)
	p.give(n.ones, n.carry, n.twos, n.spare)
}

func (r inRegisters) totalistic(p *pool, n neighbors) {
	m := r.machine()
	m.and(n.spare, n.ones, n.below[0])
	m.xor(n.ones, n.ones, n.below[0])
	m.add3(n.carry, n.twos, n.below[1])
	m.xor(n.carry, n.carry, n.spare)
	m.gate(inA&^inB^inC, n.spare, n.carry, n.twos)
	// bits is the count modulo 8. The last carry tells eight neighbors from none.
	bits, eight := []vector{n.ones, n.carry, n.spare}, n.twos
	with := func(count int) vector {
		v := p.take()
		m.load(v, at(masks, 2*count*maskBytes))
		r.op("VPTERNLOGQ $0x%02x, %s, %s, %s", inA&^inB|inC&inB, m.at(at(masks, (2*count+1)*maskBytes)), m.v(n.cells), m.v(v))
		return v
	}
	merge := func(kept, other, selector vector) vector {
		m.choose(kept, other, selector)
		p.give(other)
		return kept
	}
	var among func(first, depth int) vector
	among = func(first, depth int) vector {
		switch {
		case depth > 0:
			return merge(among(first, depth-1), among(first+1<<(depth-1), depth-1), bits[depth-1])
		case first == 0:
			none := merge(with(0), with(8), eight)
			p.give(eight)
			return none
		}
		return with(first)
	}
	next := among(0, len(bits))
	m.or(n.cells, next, next)
	p.give(append(bits, next)...)
}

// rowSums is the horizontal sums of a row. triple counts each cell with the two beside
// it. Those two alone sum to 1 where differ is set, and elsewhere to twice east.
type rowSums struct {
	triple       [2]vector // the low bit and the high
	differ, east vector
}

// generation writes one generation, in eleven operations for each register in B3/S23.
// No operation is a copy, since each
// gate overwrites a value that is no longer needed. The registers are in groups,
// one below another, and a lane of a group holds height consecutive rows.
func (r inRegisters) generation(groups, height vector, next func(*pool, neighbors)) {
	m := r.machine()
	p := newPool(int(zeros))
	p.free = p.free[plain:]
	sums := map[vector]rowSums{}
	// sum returns the triple of a register, which is 0 beyond the window.
	sum := func(i vector) [2]vector {
		if i < 0 || i >= groups*height {
			return [2]vector{zeros, zeros}
		}
		s, ok := sums[i]
		if !ok {
			s = rowSums{[2]vector{p.take(), p.take()}, p.take(), p.take()}
			m.shiftLeft(s.triple[1], window+i, 1)
			m.shiftRight(s.east, window+i, 1)
			m.xor(s.differ, s.triple[1], s.east)
			m.gate(inA&inB|inA&inC|inB&inC, s.triple[1], s.east, window+i)
			m.xor(s.triple[0], s.differ, window+i)
			sums[i] = s
		}
		return s.triple
	}
	// moved gives each lane the sums of the lane before it, or after.
	moved := func(lanes int, before, after [2]vector) (to [2]vector) {
		for bit := range to {
			to[bit] = p.take()
			r.op("VALIGNQ $%d, %s, %s, %s", lanes, m.v(before[bit]), m.v(after[bit]), m.v(to[bit]))
		}
		return to
	}
	for top := vector(0); top < groups*height; top += height {
		bottom := top + height - 1
		above := moved(7, sum(top-1), sum(bottom))
		last := moved(1, sum(top), sum(bottom+1))
		for i := top; i <= bottom; i++ {
			below := last
			if i < bottom {
				below = sum(i + 1)
			}
			ones, carry := sums[i].differ, sums[i].east
			m.gate(inA&^inB|inC&inB, carry, ones, above[0])
			m.xor(ones, ones, above[0])
			next(p, neighbors{window + i, ones, carry, above[1], above[0], below})
			above = sums[i].triple
		}
		p.give(last[:]...)
	}
}
