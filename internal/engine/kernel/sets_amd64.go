//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var instructionSets = []*instructionSet{
	avx512("avx512", true, cpu.X86.HasAVX512VBMI),
	// A CPU that has VBMI can be told to do without, so that this is tested and measured there too.
	avx512("avx512bw", cpu.X86.HasAVX512VBMI, false),
	{
		name: "avx2", available: cpu.X86.HasAVX2 && cpu.X86.HasBMI2,
		life: lifeAVX2, lifeInLanes: lifeInLanesAVX2, totalistic: totalisticAVX2, table: tableAVX2,
		circuit:   circuitAVX2,
		duplicate: duplicateAVX2, gather: gatherAVX2, scatter: scatterAVX2, join: joinAVX2, cut: cutAVX2,
		age: ageAVX2, remember: rememberAVX2,
	},
	&portable,
}

// avx512 returns the routines with or without VBMI, which the first such CPUs lack. VBMI looks
// bytes up in a table of 64, in so few operations that it is given no circuit.
func avx512(name string, available, vbmi bool) *instructionSet {
	set := &instructionSet{
		name: name, available: available && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW, registers: true,
		table: wideTableAVX512, duplicate: duplicateAVX512, gather: gatherAVX512, scatter: scatterAVX512,
		join: joinGo, cut: cutGo, age: ageAVX512, remember: rememberAVX512,
	}
	if !vbmi {
		set.table, set.circuit = tableAVX512, circuitAVX2
	}
	return set
}

//go:noescape
func windowInRegisters(w *Window, generations int, rule *phase)

// flipsInRegisters is windowInRegisters for at least one generation. It also sets flipped to the
// first generation, but with each cell inverted that has been in the other state since.
//
//go:noescape
func flipsInRegisters(w, flipped *Window, generations int, rule *phase)

//go:noescape
func leafInRegisters(out, nw, ne, sw, se *Leaf, generations int, rule *phase)

//go:noescape
func tileInRegisters(out *Core, around *[9]*Core, generations int, changed *diff, rule *phase)

// tilesInLanes steps a tile in each lane, and meanwhile prefetches the tiles ahead. read is
// the offset of the core to read in each pair.
//
//go:noescape
func tilesInLanes(w *laneWindows, tiles, ahead *[maxLanes]*Around, read uintptr, generations int, changed *[maxLanes]Neighbors, rule *phase)
