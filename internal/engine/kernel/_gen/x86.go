package main

import "fmt"

// x86 is AVX2 with 4 lanes and AVX-512 with 8. On AVX2, Y15 is kept out of the pool as a temporary.
type x86 struct {
	*source
	width int
}

var x86Integers = [...]string{"AX", "BX", "CX", "DX", "SI", "DI", "R8"}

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

func (m x86) addScaled(to, base, rows integer) {
	m.op("LEAQ (%s)(%s*8), %s", x86Integers[base], x86Integers[rows], x86Integers[to])
}

func (m x86) addConstant(to, a integer, n int) { m.op("LEAQ %s, %s", m.at(at(a, n)), x86Integers[to]) }

func (m x86) jumpIfBelow(a, b integer, label string) {
	m.op("CMPQ %s, %s", x86Integers[a], x86Integers[b])
	m.op("JB %s", label)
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
	const differ vector = 15
	m.xor(differ, a, b)
	m.and(b, a, b)
	m.xor(a, differ, c)
	m.and(differ, differ, c)
	m.or(b, b, differ)
}
