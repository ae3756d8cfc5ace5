package engine

import (
	"time"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// The "automatic choice" table of the benchmark set these.
const (
	// Trials may take one part in trialShare of the time that the run is forecast
	// to take beyond brief; one in fadingShare while chaos is burning out. Of a
	// run with no end in sight they take a quarter.
	trialShare  = 8
	fadingShare = 64
	brief       = 40 * time.Millisecond
	// shortestTrial is too short for HashLife to learn more than a small pattern.
	shortestTrial = time.Millisecond
	// HashLife is slow until it has learned a pattern. It is left alone for
	// learningTime, or half of what tiles would need to finish.
	learningTime = 3 * time.Second
	// Loading tiles and timing them takes as long as they do for trialGenerations.
	trialGenerations = 512
	// visitTime is about what the tile engine takes for eight generations of one tile.
	visitTime = 125 * time.Nanosecond
)

// policy decides when the engine that is not leading gets a trial, and for how long.
type policy struct {
	pace     float64       // the leader's generations a second, lately
	before   float64       // and a step earlier
	leading  time.Duration // its time so far
	trials   time.Duration // the time granted to trials meanwhile
	handOver time.Duration // what copying and loading the cells last took
	leaves   float64       // of the last copy
	mass     float64       // its population
}

// firstLeader is HashLife for a pattern that is large and repeats itself, as
// leaves taken at even intervals show.
func firstLeader(p pattern.Pattern) Kind {
	const samples, repeats = 512, 16
	if p.Leaves() < samples {
		return Tile
	}
	root, _, _ := p.Tree()
	distinct := map[*pattern.Node]bool{}
	for i := range samples {
		distinct[root.LeafAt((float64(i)+0.5)/samples)] = true
	}
	if len(distinct) <= samples-repeats {
		return Hash
	}
	return Tile
}

// trial returns the time for a trial, or 0 if it is not yet the moment for one.
func (p *policy) trial(kind Kind, leader engine, left float64) time.Duration {
	// Each trial starts from nothing, so it must be much longer than the last.
	least := max(shortestTrial, p.trials, 2*p.handOver)
	if kind == Hash {
		if p.outrunsTiles() || p.leading < min(timeFor(left, p.tilePace())/2, learningTime) {
			return 0
		}
		least = max(least, timeFor(trialGenerations, p.tilePace()))
	}
	rest := timeFor(left, p.pace)
	allowed := func(share time.Duration) time.Duration {
		return min(min(p.leading, brief+p.leading/3, (p.leading+rest-brief)/share)-p.trials, rest/2)
	}
	if allowed(trialShare) < least {
		return 0
	}
	if kind == Tile && allowed(fadingShare) < least && geom.Float(leader.population()) < p.mass*0.9 {
		return 0
	}
	return least
}

// tilePace guesses the tile engine's pace, at a visit for every two leaves of
// the last copy. It is too low where most of the cells sleep or have escaped.
func (p *policy) tilePace() float64 {
	const visitsEach = 0.5
	return paceOf(8, visitTime) / max(p.leaves*visitsEach, 1)
}

func (p *policy) outrunsTiles() bool { return p.pace > p.tilePace() }

// slice is how long a step of the tile engine should be.
func (p *policy) slice() time.Duration {
	return min(max(p.leading/4, shortestTrial), reportEvery/2)
}

func (p *policy) newLeader(cells pattern.Pattern, handOver time.Duration) {
	*p = policy{handOver: handOver, leaves: cells.Leaves(), mass: cells.Mass()}
}

func (p *policy) led(generations float64, took time.Duration) {
	p.leading += took
	p.pace, p.before = paceOf(generations, took), p.pace
}

// beaten reports whether a rival's pace is clearly higher. One slow step of the
// leader's may be another process's doing.
func (p *policy) beaten(pace float64) bool { return pace > 1.25*max(p.pace, p.before) }

// floundering reports whether HashLife is so slow that its memory is better lent to a trial.
func (p *policy) floundering() bool { return max(p.pace, p.before) < p.tilePace()/16 }

func (p *policy) copied(cells pattern.Pattern, took time.Duration) {
	p.handOver, p.leaves, p.mass = 2*took, cells.Leaves(), cells.Mass()
}

func (p *policy) tried(took time.Duration) { p.trials += took }

func paceOf(generations float64, took time.Duration) float64 {
	return generations / max(took, time.Nanosecond).Seconds()
}

func timeFor(generations, pace float64) time.Duration {
	return time.Duration(min(generations/max(pace, 1e-9), 1e6) * float64(time.Second))
}
