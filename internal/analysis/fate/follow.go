package fate

import (
	"context"
	"math/big"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
)

// A census's counts depend on these constants and on the order of the steps in
// this file. A change that alters any count needs a new version of the census.
const (
	// sampleEvery is the generations between two counts of the population. The
	// tile engine makes that many in one round.
	sampleEvery = 8
	// firstCheck is the generation of the first attempt at a proof. There are 32
	// populations by then, which is about the least that shows how they grow.
	firstCheck = 256
	// MaxFollowedPeriod is the longest period that [Follow] looks for, of an object
	// or of an emitter. It is 2^8·3·5, to have the small factors that are common in emitters' periods.
	MaxFollowedPeriod = 3840
)

// Follow runs a small pattern on the plane, on one thread, until it has settled
// or become an emitter. Ash with no objects means that it has died. If the pattern
// passes one of the limits first, its fate is [Unknown] and it gets a code from its
// population alone. The result depends on nothing but the pattern and the limits.
func Follow(ctx context.Context, analyzer *object.Analyzer, p pattern.Pattern, limits Limits, memory *budget.Budget) (*Result, error) {
	engine, err := loadTiles(ctx, p, memory)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	f := follower{analyzer: analyzer, engine: engine}
	for generation := int64(sampleEvery); generation <= limits.Generations; generation += sampleEvery {
		if _, err := engine.Advance(ctx, sampleEvery); err != nil {
			return nil, err
		}
		population := engine.Population()
		f.populations = append(f.populations, population)
		if generation < firstCheck {
			continue
		}
		if population > limits.Cells {
			break
		}
		if isPowerOfTwo(generation) {
			r, err := f.tryProof(generation)
			if r != nil || err != nil {
				return r, err
			}
		}
	}
	code, err := f.codeFromPopulation(ctx)
	if err != nil {
		return nil, err
	}
	return &Result{Kind: Unknown, Code: code}, nil
}

// follower is one call of [Follow].
type follower struct {
	analyzer    *object.Analyzer
	engine      *tile.Engine
	populations []int64 // one for every sampleEvery generations so far
}

// recent returns the last quarter of the populations. The earlier ones are left
// out because a pattern is usually chaotic before it becomes regular.
func (f *follower) recent() []int64 { return f.populations[len(f.populations)*3/4:] }

// tryProof tries the proof that the recent populations suggest, if any. It
// returns nil if the present generation does not show the fate.
func (f *follower) tryProof(generation int64) (*Result, error) {
	present := func() pattern.Pattern { return f.engine.Pattern().WithGeneration(big.NewInt(generation)) }
	recent := f.recent()
	if _, repeats := leastLag(recent, firstDifference); repeats {
		// An object's period can be longer than its population's, so the bound is
		// the whole time for which the population has repeated.
		ash, err := FindAsh(f.analyzer, present(), min(int64(len(recent))*sampleEvery, MaxFollowedPeriod))
		if !ash.Settled() {
			return nil, err
		}
		return &Result{Kind: Settles, Proved: true, Ash: ash}, nil
	}
	lag, steady := leastLag(recent, secondDifference)
	if !steady {
		return nil, nil
	}
	// A core that returns mirrored has twice the period of its population.
	e, err := findEmitter(f.analyzer, present(), min(2*int64(lag)*sampleEvery, MaxFollowedPeriod))
	if Inconclusive(err) {
		return nil, nil
	}
	if err != nil || e.collisions.Collides {
		return nil, err
	}
	r := e.result()
	if r.Code == "" {
		return nil, nil // a census could not count it
	}
	return r, nil
}

// codeFromPopulation names a pattern that has been given up. A yl code needs the
// population of every generation, so for linear growth the pattern is run a little further.
func (f *follower) codeFromPopulation(ctx context.Context) (string, error) {
	lag, steady := leastLag(f.recent(), secondDifference)
	if !steady || lag*sampleEvery > MaxFollowedPeriod {
		return powerCode(f.populations), nil
	}
	populations := make([]int64, codedLags*lag*sampleEvery)
	for i := range populations {
		if _, err := f.engine.Advance(ctx, 1); err != nil {
			return "", err
		}
		populations[i] = f.engine.Population()
	}
	if code := linearCode(populations); code != "" {
		return code, nil
	}
	return powerCode(f.populations), nil
}
