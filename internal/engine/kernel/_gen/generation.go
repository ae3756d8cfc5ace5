package main

// masks is the general register that points at a rule's phase, which begins with its masks, or is 0 for B3/S23.
const masks = end

// generations writes two loops, each over as many generations as the register count
// says. One is for B3/S23 and one for other rules, and the code picks one at run time.
func (r inRegisters) generations(generation func(label string, next nextCells)) {
	m := r.machine()
	loop := func(label string, next nextCells, nextPhase func()) {
		r.op("PCALIGN $32")
		r.label(label)
		generation(label, next)
		nextPhase()
		m.countDown(count, label)
	}
	m.xor(zeros, zeros, zeros)
	r.op("TESTQ %s, %[1]s", x86Integers[masks])
	r.op("JZ life")
	loop("totalistic", r.totalistic, func() { r.op("ADDQ phase_next(%s), %[1]s", x86Integers[masks]) })
	r.op("JMP stepped")
	loop("life", r.life, func() {})
	r.label("stepped")
}

// sum is the low and the high bit of a count of cells.
type sum = [2]vector

// square is the registers whose sum counts all nine cells of each neighborhood:
// spent + kept + 4·fours. Of the two sums, one counts a row. The other, with fours, counts two.
type square struct {
	cells       vector
	spent, kept sum // only spent may be overwritten
	fours       vector
	spentIsRow  bool
}

// nextCells replaces the cells of a square by their next state.
type nextCells func(*pool, square)

// addRow sets a sum to the count of each cell and the two beside it.
func (r inRegisters) addRow(to sum, cells vector) {
	m := r.machine()
	m.shiftLeft(to[0], cells, 1)
	m.shiftRight(to[1], cells, 1)
	m.add3(to[0], to[1], cells)
}

// stepPair steps two consecutive rows, given the sums of those and of the rows above and
// below. Both neighborhoods have the two rows, which are therefore added only once. In
// B3/S23 a row then takes ten operations, those of addRow included. None is a copy, since
// each gate overwrites a value that is no longer needed: here, the first two sums.
func (r inRegisters) stepPair(p *pool, upper, lower vector, sums [4]sum, next nextCells) {
	m := r.machine()
	both, fours := sum{p.take(), sums[1][1]}, sums[1][0]
	m.xor(both[0], sums[1][0], sums[2][0])
	m.and(fours, sums[1][0], sums[2][0])
	m.add3(both[1], fours, sums[2][1])
	next(p, square{upper, sums[0], both, fours, true})
	next(p, square{lower, both, sums[3], fours, false})
	p.give(both[0])
}

// life finishes B3/S23 in four ternary gates, which were found by searching all circuits of that size.
func (r inRegisters) life(_ *pool, s square) {
	const exactlyOne, exactlyTwo = 0x16, 0x68
	m := r.machine()
	twos := inA // the high bit of the sum of two rows
	if s.spentIsRow {
		twos = inB
	}
	m.gate(exactlyOne, s.spent[0], s.kept[0], s.cells)
	m.gate(inA^inB|twos&inC, s.spent[1], s.kept[1], s.fours)
	m.gate(exactlyTwo, s.cells, s.spent[0], s.spent[1])
	m.gate(inA&^(inB&inC), s.cells, s.fours, s.spent[1])
}

func (r inRegisters) totalistic(p *pool, n square) {
	m := r.machine()
	ones, twos, fours, eight := n.spent[0], p.take(), n.spent[1], p.take()
	m.and(twos, ones, n.kept[0])
	m.xor(ones, ones, n.kept[0])
	m.add3(twos, fours, n.kept[1])
	m.and(eight, fours, n.fours)
	m.xor(fours, fours, n.fours)
	// with returns the next state, given how many of the nine cells live. A live cell counts itself.
	with := func(count int) vector {
		v := p.take()
		birth, survival := at(masks, 2*count*maskBytes), at(masks, (2*count-1)*maskBytes)
		switch count {
		case 0:
			m.load(v, birth)
		case 9:
			m.load(v, survival)
		default:
			m.load(v, birth)
			r.op("VPTERNLOGQ $0x%02x, %s, %s, %s", inA&^inB|inC&inB, m.at(survival), m.v(n.cells), m.v(v))
		}
		return v
	}
	merge := func(kept, other, selector vector) vector {
		m.choose(kept, other, selector)
		p.give(other)
		return kept
	}
	bits := []vector{ones, twos, fours}
	var among func(first, depth int) vector
	among = func(first, depth int) vector {
		switch {
		case depth > 0:
			return merge(among(first, depth-1), among(first+1<<(depth-1), depth-1), bits[depth-1])
		case first+8 <= 9:
			return merge(with(first), with(first+8), eight)
		}
		return with(first)
	}
	next := among(0, len(bits))
	r.op("VMOVDQA64 %s, %s", m.v(next), m.v(n.cells))
	p.give(next, twos, eight)
}

// stepRegisters steps the registers from window on by count generations. They are in
// groups, one below another, and a lane of a group holds height consecutive rows. The code
// that afterEach writes follows every generation, and may use the registers from plain on.
func (r inRegisters) stepRegisters(groups, height vector, afterEach ...func()) {
	m := r.machine()
	r.generations(func(_ string, next nextCells) {
		p := newPool(int(zeros))
		p.free = p.free[plain:]
		sums := map[vector]sum{}
		// sumOf returns the sum of a register, which is 0 beyond the window.
		sumOf := func(i vector) sum {
			if i < 0 || i >= groups*height {
				return sum{zeros, zeros}
			}
			if _, ok := sums[i]; !ok {
				sums[i] = sum{p.take(), p.take()}
				r.addRow(sums[i], window+i)
			}
			return sums[i]
		}
		// moved gives each lane the sums of the lane before it, or after.
		moved := func(lanes int, before, after sum) (to sum) {
			for bit := range to {
				to[bit] = p.take()
				r.op("VALIGNQ $%d, %s, %s, %s", lanes, m.v(before[bit]), m.v(after[bit]), m.v(to[bit]))
			}
			return to
		}
		for top := vector(0); top < groups*height; top += height {
			bottom := top + height - 1
			above := moved(7, sumOf(top-1), sumOf(bottom))
			last := moved(1, sumOf(top), sumOf(bottom+1))
			for i := top; i < bottom; i += 2 {
				four := [4]sum{above, sumOf(i), sumOf(i + 1), last}
				if i+1 < bottom {
					four[3] = sumOf(i + 2)
				}
				r.stepPair(p, window+i, window+i+1, four, next)
				p.give(four[0][0], four[0][1], four[1][0], four[1][1])
				above = four[2]
			}
			p.give(last[:]...)
		}
		for _, write := range afterEach {
			write()
		}
	})
}
