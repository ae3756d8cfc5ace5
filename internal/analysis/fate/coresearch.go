package fate

import (
	"math/big"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// outputSamples is a multiple of the periods of the usual ships and debris, in samples:
	// 3,360 generations are a multiple of 2 to 8, of 30, and of a Cordership's 96.
	outputSamples = 3360 / sampleEvery
	// firstCoreCheck is the first count of samples whose later half has room for outputSamples and more.
	firstCoreCheck = 3 * outputSamples
	// maxCoreWork is the visits to tiles after which the search gives up. It is a round
	// number, for a few seconds, and is no time so that every machine gives up alike.
	maxCoreWork = 1 << 24
	// maxCoreFailures is the searches for a core, in steady growth, after which it gives up.
	maxCoreFailures = 4
)

// coreSearch finds the emitters that are too large or too slow for the emitter search. It
// runs from the start at the tile engine's full stride, and samples the population.
//
// An emitter's population is that of its core plus that of its output. It gains the same in
// equal times only over the joint period of all of them, which can be very long. But what
// it gains in a period of the output repeats with the period of the core alone.
type coreSearch struct {
	*Search
	cycles      *cycleSearch
	engine      *tile.Engine
	populations []int64 // one for every sampleEvery generations so far
	nextCheck   int     // the count of populations at which to look for a period
	work        int64
	failures    int
	done        bool
}

func (c *coreSearch) close() {
	if c.engine != nil {
		c.engine.Close()
		c.engine = nil
	}
}

func (c *coreSearch) timeShare() float64 {
	last := c.snapshots.last()
	if c.snapshots.growthRatio() > superlinearRatio || last.generation < methuselahAge && last.population < methuselahCells {
		return coreShareUnlikely
	}
	return coreShare
}

func (c *coreSearch) step() (*Result, error) {
	r, err := c.sample()
	if err != nil {
		c.done = true
		c.close()
	}
	return r, err
}

func (c *coreSearch) generation() int64 { return int64(len(c.populations)) * sampleEvery }

func (c *coreSearch) sample() (_ *Result, err error) {
	if c.unproved != nil || c.failures == maxCoreFailures || c.work > maxCoreWork || len(c.populations) > maxWindow {
		return nil, errExhausted
	}
	if c.engine == nil {
		if !c.Separable(c.start) {
			return nil, errExhausted
		}
		c.engine, err = loadTiles(c.ctx, c.start, c.options.Engine.Budget.Part(budget.CoreSearch))
		if err != nil {
			return nil, err
		}
	}
	for until := c.work + workPerStep; c.work < until; c.work += int64(c.engine.Tiles()) + 1 {
		if c.generation()+sampleEvery > c.options.Limits.Generations {
			return nil, errExhausted
		}
		if _, err := c.engine.Advance(c.ctx, sampleEvery); err != nil {
			return nil, err
		}
		c.populations = append(c.populations, c.engine.Population())
		if len(c.populations) >= max(c.nextCheck, firstCoreCheck) {
			c.nextCheck = len(c.populations) * 5 / 4
			return c.check()
		}
	}
	return nil, nil
}

// check tries the period that the later populations suggest, if any.
func (c *coreSearch) check() (*Result, error) {
	recent := c.populations[len(c.populations)/3:]
	gains := make([]int64, len(recent)-outputSamples)
	for i := range gains {
		gains[i] = recent[i+outputSamples] - recent[i]
	}
	lag, repeats := leastLag(gains, firstDifference)
	if !repeats {
		return nil, nil
	}
	p := c.engine.Pattern().WithGeneration(big.NewInt(c.generation()))
	if !c.Separable(p) {
		return nil, pattern.ErrTooLarge
	}
	// A period that divides the output's leaves no trace in the gains.
	period := int64(lag) * sampleEvery
	if outputSamples%lag == 0 {
		period = outputSamples * sampleEvery
	}
	var total int64
	for _, gain := range gains[:lag] {
		total += gain
	}
	if total <= 0 {
		return c.cycles.tryCycle(p, period)
	}
	// A core that returns mirrored has twice the period of its population. Sampling
	// often doubles the period anyway, so only every other attempt allows for that.
	return c.tryCore(p, period<<(c.failures%2))
}

// tryCore gives the result if p has a core, whose period divides the one given, that nothing will ever disturb.
func (c *coreSearch) tryCore(p pattern.Pattern, period int64) (*Result, error) {
	found, err := c.analyzer.EmitterOfPeriod(object.ShapeOf(p), period, func(p pattern.Pattern, n int64) (pattern.Pattern, error) {
		return AdvanceSmall(c.ctx, p, n, c.options.Engine.Budget.Part(budget.Jump))
	})
	c.failures++ // unless it ends the search
	if Inconclusive(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	e := &Emitter{Emitter: found, Generation: generationOf(p)}
	if !e.Complete() {
		c.unlisted = e
		return nil, errExhausted
	}
	e.collisions, err = c.analyzer.CheckCollisions(found)
	if err != nil || !e.collisions.Proved {
		return nil, err
	}
	return c.emits(e)
}
