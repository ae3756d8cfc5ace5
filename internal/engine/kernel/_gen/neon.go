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

func (m neon) addScaled(to, base, rows integer) { m.op("ADD R%d<<3, R%d, R%d", rows, base, to) }
func (m neon) addConstant(to, a integer, n int) { m.op("ADD $%d, R%d, R%d", n, a, to) }

func (m neon) jumpIfBelow(a, b integer, label string) {
	m.op("CMP R%d, R%d", b, a)
	m.op("BLO %s", label)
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

func (m neon) choose(kept, other, selector vector) { m.logic("VBIT", kept, other, selector) }

func (m neon) add3(a, b, c vector) {
	m.xor(a, a, b)
	m.choose(b, c, a) // the majority: where the first two bits differ, the third decides
	m.xor(a, a, c)
}
