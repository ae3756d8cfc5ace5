//go:build purego || !amd64

package kernel

// No instruction set here sets registers, so these are never called. They are
// functions, not fields, so that their arguments can stay on the stack.

func lifeWindow(*Window, int)               {}
func lifeLeaf(_, _, _, _, _ *Leaf, _ int)   {}
func lifeTile(*Core, *[9]*Core, int, *diff) {}
