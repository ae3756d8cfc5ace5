//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var instructionSets = []*instructionSet{
	{
		name: "avx512", available: cpu.X86.HasAVX512F, lanes: 8, registers: true,
		totalistic: totalisticAVX512, spread: spreadAVX512, selectors: selectorsAVX512,
		gather: gatherAVX512, scatter: scatterAVX512,
	},
	{
		name: "avx2", available: cpu.X86.HasAVX2, lanes: 4,
		life: lifeAVX2, totalistic: totalisticAVX2, spread: spreadAVX2, selectors: selectorsAVX2,
		gather: gatherAVX2, scatter: scatterAVX2,
	},
	&portable,
}

//go:noescape
func lifeWindow(w *Window, generations int)

//go:noescape
func lifeLeaf(out, nw, ne, sw, se *Leaf, generations int)

//go:noescape
func lifeTile(out *Core, around *[9]*Core, generations int, changed *diff)
