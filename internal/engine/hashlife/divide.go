package hashlife

import (
	"errors"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
)

// neighborhood is a node and the eight around it, by row and column.
type neighborhood [3][3]id

// divideRoot divides the cells that have just been loaded into StreamLife's layers.
// The first jump would do that too, but only by stepping all of them for hundreds of generations.
func (l *loader) divideRoot() error {
	e := l.e
	root, err := l.divide(&neighborhood{1: {1: e.root}}, e.level, map[neighborhood]layers{})
	var divided id
	if err == nil {
		divided, err = l.add(func() id { return l.pairOf(root) })
	}
	if err == nil {
		e.divided = divided
	}
	if errors.Is(err, budget.ErrOutOfMemory) { // the cells themselves fit
		return nil
	}
	return err
}

// divide returns the layers of the middle node of a neighborhood.
func (l *loader) divide(around *neighborhood, level int, known map[neighborhood]layers) (layers, error) {
	if around[1][1] == 0 {
		return layers{}, nil
	}
	if level == leafLevel {
		var rest, forward leaf
		if !advanceAndDivide(l.stepper, l.e.windowAround(around, new(kernel.Window)), 0, &rest, &forward) {
			return layers{around[1][1], 0}, nil
		}
		return l.addLayers(func() layers { return layers{l.intern(&rest), l.intern(&forward)} })
	}
	if divided, ok := known[*around]; ok {
		return divided, nil
	}
	if len(known)%nodesPerPoll == 0 && l.ctx.Err() != nil {
		return layers{}, l.ctx.Err()
	}
	var rest, forward quad
	for q := range rest {
		var next neighborhood
		for i := range 9 {
			x, y := 1+q&1+i%3, 1+q>>1+i/3 // among the 6×6 children
			next[i/3][i%3] = l.e.branch(around[y/2][x/2]).children[y&1<<1|x&1]
		}
		child, err := l.divide(&next, level-1, known)
		if err != nil {
			return layers{}, err
		}
		rest[q], forward[q] = child.rest, child.forward
	}
	divided, err := l.addLayers(func() layers { return layers{l.join(rest), l.join(forward)} })
	known[*around] = divided
	return divided, err
}

func (l *loader) addLayers(find func() layers) (found layers, err error) {
	_, err = l.add(func() id {
		found = find()
		return 0
	})
	return found, err
}

// windowAround sets an empty window to the one that is centered on the middle of nine leaves.
func (s *store) windowAround(around *neighborhood, w *kernel.Window) *kernel.Window {
	const side = pattern.LeafSize
	for row, three := range around {
		west, middle, east := s.leaf(three[0]), s.leaf(three[1]), s.leaf(three[2])
		top := row*side - leafOffset
		for y := max(-top, 0); y < min(side, kernel.WindowSize-top); y++ {
			w[top+y] = uint64(west[y])>>leafOffset | uint64(middle[y])<<leafOffset | uint64(east[y])<<(side+leafOffset)
		}
	}
	return w
}
