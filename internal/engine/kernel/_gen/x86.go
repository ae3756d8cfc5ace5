package main

import "fmt"

// x86 is AVX2 with 4 lanes and AVX-512 with 8.
type x86 struct {
	*source
	width int
}

// temporary is kept out of the pool on AVX2.
const temporary vector = 15

var x86Integers = [...]string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13"}

func (m x86) lanes() int { return m.width }

func (m x86) wide() bool { return m.width == 8 }

// pick returns the spelling for AVX2 or that for AVX-512.
func (m x86) pick(narrow, wide string) string {
	if m.wide() {
		return wide
	}
	return narrow
}

func (m x86) v(v vector) string { return fmt.Sprint(m.pick("Y", "Z"), int(v)) }

func (m x86) at(a address) string { return fmt.Sprintf("%s(%s)", a.offset, x86Integers[a.base]) }

func (m x86) argument(to integer, name string) { m.op("MOVQ %s(FP), %s", name, x86Integers[to]) }

func (m x86) loadInteger(to integer, from address) { m.op("MOVQ %s, %s", m.at(from), x86Integers[to]) }

func (m x86) constant(to integer, value int) { m.op("MOVQ $%d, %s", value, x86Integers[to]) }

func (m x86) addConstant(to, a integer, value int) {
	m.op("LEAQ %s, %s", m.at(at(a, value)), x86Integers[to])
}

func (m x86) add(to, a integer) { m.op("ADDQ %s, %s", x86Integers[a], x86Integers[to]) }

func (m x86) addScaled(to, base, rows integer) {
	m.op("LEAQ (%s)(%s*8), %s", x86Integers[base], x86Integers[rows], x86Integers[to])
}

func (m x86) lowestBit(to, a integer) { m.op("TZCNTQ %s, %s", x86Integers[a], x86Integers[to]) }

func (m x86) keepBits(a integer, mask address, label string) {
	m.op("ANDQ %s, %s", m.at(mask), x86Integers[a])
	m.op("JNZ %s", label)
}

func (m x86) result(name string, from, spare vector) {
	if m.wide() {
		m.op("VEXTRACTI64X4 $1, Z%d, Y%d", from, spare)
		m.op("VPOR Y%d, Y%d, Y%[2]d", spare, from)
	}
	m.op("VEXTRACTI128 $1, Y%d, X%d", from, spare)
	m.op("VPOR X%d, X%d, X%[2]d", spare, from)
	m.op("VPSRLDQ $8, X%d, X%d", from, spare)
	m.op("VPOR X%d, X%d, X%[2]d", spare, from)
	m.op("VMOVQ X%d, %s(FP)", from, name)
}

func (m x86) broadcast(to vector, from integer) {
	m.op("VMOVQ %s, X%d", x86Integers[from], to)
	m.op("VPBROADCASTQ X%d, %s", to, m.v(to))
}

func (m x86) orWhereShared(kept, bits, a, b vector) {
	if m.wide() {
		m.op("VPTESTMQ %s, %s, K1", m.v(a), m.v(b))
		m.op("VPORQ %s, %s, K1, %[2]s", m.v(bits), m.v(kept))
		return
	}
	m.and(a, a, b)
	m.xor(temporary, temporary, temporary)
	m.op("VPCMPEQQ %s, %s, %[2]s", m.v(temporary), m.v(a))
	m.op("VPANDN %s, %s, %[2]s", m.v(bits), m.v(a))
	m.or(kept, kept, a)
}

func (m x86) countDown(n integer, label string) {
	m.op("DECQ %s", x86Integers[n])
	m.op("JNZ %s", label)
}

func (m x86) ret() {
	m.op("VZEROUPPER")
	m.op("RET")
}

func (m x86) load(to vector, from address) {
	m.op("%s %s, %s", m.pick("VMOVDQU", "VMOVDQU64"), m.at(from), m.v(to))
}

func (m x86) store(to address, from vector) {
	m.op("%s %s, %s", m.pick("VMOVDQU", "VMOVDQU64"), m.v(from), m.at(to))
}

func (m x86) shiftLeft(to, a vector, bits int) {
	if bits == 1 { // more execution ports can add than can shift
		m.op("VPADDQ %s, %s, %s", m.v(a), m.v(a), m.v(to))
		return
	}
	m.op("VPSLLQ $%d, %s, %s", bits, m.v(a), m.v(to))
}

func (m x86) shiftRight(to, a vector, bits int) { m.op("VPSRLQ $%d, %s, %s", bits, m.v(a), m.v(to)) }

func (m x86) logic(name string, to, a, b vector) {
	m.op("%s%s %s, %s, %s", name, m.pick("", "Q"), m.v(b), m.v(a), m.v(to))
}

func (m x86) and(to, a, b vector) { m.logic("VPAND", to, a, b) }
func (m x86) or(to, a, b vector)  { m.logic("VPOR", to, a, b) }
func (m x86) xor(to, a, b vector) { m.logic("VPXOR", to, a, b) }

func (m x86) andNot(to, a, b vector) { m.logic("VPANDN", to, b, a) }

// The truth tables of the three operands of gate. A Boolean expression of them gives
// the truth table of the gate that computes that expression.
const (
	inA = 0xf0
	inB = 0xcc
	inC = 0xaa

	parity = inA ^ inB ^ inC
	// carryGivenSum is the majority of A, B and a third bit, when C is the parity of all three.
	carryGivenSum = inA&inB | (inA^inB)&^inC
)

// gate replaces a by any function of a, b and c.
func (m x86) gate(table int, a, b, c vector) {
	m.op("VPTERNLOGQ $0x%02x, %s, %s, %s", table, m.v(c), m.v(b), m.v(a))
}

func (m x86) choose(kept, other, selector vector) {
	if m.wide() {
		m.gate(inA&^inC|inB&inC, kept, other, selector)
		return
	}
	m.xor(other, other, kept)
	m.and(other, other, selector)
	m.xor(kept, kept, other)
}

func (m x86) add3(a, b, c vector) {
	if m.wide() {
		m.gate(parity, a, b, c)
		m.gate(carryGivenSum, b, c, a)
		return
	}
	const differ = temporary
	m.xor(differ, a, b)
	m.and(b, a, b)
	m.xor(a, differ, c)
	m.and(differ, differ, c)
	m.or(b, b, differ)
}

func (m x86) move(to, from vector) {
	m.op("%s %s, %s", m.pick("VMOVDQA", "VMOVDQA64"), m.v(from), m.v(to))
}
