package identify

import (
	"math/big"
	"strings"
	"sync"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/census/soup"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

const (
	// minBoardMemory is the least cap under which the census's board is used. The board,
	// its checkpoints and its cache reserve nothing, and take at most half of this.
	minBoardMemory = 48 << 20
	// maxKnownKinds is a round number that keeps a board's descriptions to a few megabytes.
	maxKnownKinds = 1 << 14
)

// board is the census's fast path for one rule, and the kinds of object that it has seen.
type board struct {
	rule       rule.Rule
	classifier *soup.Classifier
	kinds      map[string]Object // by apgcode
}

// idleBoards keeps boards between calls, since making one takes longer than running a soup on it.
var idleBoards sync.Pool

// settleSmall gives the result for a small pattern that dies or settles on the census's
// board. It leaves to the search any pattern that may be periodic from the start.
func (s *search) settleSmall() (*Result, error) {
	if !s.fitsBoard() {
		return nil, nil
	}
	b, _ := idleBoards.Get().(*board)
	if b == nil || b.rule != s.start.Rule() || len(b.kinds) > maxKnownKinds {
		classifier, err := soup.NewClassifier(s.ctx, s.start.Rule(), nil)
		if err != nil {
			return nil, err
		}
		b = &board{rule: s.start.Rule(), classifier: classifier, kinds: map[string]Object{}}
	}
	defer idleBoards.Put(b)
	defer b.classifier.Release()
	b.classifier.SetContext(s.ctx)

	end, err := b.classifier.Settle(s.start)
	if end == nil || end.Lifespan == 0 || end.Reached > s.limit {
		return nil, err
	}
	if len(end.Objects) == 0 {
		return &Result{Fate: Dies, Proved: true, Lifespan: end.Lifespan}, nil
	}
	objects := make([]Object, len(end.Objects))
	for i, code := range end.Objects {
		if strings.HasPrefix(code, "ov_") {
			return nil, nil // such a code does not tell the cells
		}
		objects[i], err = s.kindOfCode(b.kinds, code)
		if err != nil {
			return nil, err
		}
	}
	return &Result{Fate: Settles, Proved: true, Lifespan: end.Lifespan, FinalPopulation: big.NewInt(end.Population), Objects: tally(objects)}, nil
}

// fitsBoard reports whether the board can take the pattern, and the options allow it to.
func (s *search) fitsBoard() bool {
	if s.bounded || !s.plain() || life.Engine(s.options.Kind) != life.Auto || s.options.Budget.Limit() < minBoardMemory || s.ctx.Err() != nil {
		return false
	}
	box := s.start.Bounds()
	return geom.Max(box.Width, box.Height).Cmp(big.NewInt(soup.MaxSide)) <= 0
}

// kindOfCode describes the object that has an apgcode, and remembers it in known.
func (s *search) kindOfCode(known map[string]Object, code string) (Object, error) {
	if kind, ok := known[code]; ok {
		return kind, nil
	}
	p, err := life.Parse(code)
	if err != nil {
		return Object{}, err
	}
	o, err := s.analyzer.Track(object.ShapeOf(pattern.Pattern(p)), object.Forever)
	if err != nil {
		return Object{}, err
	}
	known[code] = s.kindOf(o)
	return known[code], nil
}
