package main

// This file has the routines in which AVX2 departs from streaming.go.

const leafSize = 32

// generationAVX2 is generation with the sets of rows kept in general registers. A vector of AVX2 is
// stepped so quickly that the next would otherwise wait for the load from rowsFrom.
func (r *routines) generationAVX2(name string, load method) {
	const to, from, rows, y = first, second, third, count
	const changed, bits = count + 2, count + 3 // a method may use the register before these
	m := r.machine.(x86)
	r.begin(name, generationSignature, 48)
	columns := r.take()
	r.argument(base, "s+0")
	r.argument(to, "to+8")
	r.argument(from, "from+16")
	r.argument(rows, "rows+24")
	m.op("VPBROADCASTQ columns+32(FP), %s", m.v(columns))
	r.constant(changed, 0)
	next := load()
	// mergeBits shifts bits to the vector's first row, and merges them into a set of rows.
	mergeBits := func(operation string, set integer) {
		m.op("SHLXQ %s, %s, %[2]s", x86Integers[y], x86Integers[bits])
		m.op("%s %s, %s", operation, x86Integers[bits], x86Integers[set])
	}

	m.op("PCALIGN $32")
	m.label("rows")
	r.lowestBit(y, rows)
	r.addScaled(cursor, from, y)
	cells := next(func(dy int) address { return at(cursor, (padding+dy)*rowBytes) })
	r.addScaled(cursor, to, y)
	differ, none := r.take(), r.take()
	m.op("VPXOR %s, %s, %s", m.at(at(cursor, padding*rowBytes)), m.v(cells), m.v(differ))
	r.store(at(cursor, padding*rowBytes), cells)
	r.and(differ, differ, columns)
	r.xor(none, none, none)
	m.op("VPCMPEQQ %s, %s, %[2]s", m.v(none), m.v(differ))
	m.op("VMOVMSKPD %s, %s", m.v(differ), x86Integers[bits])
	m.op("XORL $%d, %s", 1<<r.lanes()-1, x86Integers[bits])
	mergeBits("ORQ", changed)
	r.constant(bits, -1<<r.lanes())
	mergeBits("ANDQ", rows)
	m.op("JNZ rows")

	m.op("MOVQ %s, changed+40(FP)", x86Integers[changed])
	r.ret()
}

// byPolynomial is the method for birth/survival rules on AVX2, where selecting takes three
// operations. It evaluates the kernel's countPolynomial.
func (r *routines) byPolynomial() step {
	const offset = count + 1
	m := r.machine.(x86)
	value := func(i int) address { return field(base, "countPolynomial+countPolynomial_values", i*r.vectorBytes()) }
	all := r.take()
	m.op("VPCMPEQQ %s, %[1]s, %[1]s", m.v(all))
	r.store(value(1), all)
	withCoefficient := func(operation string, to, a vector, term int) {
		r.loadInteger(offset, field(base, "countPolynomial+countPolynomial_offsets", 8*term))
		m.op("%s %s(%s*1), %s, %s", operation, m.at(value(0)), x86Integers[offset], m.v(a), m.v(to))
	}
	return func(rows func(dy int) address) vector {
		cells, ones, twos, fours, eight := r.countNeighbors(rows)
		r.store(value(2), cells)
		r.xor(cells, cells, all)
		r.store(value(3), cells)
		var sums [4]vector
		for i := range sums {
			sums[i] = r.take()
			withCoefficient("VPAND", sums[i], ones, 2*i+1)
			withCoefficient("VPXOR", sums[i], sums[i], 2*i)
		}
		addProduct := func(sum, a, b vector) {
			r.and(a, a, b)
			r.xor(sum, sum, a)
			r.give(a)
		}
		withCoefficient("VPAND", eight, eight, 8)
		r.xor(sums[0], sums[0], eight)
		addProduct(sums[0], sums[1], twos)
		addProduct(sums[2], sums[3], twos)
		addProduct(sums[0], sums[2], fours)
		return sums[0]
	}
}

// byCircuit is the method that calls a rule's own code, with the convention of package circuit.
func (r *routines) byCircuit() step {
	const entry, spills = count + 1, end
	m := r.machine.(x86)
	r.loadInteger(entry, field(base, "entry", 0))
	m.op("LEAQ %s, %s", m.at(field(base, "spills", 0)), x86Integers[spills])
	return func(rows func(dy int) address) vector {
		// These are Y1 to Y9, since only Y0 is taken. The bits of a neighborhood begin in the south-east.
		var cells [9]vector
		for i := range cells {
			cells[i] = r.take()
		}
		for row, dy := range []int{1, 0, -1} {
			east, middle, west := cells[3*row], cells[3*row+1], cells[3*row+2]
			r.load(middle, rows(dy))
			r.shiftRight(east, middle, 1)
			r.shiftLeft(west, middle, 1)
		}
		m.op("CALL %s", x86Integers[entry])
		r.give(cells[1:]...)
		return cells[0]
	}
}

// joinAndCut writes the routines that make a window of four leaves and a leaf of a window's center.
func (r *routines) joinAndCut(m x86) {
	r.begin("join", "(w *Window, nw, ne, sw, se *Leaf)", 40)
	r.argument(base, "w+0")
	for half, leaves := range [][2]string{{"nw+8", "ne+16"}, {"sw+24", "se+32"}} {
		r.argument(first, leaves[0])
		r.argument(second, leaves[1])
		for y := 0; y < leafSize; y += 4 {
			west, east := r.take(), r.take()
			m.op("VPMOVZXDQ %s, %s", m.at(at(first, 4*y)), m.v(west))
			m.op("VPMOVZXDQ %s, %s", m.at(at(second, 4*y)), m.v(east))
			r.shiftLeft(east, east, leafSize)
			r.or(west, west, east)
			r.store(at(base, (half*leafSize+y)*rowBytes), west)
			r.give(west, east)
		}
	}
	r.ret()

	r.begin("cut", "(out *Leaf, w *Window)", 16)
	r.argument(first, "out+0")
	r.argument(base, "w+8")
	for y := 0; y < leafSize; y += 8 {
		upper, lower := r.loaded(at(base, (leafSize/2+y)*rowBytes)), r.loaded(at(base, (leafSize/2+y+4)*rowBytes))
		r.shiftRight(upper, upper, leafSize/2)
		r.shiftRight(lower, lower, leafSize/2)
		m.op("VSHUFPS $0x88, %s, %s, %[2]s", m.v(lower), m.v(upper))
		m.op("VPERMQ $0xd8, %s, %[1]s", m.v(upper))
		r.store(at(first, 4*y), upper)
		r.give(upper, lower)
	}
	r.ret()
}
