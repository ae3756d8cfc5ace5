// Package soup finds the objects that a soup leaves. It is a fast path in
// front of the general code in internal/analysis, which defines what an object is.
//
//	soup ─▶ board ─ settled ─▶ clusters ─▶ cache ─ not seen before ─▶ object
//	          ├──── repeats with another period ────────────────────▶ object
//	          └──── anything else ─▶ fate.Follow, on tiles ─────────▶ object
//
// The board is a plane of fixed size. It is made of the kernel's upright strips,
// 56 cells wide, and each strip is divided into bands of four rows. The board
// advances in rounds of four generations. A band sleeps if it and its neighbors
// did not change in the last round, so still lifes and oscillators of period 2 and
// 4 cost nothing. Each round covers the bands that are awake with as few ranges of
// bands as it can, and has the kernel step those.
//
// A ship with nothing near it is removed from the plane, and kept as its cells,
// position and velocity. It is put back in the first round in which another ship
// could affect it, or the plane could, even by changing at the speed of light. So
// the plane and the removed ships together are always exactly the soup's present
// generation: no ship is merely assumed to have escaped.
//
// A soup has settled when every band sleeps and no ship's path meets anything. The
// plane is then cut into clusters that are too far apart to affect each other in
// any phase. Few different clusters come up, so the cache nearly always knows their
// objects already.
//
// A lifespan needs the soup's past. So a run for one keeps checkpoints (history.go), and
// replays from them the generations that it compares with the ash (settled.go).
package soup

import (
	"context"

	"github.com/boundless-life/life/internal/analysis/fate"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Version must be raised by any change, here or in internal/analysis, that alters what
// some soup counts as. Totals of different versions are never mixed.
const Version = 1

// Ash is what a soup leaves.
type Ash struct {
	// Objects has an apgcode for each object. The slice is valid until the Classifier
	// is next used.
	Objects []string
	// Settles is true if the soup dies or becomes objects that never meet again.
	Settles bool
	// SettledBy is an upper bound on the lifespan of a soup that settles.
	SettledBy int64
}

// Classifier runs soups in one rule. Each goroutine needs its own.
type Classifier struct {
	splitter
	ctx      context.Context
	memory   *budget.Budget
	rule     rule.Rule
	analyzer *object.Analyzer
	clusters []*smallPattern
	objects  []string
	ash      boardAsh
}

// NewClassifier returns a Classifier for a rule on the plane. A soup that outgrows
// the board reserves from memory, which may be nil or shared with other classifiers.
// Too little memory is an error, and never changes what a soup counts as.
func NewClassifier(ctx context.Context, r rule.Rule, memory *budget.Budget) (*Classifier, error) {
	stepper, err := kernel.New(r)
	if err != nil {
		return nil, err
	}
	analyzer, err := object.NewAnalyzer(ctx, r, memory.UpTo(object.DefaultMemory))
	if err != nil {
		return nil, err
	}
	return &Classifier{splitter: newSplitter(newBoard(stepper)), ctx: ctx, memory: memory, rule: r, analyzer: analyzer}, nil
}

// SetContext replaces the context whose end stops the work on a soup with its error.
func (s *Classifier) SetContext(ctx context.Context) {
	s.ctx = ctx
	s.analyzer.SetContext(ctx)
}

// Release gives back the tiles that the classifier keeps between soups, which may
// lie outside Go's heap. The classifier can still be used.
func (s *Classifier) Release() { s.analyzer.Close() }

// Classify runs a soup and returns what it leaves. The soup must be at generation 0, with
// its cells within 256 of (0, 0). It runs fastest if its middle is at (8, 8).
func (s *Classifier) Classify(soup pattern.Pattern) (Ash, error) {
	s.load(soup)
	end := s.run()
	if end == settled {
		ok, err := s.nameClusters()
		if ok || err != nil {
			return Ash{s.objects, true, s.restingSince()}, err
		}
	}
	r, err := s.fateAfter(soup, end)
	if err != nil {
		return Ash{}, err
	}
	ash, err := s.ashOf(r)
	if err != nil {
		return Ash{}, err
	}
	// The analysis takes a lack of memory for a lack of proof, and goes on.
	return ash, s.memory.Err()
}

// nameClusters lists the objects of a settled board, if it can be cut into clusters.
func (s *Classifier) nameClusters() (ok bool, err error) {
	s.clusters, ok = s.split(s.clusters[:0])
	if !ok {
		return false, nil
	}
	s.objects = s.objects[:0]
	for _, cluster := range s.clusters {
		if cluster.objects == nil {
			err := s.name(cluster)
			if fate.Inconclusive(err) {
				return false, nil
			}
			if err != nil {
				return false, err
			}
		}
		s.objects = append(s.objects, cluster.objects...)
	}
	return true, nil
}

// name finds the objects of a ship, or of a cluster that has period 1 or 2. Most new
// clusters are only well-known objects that lie close together, so it first splits the
// cluster into islands that the cache may know.
func (s *Classifier) name(cluster *smallPattern) error {
	parts := []*smallPattern{cluster}
	period := int64(stride)
	if !cluster.moves() {
		parts = s.cache.independentIslands(cluster)
		period = 2
	}
	var codes []string
	for _, part := range parts {
		if part.objects == nil {
			objects, err := s.analyzer.Separate(part.cells(), period)
			if err != nil {
				return err
			}
			part.objects, err = s.appendCodes(nil, objects)
			if err != nil {
				return err
			}
		}
		codes = append(codes, part.objects...)
	}
	cluster.objects = codes
	return nil
}

func (s *Classifier) appendCodes(codes []string, objects []*object.Object) ([]string, error) {
	for _, o := range objects {
		code, err := s.analyzer.Code(o)
		if err != nil {
			return nil, err
		}
		codes = append(codes, code)
	}
	return codes, nil
}
