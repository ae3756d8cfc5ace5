//go:build purego || !amd64

package kernel

// Only AVX-512 has in-register routines, so these stubs are never called. The routines
// are functions and not fields of instructionSet, because an indirect call would
// move their arguments to the heap.

func windowInRegisters(*Window, int, *phase)               {}
func flipsInRegisters(_, _ *Window, _ int, _ *phase)       {}
func leafInRegisters(_, _, _, _, _ *Leaf, _ int, _ *phase) {}
func tileInRegisters(*Core, *[9]*Core, int, *diff, *phase) {}

func shortBandsInRegisters(_, _ *uint64, _ int, _ *phase) (west, all, east uint64) { return }
func tallBandsInRegisters(_, _ *uint64, _ int, _ *phase) (west, all, east uint64)  { return }

func tilesInLanes(_ *laneWindows, _, _ *[maxLanes]*Around, _ uintptr, _ int, _ *[maxLanes]Neighbors, _ *phase) {
}
