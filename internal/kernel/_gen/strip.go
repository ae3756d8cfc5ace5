package main

import "fmt"

// These repeat the constants of the kernel's strip.go.
const (
	band       = 4
	stripWidth = 56
)

// bands writes a routine that steps so many vectors of a strip's bands. A strip
// is stored as the registers want it, so nothing is transposed.
func (r inRegisters) bands(name string, groups vector) {
	m := r.machine()
	// rows is the address of a register's rows, in one of the strips.
	rows := func(from integer, strip int, i vector) string {
		return m.at(address{from, fmt.Sprintf("((%d*const_Band+%d)*const_stripPitch*8+%d)", strip, i%band, i/band*64)})
	}
	r.function(name, 48)
	m.argument(base, "out+0")
	m.argument(first, "in+8")
	m.argument(count, "generations+16")
	for i := range groups * band {
		r.op("VPSRLQ $%d, %s, %s", stripWidth, rows(first, 0, i), m.v(window+i))
		r.op("VPSLLQ $%d, %s, %s", stripWidth, rows(first, 2, i), m.v(spare))
		r.op("VPTERNLOGQ $0x%02x, %s, %s, %s", inA|inB|inC, rows(first, 1, i), m.v(spare), m.v(window+i))
	}
	m.xor(zeros, zeros, zeros)
	r.op("PCALIGN $32")
	r.label("generation")
	r.generation(groups, band)
	m.countDown(count, "generation")

	const changed, west, core = plain, spare, spare + 1
	for i, columns := range []string{"westEdge", "StripMask", "eastEdge"} {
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
	for i, result := range []string{"west+24", "all+32", "east+40"} {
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
