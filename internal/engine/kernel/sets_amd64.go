//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var instructionSets = []*instructionSet{
	{
		name: "avx512", available: cpu.X86.HasAVX512F, lanes: 8, registers: true,
		table: widestTable(), gather: gatherAVX512, scatter: scatterAVX512,
	},
	{
		name: "avx2", available: cpu.X86.HasAVX2, lanes: 4,
		life: lifeAVX2, wholeLife: wholeLifeAVX2, totalistic: totalisticAVX2, table: tableAVX2,
		gather: gatherAVX2, scatter: scatterAVX2,
	},
	&portable,
}

// widestTable returns the table routine for a CPU with AVX-512. The first such CPUs
// lack the byte look-up VPERMB, and use the AVX2 routine.
func widestTable() generation {
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI {
		return tableAVX512
	}
	return tableAVX2
}

//go:noescape
func windowInRegisters(w *Window, generations int, rule *masks)

//go:noescape
func leafInRegisters(out, nw, ne, sw, se *Leaf, generations int, rule *masks)

//go:noescape
func tileInRegisters(out *Core, around *[9]*Core, generations int, changed *diff, rule *masks)
