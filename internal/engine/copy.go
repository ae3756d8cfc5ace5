package engine

import (
	"context"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// Pattern returns the generation reached.
func (r *Runner) Pattern() pattern.Pattern {
	p, _ := r.Snapshot(context.Background())
	return p
}

// Snapshot is Pattern for a caller that may be interrupted, since a gigabyte of
// cells takes seconds to copy. It fails only if ctx ends.
//
// The engine has left room for the copy. Until the next advance that room is
// reserved, so that other work under the same cap does not take it too.
func (r *Runner) Snapshot(ctx context.Context) (pattern.Pattern, error) {
	fresh := !r.hasCells
	p, err := r.cells(ctx)
	if fresh && err == nil {
		// A copy is never twice the size of the engine. This estimate saves walking the tree.
		bytes := min(unsharedBytes(p), 2*float64(r.memory.Used()), float64(r.copyMemory.Free()))
		_ = r.copyMemory.Reserve(int64(bytes)) // It is no more than is free.
	}
	return p, err
}

// cells is Snapshot for the Runner's own use, and reserves nothing.
func (r *Runner) cells(ctx context.Context) (pattern.Pattern, error) {
	if !r.hasCells {
		cells, err := r.current.Copy(ctx)
		if err != nil {
			return pattern.Pattern{}, err
		}
		r.copy, r.hasCells = r.copy.WithCells(cells).WithGeneration(r.generation), true
	}
	return r.copy, nil
}

func (r *Runner) dropCopy() { r.copy, r.hasCells = r.copy.WithCells(pattern.Pattern{}), false }

// FreeCopy drops a large copy that the engine can make again. The next step would drop
// it too, but might first fill the memory that the copy still takes.
func (r *Runner) FreeCopy() {
	if r.current != nil && r.hasCells {
		r.freeCopy(r.copyBytes(r.copy))
	}
}

func (r *Runner) freeCopy(bytes int64) {
	if bytes > budget.DroppedCopy.Of(r.memory.Limit()) {
		r.dropCopy()
		r.freeGarbage(bytes)
	}
}

// freeGarbage tells the program about a dropped copy that is large enough to
// break the cap, by lying in Go's heap while the engines grow outside it.
func (r *Runner) freeGarbage(copyBytes int64) {
	if r.options.FreeGarbage != nil && copyBytes > budget.DroppedCopy.Of(r.memory.Limit()) {
		r.options.FreeGarbage()
	}
}

// copyBytes returns the memory that p takes. If that is little even when no
// subtree is shared, copyBytes returns that estimate and does not walk the tree.
func (r *Runner) copyBytes(p pattern.Pattern) int64 {
	unshared := unsharedBytes(p)
	if unshared < float64(budget.EstimatedCopy.Of(r.memory.Limit())) {
		return int64(unshared)
	}
	return treeBytes(p)
}

// unsharedBytes estimates the memory of p's nodes if none is shared, with a branch for each leaf.
func unsharedBytes(p pattern.Pattern) float64 {
	return p.Leaves() * float64(pattern.LeafBytes+pattern.BranchBytes)
}

// treeBytes returns the memory of p's nodes, counting a shared node once.
func treeBytes(p pattern.Pattern) (bytes int64) {
	seen := map[*pattern.Node]bool{nil: true}
	var walk func(n *pattern.Node)
	walk = func(n *pattern.Node) {
		if seen[n] {
			return
		}
		seen[n] = true
		if n.Leaf != nil {
			bytes += pattern.LeafBytes
			return
		}
		bytes += pattern.BranchBytes
		for _, child := range n.Children {
			walk(child)
		}
	}
	for i := range p.Planes() {
		root, _, _ := p.Plane(i).Tree()
		walk(root)
	}
	return bytes
}
