package engine

import (
	"time"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// These constants were set by hand, and `go run ./bench choice` judges a change to
// any of them. They affect only the time that a run takes.
const (
	// Trials may take one part in trialShare of the time that the run is forecast to
	// take, which bounds what the choice costs when the first engine is the right one.
	trialShare = 8
	// fadingShare replaces trialShare while the population on tiles has fallen below
	// fadingPopulation of the last copy's. Such chaos is burning out, and tiles are about to speed up.
	fadingShare      = 64
	fadingPopulation = 0.9
	// A run that is forecast to end within briefRun gets no trial, since nobody would notice the gain.
	briefRun = 40 * time.Millisecond
	// With no end in sight, the current engine runs endlessRatio times as long as the trials.
	endlessRatio = 3
	// shortestTrial is enough for HashLife to get going on a small pattern, and on no other.
	shortestTrial = time.Millisecond
	// HashLife is slow until it has stored the results that a pattern needs. It is left
	// alone for warmUpTime, or for half of what tiles would need to finish the run.
	warmUpTime = 3 * time.Second
	// Loading tiles and measuring their pace takes as long as they need for trialGenerations.
	trialGenerations = 512
	// visitTime is about what the tile engine takes for one visit, which is
	// visitGenerations of one tile.
	visitTime        = 125 * time.Nanosecond
	visitGenerations = 8
	// visitsPerLeaf follows from the areas: a leaf is 32×32 cells and a tile 48×48.
	visitsPerLeaf = 0.5
	// A candidate must be clearGain times as fast, so that a busy machine does not cause a change of engine.
	clearGain = 1.25
	// HashLife is too slow when tiles are forecast to be tooSlowFactor times as fast.
	tooSlowFactor = 16
)

// firstEngine returns StreamLife for long streams of ships, HashLife for a pattern that
// is large and repeats itself, and tiles for any other. It judges by leaves taken at even intervals.
func firstEngine(p pattern.Pattern) Kind {
	// Chaos repeats no leaf, so 3% of repeats is a clear sign of a construction.
	const samples, repeats = 512, 16
	if p.Leaves() < samples {
		return Tile
	}
	if hasCloseStreams(p) {
		return Stream
	}
	root, _, _ := p.Tree()
	distinct := map[*pattern.Node]bool{}
	for i := range samples {
		leaf, _ := root.LeafAt((float64(i) + 0.5) / samples)
		distinct[leaf] = true
	}
	if len(distinct) <= samples-repeats {
		return Hash
	}
	return Tile
}

// policy decides which candidate gets a trial, when, and for how long. It reads
// no clock: the Runner tells it what each thing took. Each current engine starts
// with a new policy. A pace is in generations a second.
type policy struct {
	pace          float64       // of the current engine's last step
	previousPace  float64       // of the step before
	running       time.Duration // the time of all the current engine's steps
	trials        time.Duration // the time charged to trials meanwhile
	lastCandidate Kind
	handOver      time.Duration // what it takes to copy the cells and load them into an engine
	leaves        float64       // of the last copy
	population    float64       // of the last copy
	unsuited      map[Kind]bool // the engines that are of no use for the last copy
}

func newPolicy(cells pattern.Pattern, handOver time.Duration) policy {
	return policy{handOver: handOver, leaves: cells.Leaves(), population: cells.Mass(), unsuited: unsuitedTo(cells)}
}

func unsuitedTo(cells pattern.Pattern) map[Kind]bool {
	unsuited := map[Kind]bool{}
	for kind := range Kind(len(engines)) {
		unsuited[kind] = !kind.suits(cells)
	}
	return unsuited
}

// stepped records a step of the current engine.
func (p *policy) stepped(generations float64, took time.Duration) {
	p.running += took
	p.previousPace = p.pace
	p.pace = paceOf(generations, took)
}

// copied records a copy of the cells.
func (p *policy) copied(cells pattern.Pattern, took time.Duration) {
	p.handOver = 2 * took // loading is taken to cost as much as copying
	p.leaves = cells.Leaves()
	p.population = cells.Mass()
	p.unsuited = unsuitedTo(cells)
}

// tried records a trial.
func (p *policy) tried(candidate Kind, took time.Duration) {
	p.lastCandidate = candidate
	p.trials += took
}

// nextTrial returns the trial that is due with so many generations left, or the
// zero trial. The candidates take turns, in the order of the table.
func (p *policy) nextTrial(kind Kind, current engine, left float64) trial {
	if kind.memoizes() && p.running < min(timeFor(left, p.tilePace())/2, warmUpTime) {
		return trial{}
	}
	candidate := p.lastCandidate
	for range engineCount() {
		candidate = candidate.next()
		if candidate == kind || p.unsuited[candidate] || !candidate.memoizes() && p.outrunsTiles() {
			continue
		}
		length := p.trialLength(candidate)
		if length > p.allowance(trialShare, left) {
			continue
		}
		if !kind.memoizes() && length > p.allowance(fadingShare, left) && p.fading(current) {
			continue
		}
		return trial{candidate, length}
	}
	return trial{}
}

// trialLength returns the shortest trial that is worth making. Each trial starts
// from nothing, so to get further it must be as long as all earlier ones together.
func (p *policy) trialLength(candidate Kind) time.Duration {
	length := max(shortestTrial, p.trials, 2*p.handOver)
	if !candidate.memoizes() {
		length = max(length, timeFor(trialGenerations, p.tilePace()))
	}
	return length
}

// allowance returns the time that a trial may take now, if all trials may take
// one part in share of the run. No trial may take over half of the time that is
// left, since it could not then pay for itself.
func (p *policy) allowance(share time.Duration, left float64) time.Duration {
	rest := timeFor(left, p.pace)
	allTrials := min(p.running, briefRun+p.running/endlessRatio, (p.running+rest-briefRun)/share)
	return min(allTrials-p.trials, rest/2)
}

func (p *policy) fading(current engine) bool {
	return geom.Float(current.Population()) < p.population*fadingPopulation
}

// tilePace estimates the tile engine's pace from the size of the last copy. The
// estimate is too low where most tiles would sleep or most cells are escaped gliders.
func (p *policy) tilePace() float64 {
	return paceOf(visitGenerations, visitTime) / max(p.leaves*visitsPerLeaf, 1)
}

func (p *policy) outrunsTiles() bool { return p.pace > p.tilePace() }

// recentPace is the better of two steps, since one slow step may be another process's doing.
func (p *policy) recentPace() float64 { return max(p.pace, p.previousPace) }

// isFaster reports whether a candidate with this pace is clearly faster than the current engine.
func (p *policy) isFaster(pace float64) bool { return pace > clearGain*p.recentPace() }

// tooSlow reports whether the current engine is so slow that a trial would make better use of its memory.
func (p *policy) tooSlow() bool { return p.recentPace() < p.tilePace()/tooSlowFactor }

// slice returns how long a step should take. Steps start short, so that a trial
// can come early, and grow with the run until they would delay reports of progress.
func (p *policy) slice() time.Duration {
	return min(max(p.running/4, shortestTrial), reportEvery/2)
}

func paceOf(generations float64, took time.Duration) float64 {
	return generations / max(took, time.Nanosecond).Seconds()
}

// timeFor returns how long so many generations take, but at most a million
// seconds, which keeps sums of such times within a Duration.
func timeFor(generations, pace float64) time.Duration {
	return time.Duration(min(generations/max(pace, 1e-9), 1e6) * float64(time.Second))
}
