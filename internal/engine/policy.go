package engine

import (
	"time"

	"github.com/boundless-life/life/internal/pattern"
)

// The "automatic choice" table of the benchmark set these.
const (
	// Trials may take one part in trialShare of the time that the run is forecast
	// to take beyond brief; one in fadingShare while chaos is burning out.
	trialShare  = 8
	fadingShare = 64
	brief       = 40 * time.Millisecond
	// shortestTrial is too short for HashLife to learn more than a small pattern.
	shortestTrial = time.Millisecond
	// visitTime is about what the tile engine takes for eight generations of a leaf's worth of cells.
	visitTime = 100 * time.Nanosecond
)

// policy decides when the engine that is not leading gets a trial, and for how long.
type policy struct {
	pace     float64       // the leader's generations a second, lately
	leading  time.Duration // its time so far
	trials   time.Duration // the time granted to trials meanwhile
	handOver time.Duration // what copying and loading the cells last took
	leaves   float64       // of the last copy
	mass     float64       // its population
}

// firstLeader is HashLife for a pattern that is large and repeats itself.
func firstLeader(p pattern.Pattern) Kind {
	const large, sample = 256, 512
	if p.Leaves() < large {
		return Tile
	}
	distinct, repeats := 0, 0.0
	distinctNodes(p, func(n *pattern.Node, first bool) bool {
		if first {
			distinct++
		} else {
			repeats += n.Leaves
		}
		return distinct < sample
	})
	if repeats > sample/16 {
		return Hash
	}
	return Tile
}

// trial returns the time for a trial, or 0 if it is not yet the moment for one.
func (p *policy) trial(kind Kind, leader engine, left float64) time.Duration {
	if kind == Hash && p.outrunsTiles() {
		return 0
	}
	rest := time.Duration(min(left/max(p.pace, 1e-9), 1e6) * float64(time.Second))
	allowed := func(share time.Duration) time.Duration {
		return min(min(p.leading, (p.leading+rest-brief)/share)-p.trials, rest/2)
	}
	// Each trial starts from nothing, so it must be much longer than the last.
	least := max(shortestTrial, p.trials, 4*p.handOver)
	if allowed(trialShare) < least {
		return 0
	}
	if kind == Tile && allowed(fadingShare) < least && toFloat(leader.population()) < p.mass*0.9 {
		return 0
	}
	return least
}

// outrunsTiles reports whether the pace is out of the tile engine's reach, even with most tiles asleep.
func (p *policy) outrunsTiles() bool {
	const awake = 1.0 / 4
	return p.pace > paceOf(8, visitTime)/max(p.leaves*awake, 1)
}

// slice is how long a step of the tile engine should be.
func (p *policy) slice() time.Duration {
	return min(max(p.leading/4, shortestTrial), reportEvery/2)
}

func (p *policy) newLeader(cells pattern.Pattern, handOver time.Duration) {
	*p = policy{handOver: handOver, leaves: cells.Leaves(), mass: cells.Mass()}
}

func (p *policy) led(generations float64, took time.Duration) {
	p.leading += took
	p.pace = paceOf(generations, took)
}

func (p *policy) copied(cells pattern.Pattern, took time.Duration) {
	p.handOver, p.leaves, p.mass = 2*took, cells.Leaves(), cells.Mass()
}

func (p *policy) tried(took time.Duration) { p.trials += took }

func paceOf(generations float64, took time.Duration) float64 {
	return generations / max(took, time.Nanosecond).Seconds()
}
