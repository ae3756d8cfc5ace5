package identify

import (
	"cmp"
	"math"
	"slices"
)

// sample is a population, and the age at which it was seen.
type sample struct{ age, population float64 }

// octave is the population at an age, and the greatest until twice that age.
type octave struct{ first, peak float64 }

// trend returns how the population grows, or "" unless that is plain.
func (s *study) trend() Growth {
	var samples, probes []sample
	for _, shot := range s.snapshots[1:] {
		if shot.age == firstAge {
			samples, probes = nil, nil
		}
		if isProbed(shot.age) {
			probes = append(probes, sample{float64(shot.age), shot.population})
		}
		if shot.onOctave() {
			samples = append(samples, sample{float64(shot.age), shot.population})
		}
	}
	// Until slow ships have had time to cross the pattern, anything may yet happen.
	// And while it is young and small, it may be only a methuselah.
	box := s.start.Bounds()
	width, _ := box.Width.Float64()
	height, _ := box.Height.Float64()
	if len(samples) < 5 {
		return ""
	}
	last := samples[len(samples)-1]
	if last.age < 64*max(width, height) || last.age < denseAge && last.population < mostByChance {
		return ""
	}
	growth := steadyGrowth(samples)
	// Much that is not linear looks so for a few doublings.
	if growth == Linear && (last.age < horizon && !s.regular || last.age >= horizon && !keepsPace(samples)) {
		return ""
	}
	growth = cmp.Or(growth, longGrowth(samples))
	if growth != "" && isJagged(probes, growth) || growth == "" && last.age >= denseAge && surges(s.octaves) {
		return OtherGrowth
	}
	return growth
}

// isJagged reports whether the latest samples within one doubling stray from a
// steady growth, by more than cells that do not grow could explain.
func isJagged(probes []sample, growth Growth) bool {
	if len(probes) < 4 {
		return false
	}
	power := map[Growth]float64{Linear: 1, Quadratic: 2}[growth]
	var rates []float64
	for _, s := range probes[len(probes)/4*4-4:][:4] {
		rates = append(rates, s.population/math.Pow(s.age, power))
	}
	return slices.Max(rates) > slices.Min(rates)*math.Pow(2, power)
}

// lastPowers returns the power of the age that the population has risen by, in
// each of the last three doublings. It goes by gains, which leave out whatever
// does not grow. A loss gives NaN, which passes no comparison.
func lastPowers(samples []sample) (powers [3]float64) {
	last := samples[len(samples)-5:]
	gain := func(i int) float64 { return math.Log2(last[i+1].population - last[i].population) }
	for i := range powers {
		powers[i] = gain(i+1) - gain(i)
	}
	return powers
}

// steadyGrowth takes five samples or more, each twice as old as the last.
func steadyGrowth(samples []sample) Growth {
	powers := lastPowers(samples)
	// A factor of log t would put the power off by more than this.
	tolerance := 0.9 / math.Log2(samples[len(samples)-1].age)
	if slices.Min(powers[:]) > 1.005 && slices.Max(powers[:]) < 1.5 {
		return "" // a slight excess that is always there
	}
	for i, growth := range []Growth{Linear, Quadratic} {
		off := func(power float64) float64 { return math.Abs(power - float64(i+1)) }
		if off((powers[1]+powers[2])/2) < tolerance && max(off(powers[0]), off(powers[1]), off(powers[2])) < 3*tolerance {
			return growth
		}
	}
	return ""
}

// keepsPace reports whether the population gains as fast as it did many
// doublings ago. Some patterns are linear but forever rarer spurts.
func keepsPace(samples []sample) bool {
	pace := func(i int) float64 { return (samples[i].population - samples[i-1].population) / samples[i].age }
	return math.Abs(pace(len(samples)-1)/pace(len(samples)*2/3)-1) < 0.05
}

// longGrowth judges by three long stretches, in which the population must keep
// rising in one manner. That sees through noise, as from objects that blink in step.
func longGrowth(samples []sample) Growth {
	n := len(samples) / 4
	if n < 4 {
		return ""
	}
	var least, most, level [3]float64 // level is the mean logarithm
	for i, stretch := range slices.Collect(slices.Chunk(samples[len(samples)-3*n:], n)) {
		least[i] = math.Inf(1)
		for _, s := range stretch {
			least[i], most[i] = min(least[i], s.population), max(most[i], s.population)
			level[i] += math.Log2(s.population) / float64(n)
		}
	}
	early, late := (level[1]-level[0])/float64(n), (level[2]-level[1])/float64(n)
	rises := func(v [3]float64) bool { return v[0] < v[1] && v[1] < v[2] }
	if !rises(least) || !rises(most) || level[2] <= math.Log2(most[0]) {
		return ""
	}
	// Growth that fades may be ending, and growth that quickens may be linear, on top of many idle cells.
	if late < max(early/3, early-0.15) || late > early+min(early/4, 0.1) {
		return ""
	}
	whole, powers := math.Round(late), lastPowers(samples)
	smooth := slices.Max(powers[:])-slices.Min(powers[:]) < 0.01
	switch {
	case whole == 0 || math.Abs(late-whole) > 0.15:
		return OtherGrowth
	case samples[len(samples)-1].age < horizon:
		return "" // too soon to tell t·log t from t
	case smooth:
		return OtherGrowth
	case max(math.Abs(early-whole), math.Abs(late-whole)) < 0.01:
		return map[float64]Growth{1: Linear, 2: Quadratic}[whole]
	default:
		return ""
	}
}

// surges reports whether the population swells ever higher and falls back, as a
// replicator's does. The scout, which looks at powers of two, may see only the lows.
func surges(octaves []octave) bool {
	if len(octaves) < 3 {
		return false
	}
	last := octaves[len(octaves)-3:]
	return last[1].peak > 1.4*last[0].peak && last[2].peak > 1.4*last[1].peak &&
		!slices.ContainsFunc(last, func(o octave) bool { return o.peak < 8*o.first })
}
