package main

// inRegisters writes birth/survival rules for AVX-512, with the window in eight registers.
//
// In memory a vector is eight consecutive rows. Transposed, register i holds
// row 8j+i in lane j, so the rows above and below are simply other registers,
// and only the first and last need their lanes moved.
type inRegisters struct {
	*source
}

// The vector registers. A generation uses all those between the window and zeros as temporaries.
const (
	window vector = 0 // eight registers with the window transposed
	plain  vector = 8 // eight registers with the window as it lies in memory
	spare  vector = 16
	zeros  vector = 31
)

func (r inRegisters) machine() x86 { return x86{r.source, 8} }

func (r inRegisters) writeAll() {
	r.window()
	r.flips()
	r.leaf()
	r.tile()
	r.tiles()
	r.bands("shortBandsInRegisters", 1)
	r.bands("tallBandsInRegisters", 2)
}

func (r inRegisters) window() {
	m := r.machine()
	r.function("windowInRegisters", 24)
	m.argument(masks, "rule+16")
	m.argument(base, "w+0")
	m.argument(count, "generations+8")
	for i := range 8 {
		m.load(plain+vector(i), at(base, 64*i))
	}
	r.advance()
	for i := range 8 {
		m.store(at(base, 64*i), plain+vector(i))
	}
	m.ret()
}

// flips keeps the first generation in w, and the result so far in flipped, both transposed.
func (r inRegisters) flips() {
	const flipped = first
	m := r.machine()
	r.function("flipsInRegisters", 32)
	m.argument(base, "w+0")
	m.argument(flipped, "flipped+8")
	m.argument(count, "generations+16")
	m.argument(masks, "rule+24")
	load := func(to vector, from integer) {
		for i := range 8 {
			m.load(to+vector(i), at(from, 64*i))
		}
	}
	store := func(to integer, from vector) {
		for i := range 8 {
			m.store(at(to, 64*i), from+vector(i))
		}
	}
	load(plain, base)
	r.transpose(window, plain)
	store(base, window)
	store(flipped, window)
	r.stepRegisters(1, 8, func() {
		// A cell that began dead takes the OR of its generations, and one that began live their AND.
		const orUnlessC = inA&inB | (inA|inB)&^inC
		load(plain, flipped)
		for i := range vector(8) {
			r.op("VPTERNLOGQ $0x%02x, %s, %s, %s", orUnlessC, m.at(at(base, 64*int(i))), m.v(window+i), m.v(plain+i))
		}
		store(flipped, plain)
	})
	r.transpose(plain, window)
	store(base, plain)
	load(window, flipped)
	r.transpose(plain, window)
	store(flipped, plain)
	m.ret()
}

func (r inRegisters) leaf() {
	m := r.machine()
	r.function("leafInRegisters", 56)
	m.argument(masks, "rule+48")
	m.argument(count, "generations+40")
	for half, leaves := range [][2]string{{"nw+8", "ne+16"}, {"sw+24", "se+32"}} {
		m.argument(first, leaves[0])
		m.argument(second, leaves[1])
		for i := range 4 {
			rows := plain + vector(4*half+i)
			r.op("VPMOVZXDQ %s, %s", m.at(at(first, 32*i)), m.v(rows))
			r.op("VPMOVZXDQ %s, %s", m.at(at(second, 32*i)), m.v(spare))
			m.shiftLeft(spare, spare, 32)
			m.or(rows, rows, spare)
		}
	}
	r.advance()
	m.argument(base, "out+0")
	for i := range 4 {
		rows := plain + vector(2+i)
		m.shiftRight(rows, rows, 16)
		r.op("VPMOVQD %s, %s", m.v(rows), m.at(at(base, 32*i)))
	}
	m.ret()
}

func (r inRegisters) tile() {
	m := r.machine()
	r.function("tileInRegisters", 40)
	m.argument(masks, "rule+32")
	m.argument(cursor, "around+8")
	m.argument(count, "generations+16")
	for i, band := range bands {
		r.loadCores(cursor, i)
		for y := 0; y < band.rows; y += 8 {
			r.joinCores(plain+vector((band.to+y)/8), func(core integer) string { return m.at(at(core, (band.from+y)*rowBytes)) })
		}
	}
	r.advance()

	m.argument(base, "out+0")
	m.loadInteger(second, at(cursor, 8*4))
	r.op("MOVQ $const_CoreMask, DX")
	r.op("VPBROADCASTQ DX, %s", m.v(spare))
	const changed = window
	for i := range 6 {
		rows := plain + vector(1+i)
		m.and(rows, rows, spare)
		r.op("VPXORQ %s, %s, %s", m.at(at(second, 64*i)), m.v(rows), m.v(changed+vector(i)))
		m.store(at(base, 64*i), rows)
	}
	const top, all, bottom = changed, changed + 1, changed + 5
	m.gate(inA|inB|inC, all, top, bottom)
	m.gate(inA|inB|inC, all, changed+2, changed+3)
	m.or(all, all, changed+4)
	// The lanes of the three vectors of changes are ORed together, so that the results end up in the order of a diff's fields.
	fold := func(a, b vector, distance int) {
		r.interleave(plain, plain+1, a, b, distance)
		m.or(a, plain, plain+1)
	}
	fold(top, bottom, 1)
	fold(all, all, 1)
	fold(top, all, 2)
	fold(top, top, 2)
	m.argument(base, "changed+24")
	r.op("VMOVDQU Y%d, (AX)", top)
	m.ret()
}

// loadCores points first, second and third at the cores in one row of the 3×3.
func (r inRegisters) loadCores(around integer, row int) {
	for column, to := range []integer{first, second, third} {
		r.machine().loadInteger(to, at(around, 8*(3*row+column)))
	}
}

// joinCores makes eight rows of a window from those three cores. rows gives their address in each.
func (r inRegisters) joinCores(to vector, rows func(core integer) string) {
	m := r.machine()
	r.op("VPSRLQ $%d, %s, %s", coreSize, rows(first), m.v(to))
	r.op("VPSLLQ $%d, %s, %s", coreSize, rows(third), m.v(spare))
	r.op("VPTERNLOGQ $0x%02x, %s, %s, %s", inA|inB|inC, rows(second), m.v(spare), m.v(to))
}

// interleave sends the even parts of a and b to one register and the odd parts
// to another. A part is a lane if distance is 1, else a pair of lanes.
func (r inRegisters) interleave(even, odd, a, b vector, distance int) {
	m := r.machine()
	names := [2]string{"VSHUFI64X2 $0x88,", "VSHUFI64X2 $0xdd,"}
	if distance == 1 {
		names = [2]string{"VPUNPCKLQDQ", "VPUNPCKHQDQ"}
	}
	r.op("%s %s, %s, %s", names[0], m.v(b), m.v(a), m.v(even))
	r.op("%s %s, %s, %s", names[1], m.v(b), m.v(a), m.v(odd))
}

// transpose writes eight registers, transposed, to eight others. It overwrites the source.
func (r inRegisters) transpose(to, from vector) {
	for distance := vector(1); distance < 8; distance *= 2 {
		for i := range vector(8) {
			if i&distance == 0 {
				r.interleave(to+i, to+i+distance, from+i, from+i+distance, int(distance))
			}
		}
		to, from = from, to
	}
}

// advance steps the rows in plain by count generations.
func (r inRegisters) advance() {
	r.op("TESTQ R8, R8")
	r.op("JLE done")
	r.transpose(window, plain)
	r.stepRegisters(1, 8)
	r.transpose(plain, window)
	r.label("done")
}
