//go:build purego || !amd64

package kernel

// No instruction set here sets registers, so these are never called. They are
// functions, not fields, so that their arguments can stay on the stack.

func windowInRegisters(*Window, int, *masks)               {}
func leafInRegisters(_, _, _, _, _ *Leaf, _ int, _ *masks) {}
func tileInRegisters(*Core, *[9]*Core, int, *diff, *masks) {}

func shortBandsInRegisters(_, _ *uint64, _ int, _ *masks) (west, all, east uint64) { return }
func tallBandsInRegisters(_, _ *uint64, _ int, _ *masks) (west, all, east uint64)  { return }
