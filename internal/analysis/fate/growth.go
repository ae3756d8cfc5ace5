package fate

// Growth is classified by its exponent: the population grows as t^1 if it is
// linear and as t^2 if it is quadratic. The samples are at ages that double, so an
// exponent is the base-2 logarithm of the ratio between two neighbors.
//
// The hardest case is t·log t, whose exponent at age t is 1 + 1/ln t, which is
// 1 + 1.44/log2 t. That excess is 0.09 at age 2^16 and 0.027 at 2^53, the last
// generation, and several thresholds below are set against it. A threshold with no
// derivation is a margin that was chosen by judgment, not measured. TestClassifyGrowth
// has the curves that the thresholds must tell apart.

import (
	"cmp"
	"math"
	"slices"
)

// Growth is how a population rises with time. The zero value means that no trend is clear.
type Growth int

// The kinds of growth. Linear and Quadratic equal their exponents.
const (
	Linear Growth = iota + 1
	Quadratic
	OtherGrowth
)

// While its age doubles, a bounded population is multiplied by about 1, a linear
// one by 2 and a quadratic one by 4. These ratios give a quick guess at which it
// is, which decides only where effort is spent.
const (
	// flatRatio leaves a tenth for the swings of oscillators.
	flatRatio = 1.1
	// growingRatio is halfway between bounded and linear.
	growingRatio = 1.5
	// superlinearRatio is as far above linear as growingRatio is below.
	superlinearRatio = 2.5
)

const (
	// Small patterns that settle in the end stay below methuselahAge and
	// methuselahCells. The longest-lived soups that are known in B3/S23 last some
	// 50,000 generations and stay under 7,000 cells, and these are rounded up from that.
	methuselahAge   = 1 << 16
	methuselahCells = 10_000

	// trustedAge is the age at which a trend is reported even though there is time
	// to look further. HashLife soon takes a regular pattern that far, and it gives
	// over 30 doublings to judge by.
	trustedAgeBits = 40
	trustedAge     = 1 << trustedAgeBits

	// minSamples is what three exponents need: each compares two gains, and each gain two samples.
	minSamples = 5
	// crossingTime is the generations per cell that are allowed for a ship to cross
	// the pattern. That is several times what a Cordership takes, at c/12.
	crossingTime = 64
	// exactExponent is how far two exponents may differ and count as the same. It is
	// well below the least excess of t·log t.
	exactExponent = 0.01
)

// sample is a population, and the age at which it was seen.
type sample struct{ age, population float64 }

// doubling is the population at some age, and the greatest from then until twice that age.
type doubling struct{ first, peak float64 }

// growthRecord is what a search has seen of a pattern's population.
type growthRecord struct {
	// samples are at the ages that are powers of two.
	samples []sample
	// probes come in fours, evenly spaced within each of a few late doublings.
	probes []sample
	// doublings are those in which every generation was counted.
	doublings []doubling
	// exactlyLinear says that the last generations counted gained exactly the same in equal times.
	exactlyLinear bool
	// size is the longer side of the pattern at its start.
	size float64
}

// classify returns how the population grows, or 0 unless that is clear.
func (g growthRecord) classify() Growth {
	if len(g.samples) < minSamples {
		return 0
	}
	last := g.samples[len(g.samples)-1]
	mayStillCollide := last.age < crossingTime*g.size
	mayBeMethuselah := last.age < methuselahAge && last.population < methuselahCells
	if mayStillCollide || mayBeMethuselah {
		return 0
	}
	growth := recentGrowth(g.samples)
	if growth == Linear && !g.confirmsLinear() {
		return 0
	}
	growth = cmp.Or(growth, longTermGrowth(g.samples))
	if (growth == Linear || growth == Quadratic) && isSawtooth(g.probes, growth) {
		return OtherGrowth
	}
	if growth == 0 && last.age >= methuselahAge && isReplicating(g.doublings) {
		return OtherGrowth
	}
	return growth
}

// confirmsLinear asks for more evidence, because many patterns that are not
// linear look so for a few doublings. A young pattern must be exactly linear. An old
// one must gain as fast as it did a third of its samples ago, which rules out
// a pattern that is linear only between ever rarer spurts.
func (g growthRecord) confirmsLinear() bool {
	const tolerance = 0.05 // the gains of t·log t rise by over 30% in that time
	n := len(g.samples)
	if g.samples[n-1].age < trustedAge {
		return g.exactlyLinear
	}
	rate := func(i int) float64 { return (g.samples[i].population - g.samples[i-1].population) / g.samples[i].age }
	return math.Abs(rate(n-1)/rate(n*2/3)-1) < tolerance
}

// lastExponents returns the exponent of each of the last three doublings. It
// compares gains instead of populations, which cancels any cells that do not grow.
// A loss gives NaN, for which every comparison is false.
func lastExponents(samples []sample) []float64 {
	last := samples[len(samples)-minSamples:]
	logGain := func(i int) float64 { return math.Log2(last[i+1].population - last[i].population) }
	return []float64{logGain(1) - logGain(0), logGain(2) - logGain(1), logGain(3) - logGain(2)}
}

// recentGrowth recognizes linear and quadratic growth from the last three doublings.
func recentGrowth(samples []sample) Growth {
	exponents := lastExponents(samples)
	// Noise falls on both sides of 1. An excess in every doubling is real, unless
	// the exponents are nearer to 2.
	if slices.Min(exponents) > 1+exactExponent/2 && slices.Max(exponents) < 1.5 {
		return 0
	}
	// The tolerance is five eighths of the excess that a factor of log t would give.
	tolerance := 0.9 / math.Log2(samples[len(samples)-1].age)
	// Ships that change size in step push alternate exponents up and down. So the
	// mean of the last two must be within the tolerance, and each alone within three times that.
	for _, growth := range []Growth{Linear, Quadratic} {
		distance := func(exponent float64) float64 { return math.Abs(exponent - float64(growth)) }
		worst := max(distance(exponents[0]), distance(exponents[1]), distance(exponents[2]))
		if distance((exponents[1]+exponents[2])/2) < tolerance && worst < 3*tolerance {
			return growth
		}
	}
	return 0
}

// stretch summarizes the populations of some successive samples.
type stretch struct{ least, most, meanLog float64 }

func stretchOf(samples []sample) stretch {
	s := stretch{least: math.Inf(1)}
	for _, sample := range samples {
		s.least = min(s.least, sample.population)
		s.most = max(s.most, sample.population)
		s.meanLog += math.Log2(sample.population) / float64(len(samples))
	}
	return s
}

// longTermGrowth compares the last three quarters of the samples with each other.
// Averaging over so many doublings sees through noise that defeats [recentGrowth].
func longTermGrowth(samples []sample) Growth {
	const minStretch = 4 // fewer samples average out little
	n := len(samples) / 4
	if n < minStretch {
		return 0
	}
	tail := samples[len(samples)-3*n:]
	a, b, c := stretchOf(tail[:n]), stretchOf(tail[n:2*n]), stretchOf(tail[2*n:])
	keepsRising := a.least < b.least && b.least < c.least && a.most < b.most && b.most < c.most
	if !keepsRising || c.meanLog <= math.Log2(a.most) {
		return 0
	}
	early := (b.meanLog - a.meanLog) / float64(n)
	late := (c.meanLog - b.meanLog) / float64(n)
	// An exponent that falls may belong to growth that is ending. One that rises may
	// belong to linear growth that is still hidden by many idle cells. Each margin has
	// a relative form for exponents near 0 and an absolute form for larger ones.
	// Falling is allowed more, since the exponent of log t falls forever.
	falls := late < max(early/3, early-0.15)
	rises := late > early+min(early/4, 0.1)
	if falls || rises {
		return 0
	}
	// A factor of log t adds less than this to an exponent, from about age 800 on.
	const logFactor = 0.15
	whole := math.Round(late)
	exponents := lastExponents(samples)
	switch {
	case whole == 0 || math.Abs(late-whole) > logFactor:
		return OtherGrowth
	case samples[len(samples)-1].age < trustedAge:
		return 0 // it is too soon to tell t·log t from t
	case slices.Max(exponents)-slices.Min(exponents) < exactExponent:
		return OtherGrowth // recentGrowth refused it, and noise was not the reason
	case max(math.Abs(early-whole), math.Abs(late-whole)) < exactExponent && whole <= float64(Quadratic):
		return Growth(whole)
	default:
		return 0
	}
}

// isSawtooth reports whether the last four probes stray from a steady growth by
// more than cells that do not grow could explain. A sawtooth can look steady at the powers of two alone.
func isSawtooth(probes []sample, growth Growth) bool {
	complete := len(probes) / probesPerDoubling * probesPerDoubling
	if complete == 0 {
		return false
	}
	exponent := float64(growth)
	var coefficients []float64
	for _, s := range probes[complete-probesPerDoubling : complete] {
		coefficients = append(coefficients, s.population/math.Pow(s.age, exponent))
	}
	// Even a constant population changes the coefficient by less than this factor within a doubling.
	return slices.Max(coefficients) > slices.Min(coefficients)*math.Pow(2, exponent)
}

// isReplicating reports whether the population peaks ever higher and falls back
// each time, as a replicator's does. Its samples at powers of two may all be lows.
func isReplicating(doublings []doubling) bool {
	const (
		// A replicator's peak at least doubles with its age, and this is about the square root of that.
		peakRatio = 1.4
		// A peak must be this many times the low before it, which steady growth
		// cannot give: quadratic growth, the fastest, gives 4.
		peakToLow = 8
	)
	if len(doublings) < 3 {
		return false
	}
	last := doublings[len(doublings)-3:]
	peaksRise := last[1].peak > peakRatio*last[0].peak && last[2].peak > peakRatio*last[1].peak
	return peaksRise && !slices.ContainsFunc(last, func(d doubling) bool { return d.peak < peakToLow*d.first })
}
