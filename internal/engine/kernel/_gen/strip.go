package main

import "fmt"

// These repeat the constants of the kernel's strip.go.
const (
	band       = 4
	stripWidth = 56
)

// results are the stack slots of the three values that tell what changed. edges are
// the masks of the columns that each value covers.
var (
	results = [3]string{"west+24", "all+32", "east+40"}
	edges   = [3]string{"westEdge", "StripMask", "eastEdge"}
)

// inStrip is the address of one row of some bands, in one of consecutive strips.
func inStrip(from integer, strip int, row vector, offset int) address {
	return address{from, fmt.Sprintf("((%d*const_Band+%d)*const_stripPitch*8+%d)", strip, row, offset)}
}

// bands writes a routine that steps so many vectors of a strip's bands. A strip
// is stored in the layout of the registers, so nothing is transposed.
func (r inRegisters) bands(name string, groups vector) {
	m := r.machine()
	rows := func(from integer, strip int, i vector) string {
		return m.at(inStrip(from, strip, i%band, int(i/band)*64))
	}
	r.function(name, 56)
	m.argument(masks, "rule+24")
	m.argument(base, "out+0")
	m.argument(first, "in+8")
	m.argument(count, "generations+16")
	for i := range groups * band {
		r.op("VPSRLQ $%d, %s, %s", stripWidth, rows(first, 0, i), m.v(window+i))
		r.op("VPSLLQ $%d, %s, %s", stripWidth, rows(first, 2, i), m.v(spare))
		r.op("VPTERNLOGQ $0x%02x, %s, %s, %s", inA|inB|inC, rows(first, 1, i), m.v(spare), m.v(window+i))
	}
	r.stepRegisters(groups, band)

	const changed, west, core = plain, spare, spare + 1
	for i, columns := range edges {
		r.op("MOVQ $const_%s, SI", columns)
		r.op("VPBROADCASTQ SI, %s", m.v(west+vector(i)))
	}
	r.op("MOVL $%#x, SI", 1<<(8*groups-1)-2) // all lanes but the first and the last
	for group := range groups {
		r.op("KMOVW SI, K1")
		r.op("SHRL $8, SI")
		m.xor(changed+group, zeros, zeros)
		for i := group * band; i < (group+1)*band; i++ {
			r.op("VPTERNLOGQ $0x%02x, %s, %s, %s", inA|(inB^inC), rows(first, 1, i), m.v(window+i), m.v(changed+group))
			m.and(window+i, window+i, core)
			r.op("VMOVDQU64 %s, K1, %s", m.v(window+i), rows(base, 0, i))
		}
	}
	for i, result := range []string{"west+32", "all+40", "east+48"} {
		r.op("VPTESTMQ %s, %s, K2", m.v(west+vector(i)), m.v(changed))
		if groups > 1 {
			r.op("VPTESTMQ %s, %s, K3", m.v(west+vector(i)), m.v(changed+1))
			r.op("KUNPCKBW K2, K3, K2")
		}
		r.op("KMOVW K2, SI")
		r.op("MOVQ SI, %s(FP)", result)
	}
	m.ret()
}

// quads writes, for AVX2, the routines that move four bands between a strip and
// a window. The four vectors are Y0 to Y3.
func quads(out *source) {
	m := x86{out, 4}
	const spare, changed, zero, west, core vector = 4, 8, 9, 10, 11
	transpose := func() {
		for i := vector(0); i < band; i += 2 {
			m.op("VPUNPCKLQDQ %s, %s, %s", m.v(i+1), m.v(i), m.v(spare+i))
			m.op("VPUNPCKHQDQ %s, %s, %s", m.v(i+1), m.v(i), m.v(spare+i+1))
		}
		for i := range vector(2) {
			m.op("VPERM2I128 $0x20, %s, %s, %s", m.v(spare+i+2), m.v(spare+i), m.v(i))
			m.op("VPERM2I128 $0x31, %s, %s, %s", m.v(spare+i+2), m.v(spare+i), m.v(i+2))
		}
	}

	m.function("gatherQuadAVX2", 16)
	m.argument(base, "rows+0")
	m.argument(first, "in+8")
	for i := range vector(band) {
		m.load(i, inStrip(first, 0, i, 0))
		m.load(spare, inStrip(first, 2, i, 0))
		m.shiftRight(i, i, stripWidth)
		m.shiftLeft(spare, spare, stripWidth)
		m.or(i, i, spare)
		m.op("VPOR %s, %s, %s", m.at(inStrip(first, 1, i, 0)), m.v(i), m.v(i))
	}
	transpose()
	for i := range vector(band) {
		m.store(at(base, 32*int(i)), i)
	}
	m.ret()

	m.function("scatterQuadAVX2", 48)
	m.argument(base, "out+0")
	m.argument(first, "old+8")
	m.argument(cursor, "rows+16")
	for i, columns := range edges {
		m.op("MOVQ $const_%s, SI", columns)
		m.op("VMOVQ SI, X%d", west+vector(i))
		m.op("VPBROADCASTQ X%d, %s", west+vector(i), m.v(west+vector(i)))
	}
	for i := range vector(band) {
		m.load(i, at(cursor, 32*int(i)))
	}
	transpose()
	m.xor(changed, changed, changed)
	m.xor(zero, zero, zero)
	for i := range vector(band) {
		m.and(i, i, core)
		m.op("VPXOR %s, %s, %s", m.at(inStrip(first, 0, i, 0)), m.v(i), m.v(spare))
		m.or(changed, changed, spare)
		m.store(inStrip(base, 0, i, 0), i)
	}
	for i, result := range results {
		m.and(spare, changed, west+vector(i))
		m.op("VPCMPGTQ %s, %s, %s", m.v(zero), m.v(spare), m.v(spare))
		m.op("VMOVMSKPD %s, SI", m.v(spare))
		m.op("MOVQ SI, %s(FP)", result)
	}
	m.ret()
}
