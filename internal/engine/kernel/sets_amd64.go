//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var instructionSets = []*instructionSet{
	avx512("avx512", true, widestTable()),
	// A CPU that has VBMI can be told to do without, so that this is tested and measured there too.
	avx512("avx512bw", cpu.X86.HasAVX512VBMI, tableAVX512),
	{
		name: "avx2", available: cpu.X86.HasAVX2, lanes: 4,
		life: lifeAVX2, wholeLife: wholeLifeAVX2, totalistic: totalisticAVX2, table: tableAVX2,
		duplicate: duplicateAVX2, gather: gatherAVX2, scatter: scatterAVX2,
	},
	&portable,
}

func avx512(name string, available bool, table generation) *instructionSet {
	return &instructionSet{
		name: name, available: available && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW, lanes: 8, registers: true,
		table: table, duplicate: duplicateAVX512, gather: gatherAVX512, scatter: scatterAVX512,
	}
}

// widestTable returns the table routine for a CPU with AVX-512. The first such CPUs
// lack VBMI, which looks bytes up in a table of 64.
func widestTable() generation {
	if cpu.X86.HasAVX512VBMI {
		return wideTableAVX512
	}
	return tableAVX512
}

//go:noescape
func windowInRegisters(w *Window, generations int, rule *masks)

//go:noescape
func leafInRegisters(out, nw, ne, sw, se *Leaf, generations int, rule *masks)

//go:noescape
func tileInRegisters(out *Core, around *[9]*Core, generations int, changed *diff, rule *masks)

// tilesInLanes steps a tile in each lane, and meanwhile prefetches the tiles ahead. read is
// the offset of the core to read in each pair.
//
//go:noescape
func tilesInLanes(w *laneWindows, tiles, ahead *[maxLanes]*Around, read uintptr, generations int, changed *[maxLanes]Neighbors, rule *masks)
