package engine

import (
	"time"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// Tiles have a steady pace, so the time that a run would take on them can be forecast.
// HashLife is some times slower than tiles until it has stored the results that a pattern
// needs, and may then be faster by any factor. Nothing tells beforehand when that will be.
// So the policy lets HashLife run for as long as its loss, the time by which the run is
// behind one on tiles, stays within an allowance. Its generations count meanwhile.
//
// These constants were set by hand, and the sections collection and choice of
// `go run ./bench` judge a change to any of them. They affect only the time that a run takes.
const (
	// A run that is forecast to end within briefRun has no allowance. A longer one may lose
	// one part in shortShare of the rest, up to firstAllowance and one part in longShare.
	briefRun              = 12 * time.Millisecond
	firstAllowance        = 30 * time.Millisecond
	shortShare, longShare = 3, 8
	// A forecast that reaches very far is not to be trusted, since chaos may end at any time.
	// So the loss is also at most firstAllowance and one part in pastShare of the time well spent.
	pastShare = 2
	// warmUpTime replaces firstAllowance for a large pattern that starts on HashLife or StreamLife.
	warmUpTime = 3 * time.Second
	// The allowance is one part in fadingShare while the population on tiles has fallen below
	// fadingPopulation of the last copy's. Such chaos is burning out, and tiles are about to speed up.
	fadingShare      = 64
	fadingPopulation = 0.9

	// A trial lasts at least shortestTrial, and as long as tiles need for trialGenerations.
	// In less, tiles do not repay their loading and HashLife meets no square twice.
	shortestTrial    = time.Millisecond
	trialGenerations = 256
	// The pace of tiles goes out of date while another engine runs. Unless that engine is
	// farAhead times as fast, one part in checkShare of the time goes to measuring it again.
	farAhead   = 8
	checkShare = 32

	// A tile makes visitGenerations at each visit. visitsPerLeaf follows from
	// the areas: a leaf is 32×32 cells and a tile 48×48.
	visitGenerations = 8
	visitsPerLeaf    = 0.5
	// An engine must be clearGain times as fast as another to be worth a change.
	clearGain = 1.25
	// Before tiles have run, HashLife is too slow when they are guessed to be tooSlowFactor times as fast.
	tooSlowFactor = 16
	// shortestSlice is a few thousand visits, which is enough to tell the pace of tiles.
	shortestSlice = 250 * time.Microsecond
)

// firstEngine returns StreamLife for long streams of ships, HashLife for a pattern that
// is large and repeats itself, and tiles for any other. It judges by leaves taken at even intervals.
func firstEngine(p pattern.Pattern) Kind {
	// Chaos repeats no leaf, so 3% of repeats is a clear sign of a construction.
	const samples, repeats = 512, 16
	if p.Plane(0).Leaves() < samples {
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

// policy decides which candidate gets a trial, when, for how long, and whether it has won.
// It reads no clock: the Runner tells it what each thing took. A pace is in generations a second.
type policy struct {
	pace         float64 // of the current engine's last step
	previousPace float64 // of the step before

	running  time.Duration // the time of the whole run, with its trials
	trials   time.Duration // the time charged to trials
	loss     time.Duration // how far the run is behind one on tiles; a gain only repays a loss
	lastLoss time.Duration // of the last step alone

	extrapolated   bool          // there has been an attempt to extrapolate
	extrapolatedAt time.Duration // running, at the last attempt; a coarse clock may leave it 0

	tilePace float64 // as last measured, or while warming, as guessed from the last copy
	warming  bool    // tiles have not run yet

	lastCandidate Kind
	handOver      time.Duration // what it takes to copy the cells and load them into an engine
	leaves        float64       // of the last copy
	population    float64       // of the last copy
	unsuited      map[Kind]bool // the engines that are of no use for the last copy
}

func newPolicy(cells pattern.Pattern, handOver time.Duration) policy {
	p := policy{warming: true}
	p.copied(cells, 0)
	p.handOver = handOver
	return p
}

func unsuitedTo(cells pattern.Pattern) map[Kind]bool {
	unsuited := map[Kind]bool{}
	for kind := range Kind(len(engines)) {
		unsuited[kind] = !kind.suits(cells)
	}
	return unsuited
}

// stepped records a step of the current engine.
func (p *policy) stepped(kind Kind, generations float64, took time.Duration) {
	p.running += took
	p.previousPace = p.pace
	p.pace = paceOf(generations, took)
	p.measured(kind, p.pace)
	if kind.memoizes() {
		p.lastLoss = took - timeFor(generations, p.tilePace)
		p.loss = max(p.loss+p.lastLoss, 0)
	}
}

// measured records the pace of an engine, whether it is the current one or a candidate.
func (p *policy) measured(kind Kind, pace float64) {
	if !kind.memoizes() && pace > 0 {
		p.tilePace = pace
		p.warming = false
	}
}

// copied records a copy of the current engine's cells.
func (p *policy) copied(cells pattern.Pattern, took time.Duration) {
	p.handOver = 2 * took // loading is taken to cost as much as copying
	p.leaves = cells.Leaves()
	p.population = cells.Mass()
	p.unsuited = unsuitedTo(cells)
	if p.warming {
		p.tilePace = p.awakePace()
	}
}

// tried records a trial. The generations are those that count, because the candidate has won.
func (p *policy) tried(candidate Kind, generations float64, took time.Duration) {
	loss := max(took-timeFor(generations, p.tilePace), 0)
	p.lastCandidate = candidate
	p.running += took
	p.trials += loss
	p.loss += loss
}

// changed records that a candidate with this pace has become the current engine.
func (p *policy) changed(pace float64) {
	p.pace, p.previousPace = pace, pace
	p.lastLoss = 0
}

// nextTrial returns the trial that is due with so many generations left, or the
// zero trial. The candidates take turns, in the order of the table.
func (p *policy) nextTrial(kind Kind, current engine, left float64) trial {
	if p.running == 0 {
		return trial{}
	}
	candidate := p.lastCandidate
	for range engineCount() {
		candidate = candidate.next()
		var length time.Duration
		switch {
		case candidate == kind || p.unsuited[candidate]:
		case !kind.memoizes():
			length = p.trialOfHashLife(current, left)
		case !candidate.memoizes():
			length = p.trialOfTiles(left)
		default:
			length = p.trialOfRival(left)
		}
		if length > 0 {
			return trial{candidate, length}
		}
	}
	return trial{}
}

// trialOfHashLife returns how long a memoizing engine may be tried while tiles run, or 0.
// To get further than before, a trial must be able to lose as much as all earlier ones.
func (p *policy) trialOfHashLife(tiles engine, left float64) time.Duration {
	shortest := max(p.shortestTrial(p.tilePace), p.loss)
	length := min(p.allowance(left)-p.loss, timeFor(left, p.pace)/2)
	if length >= shortest && geom.Float(tiles.Population()) < p.population*fadingPopulation {
		length = min(length, p.forecast(left)/fadingShare-p.loss)
	}
	if length < shortest {
		return 0
	}
	return length
}

// trialOfTiles returns how long tiles may be tried while a memoizing engine runs, or 0.
func (p *policy) trialOfTiles(left float64) time.Duration {
	behind := p.isFaster(p.tilePace)
	// The next jump is twice as long as the last, and may lose twice as much.
	spent := p.loss+2*p.lastLoss > p.allowance(left)
	switch {
	case behind && spent:
		return p.trialWithin(p.running/pastShare, left)
	case behind || p.warmingUp(left) || p.pace > farAhead*p.tilePace:
		return 0
	}
	return p.trialWithin(p.running/checkShare, left)
}

// trialOfRival returns how long one memoizing engine may be tried while another runs, or 0.
func (p *policy) trialOfRival(left float64) time.Duration {
	if p.warmingUp(left) {
		return 0
	}
	return p.trialWithin(min(p.running/pastShare, (p.running+timeFor(left, p.pace)-briefRun)/longShare), left)
}

// trialWithin returns the length of a trial that is as long as all earlier ones, or 0 if they
// would then take more than the total. A trial of over half the time that is left could not pay for itself.
func (p *policy) trialWithin(total time.Duration, left float64) time.Duration {
	length := max(p.shortestTrial(p.awakePace()), p.trials)
	if p.trials+length > total || length > timeFor(left, p.pace)/2 {
		return 0
	}
	return length
}

func (p *policy) shortestTrial(tilePace float64) time.Duration {
	return max(shortestTrial, 2*p.handOver, timeFor(trialGenerations, tilePace))
}

// allowance returns the loss that the run may have by now.
func (p *policy) allowance(left float64) time.Duration {
	first := firstAllowance
	if p.warming {
		first = warmUpTime
	}
	forecast := p.forecast(left)
	return min((forecast-briefRun)/shortShare, first+forecast/longShare, first+(p.running-p.loss)/pastShare)
}

// forecast returns the time of the whole run without its loss, if tiles made the rest.
func (p *policy) forecast(left float64) time.Duration {
	return p.running - p.loss + timeFor(left, p.tilePace)
}

func (p *policy) warmingUp(left float64) bool {
	return p.warming && p.running < min(timeFor(left, p.tilePace)/2, warmUpTime)
}

// awakePace estimates the pace of tiles on the last copy while none sleeps, as just after loading.
func (p *policy) awakePace() float64 {
	return paceOf(visitGenerations, engines[Tile].unitTime) / max(p.leaves*visitsPerLeaf, 1)
}

// recentPace is the better of two steps, since a jump that is given up makes no generation.
func (p *policy) recentPace() float64 { return max(p.pace, p.previousPace) }

// isFaster reports whether an engine with this pace is clearly faster than the current one.
func (p *policy) isFaster(pace float64) bool { return pace > clearGain*p.recentPace() }

// wins reports whether a candidate should become the current engine, now that it has made so
// many generations and reached this pace. Tiles give way even to a slower candidate, once
// it is cheaper to load its cells again later than to make its generations again.
func (p *policy) wins(kind Kind, generations, pace float64) bool {
	return p.isFaster(pace) || !kind.memoizes() && timeFor(generations, p.pace) > p.handOver
}

// tooSlow reports whether the current engine is so slow that a trial would make better use of its memory.
func (p *policy) tooSlow() bool {
	if p.warming { // the pace of tiles is only a guess
		return p.recentPace() < p.tilePace/tooSlowFactor
	}
	return p.isFaster(p.tilePace)
}

// slice returns how long a step should take. Steps start short, so that a trial
// can come early, and grow with the run until they would delay reports of progress.
func (p *policy) slice() time.Duration {
	return min(max(p.running/4, shortestSlice), reportEvery/2)
}

// mostGenerations keeps every pace finite. A count such as 10^1000 is infinite as a float64.
const mostGenerations = 1e200

func paceOf(generations float64, took time.Duration) float64 {
	return min(generations, mostGenerations) / max(took, time.Nanosecond).Seconds()
}

// timeFor returns how long so many generations take, but at most a million
// seconds, which keeps sums of such times within a Duration.
func timeFor(generations, pace float64) time.Duration {
	return time.Duration(min(generations/max(pace, 1e-9), 1e6) * float64(time.Second))
}
