package hashlife

import (
	"errors"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

// neighborhood is a node of a pattern and the eight around it, by row and column.
// A ship may lie across the edge of a leaf, so it can be recognized only in such a context.
type neighborhood [3][3]*pattern.Node

func alone(n *pattern.Node) neighborhood { return neighborhood{1: {1: n}} }

func (around *neighborhood) middle() *pattern.Node { return around[1][1] }

// child returns the neighborhood of a child of the middle node.
func (around *neighborhood) child(q int) (next neighborhood) {
	for i := range 9 {
		x, y := 1+q%2+i%3, 1+q/2+i/3 // among the 6×6 children
		next[i/3][i%3] = around[y/2][x/2].Child(quadrant(x, y))
	}
	return next
}

// window returns the window that is centered on the middle of nine leaves.
func (around *neighborhood) window() (w kernel.Window) {
	const side = pattern.LeafSize
	for row, three := range around {
		west, middle, east := three[0].Rows(), three[1].Rows(), three[2].Rows()
		top := row*side - leafOffset
		for y := max(-top, 0); y < min(side, kernel.WindowSize-top); y++ {
			w[top+y] = uint64(west[y])>>leafOffset | uint64(middle[y])<<leafOffset | uint64(east[y])<<(side+leafOffset)
		}
	}
	return w
}

// divideRoot divides the root that has just been loaded into StreamLife's layers. The
// first jump would do that too, but only by stepping every cell for a hundred generations.
func (l *loader) divideRoot(root *pattern.Node) error {
	var divided id
	both, err := l.divide(alone(root), map[neighborhood]layers{})
	if err == nil {
		err = l.add(func() { divided = l.pairOf(both) })
	}
	if err == nil {
		l.e.divided = divided
	}
	if errors.Is(err, budget.ErrOutOfMemory) { // the cells themselves fit
		return nil
	}
	return err
}

// divide returns the layers of the middle node of a neighborhood.
func (l *loader) divide(around neighborhood, known map[neighborhood]layers) (both layers, err error) {
	if around.middle() == nil {
		return layers{}, nil
	}
	if around.middle().Leaf != nil {
		var rest, forward leaf
		window := around.window()
		after := window
		l.stepper.Window(&after, shipPeriod)
		if !divideLeaf(&window, &after, &window, &rest, &forward) {
			forward = leaf{}
		}
		err = l.add(func() { both = layers{l.intern(&rest), l.intern(&forward)} })
		return both, err
	}
	both, ok := known[around]
	if ok {
		return both, nil
	}
	if len(known)%nodesPerPoll == 0 && l.ctx.Err() != nil {
		return layers{}, l.ctx.Err()
	}
	var rest, forward quad
	for q := range rest {
		child, err := l.divide(around.child(q), known)
		if err != nil {
			return layers{}, err
		}
		rest[q], forward[q] = child.rest, child.forward
	}
	if !l.e.worthCaching(len(known)) { // an entry takes about as much as the copy of a leaf
		return layers{}, budget.ErrOutOfMemory
	}
	err = l.add(func() { both = layers{l.join(&rest), l.join(&forward)} })
	known[around] = both
	return both, err
}
