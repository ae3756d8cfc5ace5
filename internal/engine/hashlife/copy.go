package hashlife

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// copyEstimate tells the bytes of a copy of the root without walking the tree: the
// bytes at the last walk, plus those of every node made since. The estimate is nearly
// always far too high, but it misses older nodes that have come back into the tree.
type copyEstimate struct {
	walked           int64 // the bytes of a copy at the last walk
	branches, leaves int   // in the store at that time
}

// copyBytes is the cost of a copy of so many nodes, with the map that makes it. Each plane has branches of its own.
func (e *Engine) copyBytes(branches, leaves int) int64 {
	const mapEntry = 40 // an entry of 16 bytes, in a Go map that has just doubled
	return int64(branches)*int64(e.rule.Planes())*(pattern.BranchBytes+mapEntry) + int64(leaves)*(pattern.LeafBytes+mapEntry)
}

func (e *Engine) copyBound() int64 {
	return e.copyCost.walked + e.copyBytes(e.branches.count-e.copyCost.branches, e.leaves.count-e.copyCost.leaves)
}

// adopt makes next the current generation, if it and its copy fit in memory together.
func (e *Engine) adopt(ctx context.Context, next generation) error {
	old := e.generation
	e.generation = next
	if e.copyBound() <= budget.UncheckedCopy.Of(e.memory) {
		return nil
	}
	// The jump is made, and a deadline must not undo it.
	tree, err := e.markTree(context.WithoutCancel(ctx))
	if err == nil && tree.bytes()+e.copyCost.walked > e.memory {
		err = e.outOfMemory()
	}
	if err != nil {
		e.generation = old
		e.copyCost = copyEstimate{}
	}
	return err
}

// markTree returns the nodes that the cells consist of, and updates the estimate of a copy.
func (e *Engine) markTree(ctx context.Context) (*survivors, error) {
	tree, err := e.mark(ctx, nil, false)
	if err == nil {
		e.copyCost = copyEstimate{e.copyBytes(tree.branches.count, tree.leaves.count), e.branches.count, e.leaves.count}
	}
	return tree, err
}

// makeRoomForCopy drops all results if a copy does not fit beside them.
func (e *Engine) makeRoomForCopy(ctx context.Context) error {
	e.updateCap()
	if e.bytes()+e.copyBound() <= e.memory {
		return nil
	}
	tree, err := e.markTree(ctx)
	if err == nil && e.bytes()+e.copyCost.walked > e.memory {
		e.compact(tree)
	}
	return err
}

// worthCaching reports whether a cache of so many nodes may be kept for the next call.
func (e *Engine) worthCaching(nodes int) bool {
	const most = 1 << 20 // under any cap, so that the cache does not slow Go's collector
	return nodes <= most && e.copyBytes(0, nodes) <= budget.CopyCache.Of(e.memory)
}

// Copy returns the cells, unless ctx ends. If memory is short, it drops results to make room.
func (e *Engine) Copy(ctx context.Context) (pattern.Pattern, error) {
	if err := e.makeRoomForCopy(ctx); err != nil {
		return pattern.Pattern{}, err
	}
	if e.exported == nil {
		e.exported = map[nodePlane]*pattern.Node{}
	}
	quarters, level := e.branch(e.root).children, e.level
	for ; level > lowestRoot; level-- {
		inner, ok := e.middle(quarters)
		if !ok {
			break
		}
		quarters = inner
	}
	defer func() {
		if !e.worthCaching(len(e.exported)) {
			e.exported = nil
		}
	}()
	half := geom.Pow2(level - 1)
	copies := make([]pattern.Pattern, e.rule.Planes())
	for plane := range copies {
		root, err := e.exportBranch(ctx, quarters, uint32(plane))
		if err != nil {
			return pattern.Pattern{}, err
		}
		copies[plane] = pattern.New(root, new(big.Int).Sub(e.x, half), new(big.Int).Sub(e.y, half))
	}
	return pattern.Pattern{}.WithRule(e.rule).WithPlanes(copies...), nil
}

// nodePlane names one plane of a node.
type nodePlane struct {
	node  id
	plane uint32
}

func (e *Engine) export(ctx context.Context, n id, plane uint32) (node *pattern.Node, err error) {
	if n&leafBit != 0 || e.isStack(n) {
		n, plane = e.planesOf(n)[plane], 0
	}
	node, ok := e.exported[nodePlane{n, plane}]
	if ok || n == 0 {
		return node, nil
	}
	if n&leafBit != 0 {
		node = pattern.NewLeaf(e.leaf(n))
	} else {
		node, err = e.exportBranch(ctx, e.branch(n).children, plane)
	}
	if err != nil {
		return nil, err
	}
	e.exported[nodePlane{n, plane}] = node
	if len(e.exported)%pollEvery == 0 {
		return node, ctx.Err()
	}
	return node, nil
}

func (e *Engine) exportBranch(ctx context.Context, quarters quad, plane uint32) (_ *pattern.Node, err error) {
	var children [4]*pattern.Node
	for q, child := range quarters {
		if child == 0 {
			continue
		}
		children[q], err = e.export(ctx, child, plane)
		if err != nil {
			return nil, err
		}
	}
	return pattern.NewBranch(children), nil
}
