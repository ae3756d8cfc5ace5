package main

// neon is the vector unit of arm64.
type neon struct {
	*source
}

func (neon) lanes() int { return 2 }

func (m neon) argument(to integer, name string) { m.op("MOVD %s(FP), R%d", name, to) }

func (m neon) loadInteger(to integer, from address) {
	m.op("MOVD %s(R%d), R%d", from.offset, from.base, to)
}

func (m neon) constant(to integer, value int) { m.op("MOVD $%d, R%d", value, to) }

func (m neon) addConstant(to, a integer, value int) { m.op("ADD $%d, R%d, R%d", value, a, to) }

func (m neon) countDown(n integer, label string) {
	m.op("SUB $1, R%d", n)
	m.op("CBNZ R%d, %s", n, label)
}

func (m neon) add(to, a integer) { m.op("ADD R%d, R%d", a, to) }

func (m neon) addScaled(to, base, rows integer) { m.op("ADD R%d<<3, R%d, R%d", rows, base, to) }

func (m neon) lowestBit(to, a integer) {
	m.op("RBIT R%d, R%d", a, to)
	m.op("CLZ R%d, R%[1]d", to)
}

// R8 and R9 are beyond the general registers that the routines name.

func (m neon) keepBits(a integer, mask address, label string) {
	m.loadInteger(8, mask)
	m.op("AND R8, R%d", a)
	m.op("CBNZ R%d, %s", a, label)
}

func (m neon) result(name string, from, _ vector) {
	m.op("VMOV V%d.D[0], R8", from)
	m.op("VMOV V%d.D[1], R9", from)
	m.op("ORR R9, R8")
	m.op("MOVD R8, %s(FP)", name)
}

func (m neon) broadcast(to vector, from integer) { m.op("VDUP R%d, V%d.D2", from, to) }

func (m neon) orWhereShared(kept, bits, a, b vector) {
	m.op("VCMTST V%d.D2, V%d.D2, V%[2]d.D2", b, a)
	m.and(a, a, bits)
	m.or(kept, kept, a)
}

func (m neon) ret() { m.op("RET") }

func (m neon) load(to vector, from address)  { m.op("FMOVQ %s(R%d), F%d", from.offset, from.base, to) }
func (m neon) store(to address, from vector) { m.op("FMOVQ F%d, %s(R%d)", from, to.offset, to.base) }

func (m neon) shiftLeft(to, a vector, bits int)  { m.op("VSHL $%d, V%d.D2, V%d.D2", bits, a, to) }
func (m neon) shiftRight(to, a vector, bits int) { m.op("VUSHR $%d, V%d.D2, V%d.D2", bits, a, to) }

func (m neon) logic(name string, to, a, b vector) {
	m.op("%s V%d.B16, V%d.B16, V%d.B16", name, b, a, to)
}

func (m neon) and(to, a, b vector) { m.logic("VAND", to, a, b) }
func (m neon) or(to, a, b vector)  { m.logic("VORR", to, a, b) }
func (m neon) xor(to, a, b vector) { m.logic("VEOR", to, a, b) }

// andNot takes two instructions, since Go's assembler lacks BIC for vectors.
func (m neon) andNot(to, a, b vector) {
	m.and(to, a, b)
	m.xor(to, to, a)
}

func (m neon) choose(kept, other, selector vector) { m.logic("VBIT", kept, other, selector) }

func (m neon) add3(a, b, c vector) {
	m.xor(a, a, b)
	m.choose(b, c, a) // the majority: where the first two bits differ, the third decides
	m.xor(a, a, c)
}
