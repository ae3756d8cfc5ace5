package soup

import (
	"math/big"
	"slices"

	"github.com/boundless-life/life/internal/analysis/fate"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/pattern"
)

// Stored censuses depend on these values: see [Version].
const (
	// A soup is given up at either of these limits. The longest-lived soups that are
	// known in B3/S23 last some 50,000 generations and stay under 7,000 cells, and
	// the limits are over twice that. The board counts no cells, and so settles a
	// few soups that have more.
	maxGenerations = 1 << 17
	maxPopulation  = 1 << 14

	// shortPeriod is the longest period sought in a soup that has outgrown the board.
	// Such a soup is most likely still active, and failing takes as long as the period allows.
	shortPeriod = 256

	// outputUntil is our convention for counting the endless output of a gun, a puffer
	// or a rake: what it has emitted by this generation is counted. apgsearch has no
	// fixed generation. It stops when a switch engine has left a region around the origin,
	// which is near generation 31,000 in its version 4.2 and later in version 5.
	outputUntil = 30_000
)

// engineBytes is far more memory than a soup within the limits needs.
const engineBytes = 1 << 30

// fateAfter finds the fate of a soup whose run on the board has ended.
func (s *Classifier) fateAfter(soup pattern.Pattern, end ending) (*fate.Result, error) {
	for ; end != tooBusy; end = s.run() {
		maxPeriod := int64(fate.MaxFollowedPeriod)
		if end == outOfRoom {
			maxPeriod = shortPeriod
		}
		ash, err := fate.FindAsh(s.analyzer, s.present(), maxPeriod)
		if err != nil {
			return nil, err
		}
		if ash.Settled() {
			return &fate.Result{Kind: fate.Settles, Proved: true, Ash: ash}, nil
		}
		if end != cycling {
			break
		}
	}
	return s.follow(soup)
}

// follow runs a soup again from its start, without the board.
func (s *Classifier) follow(soup pattern.Pattern) (*fate.Result, error) {
	limits := fate.Limits{Generations: maxGenerations, Cells: maxPopulation}
	return fate.Follow(s.ctx, s.analyzer, soup.WithRule(s.rule), limits, s.memory.UpTo(engineBytes))
}

// ashOf returns what the census counts for a fate.
func (s *Classifier) ashOf(r *fate.Result) (_ Ash, err error) {
	s.objects = s.objects[:0]
	if r.Kind == fate.Settles {
		s.objects, err = s.appendCodes(s.objects, r.Ash.Objects)
		return Ash{Objects: s.objects, Settles: true, SettledBy: r.Ash.Generation}, err
	}
	if r.Kind == fate.Emits {
		s.objects, err = s.appendCodes(s.objects, countedOutput(r.Emitter))
	}
	s.objects = append(s.objects, r.Code)
	return Ash{Objects: s.objects}, err
}

// countedOutput returns what an emitter has emitted by generation outputUntil, and the debris around it.
func countedOutput(e *fate.Emitter) []*object.Object {
	periods := max(outputUntil-e.Generation, 0) / e.Core.Period
	return append(slices.Repeat(e.Emits, int(periods)), e.Others()...)
}

// present returns the generation that the board holds, with its rule and number.
func (s *Classifier) present() pattern.Pattern {
	return s.pattern().WithRule(s.rule).WithGeneration(big.NewInt(s.generation()))
}
