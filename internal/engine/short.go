package engine

import (
	"math/big"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// A short run needs no engine. One call of the kernel turns four leaves into the leaf
// at their center, up to MaxShortRun generations later. Calling it once for each corner
// of a leaf thus advances the whole pattern. Loading an engine and copying its cells
// out again would cost several times as much.

const (
	// MaxShortRun is the most generations of a short run.
	MaxShortRun = kernel.LeafGenerations
	// maxShortLevel limits a short run to trees of 256×256 cells. Such a run ends within
	// microseconds and takes a few kilobytes, so it needs no context and no budget.
	maxShortLevel = 8
	// shortRunGrowth is how many cells a grid gains on each side.
	shortRunGrowth = pattern.LeafSize / 2
)

// ShortRun returns a grid up to [MaxShortRun] generations later, on the plane. The
// result starts half a leaf further left and up, and is one leaf wider and taller.
func ShortRun(g pattern.LeafGrid, r rule.Rule, generations int) (pattern.LeafGrid, error) {
	stepper, err := kernel.Borrow(r)
	if err != nil {
		return pattern.LeafGrid{}, err
	}
	defer stepper.Return()
	next := pattern.NewLeafGrid(g.Width+1, g.Height+1)
	for y := range next.Height {
		for x := range next.Width {
			stepper.Leaf(next.At(x, y), g.At(x-1, y-1), g.At(x, y-1), g.At(x-1, y), g.At(x, y), generations)
		}
	}
	return next, nil
}

// isShort reports whether advanceShort can make n generations of p.
func isShort(p pattern.Pattern, n *big.Int) bool {
	root, _, _ := p.Tree()
	isSmall := root == nil || root.Level <= maxShortLevel
	return isSmall && p.Rule().Plain() && !p.Rule().Grid().Bounded() && n.Sign() > 0 && n.IsInt64() && n.Int64() <= MaxShortRun
}

func advanceShort(p pattern.Pattern, n *big.Int) (pattern.Pattern, error) {
	root, x, y := p.Tree()
	g, err := ShortRun(pattern.LeafGridOf(root), p.Rule(), int(n.Int64()))
	if err != nil {
		return pattern.Pattern{}, err
	}
	root, corner := g.Tree()
	x = geom.Add(x, big.NewInt(corner.X-shortRunGrowth))
	y = geom.Add(y, big.NewInt(corner.Y-shortRunGrowth))
	return p.WithCells(pattern.New(root, x, y)).WithGeneration(geom.Add(p.Generation(), n)), nil
}
