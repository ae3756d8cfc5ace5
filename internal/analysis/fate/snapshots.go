package fate

import (
	"math/bits"

	"github.com/boundless-life/life/internal/pattern"
)

const (
	// firstAge is the age of the first snapshot, and the least time between two. It is
	// the first power of two that leaves room to count the cells a commonPeriod earlier.
	firstAge = 128
	// probesPerDoubling is how many snapshots a doubling of the age gets when one is not enough.
	probesPerDoubling = 4
	// probeEvery is the spacing of the late doublings that get several snapshots.
	// They are few because HashLife is slower at other jumps than powers of two.
	probeEvery = 10
)

// snapshot is one generation that the settle search has stopped at.
type snapshot struct {
	generation int64
	// age is the time since the start, or since a collision that came after a long wait.
	age        int64
	population float64
	// cells is nil if they would take too much memory.
	cells *pattern.Pattern
}

// snapshots are in order. The first is generation 0.
type snapshots []snapshot

func (s snapshots) last() snapshot { return s[len(s)-1] }

// growthRatio returns the last population, as a multiple of the greatest up to half its age.
func (s snapshots) growthRatio() float64 {
	last := s.last()
	var most float64
	for _, shot := range s {
		if shot.generation <= last.generation-last.age/2 {
			most = max(most, shot.population)
		}
	}
	return last.population / most
}

// nextAge returns the age of the snapshot that follows one at the given age, and
// whether the pattern may well have settled by then. A young pattern that is not growing
// gets several snapshots in each doubling, so that its settling is noticed soon.
func (s snapshots) nextAge(age int64) (next int64, maySettle bool) {
	if age < firstAge {
		return firstAge, true
	}
	doublingStart := floorPowerOfTwo(age)
	switch {
	case age < methuselahAge && s.growthRatio() < growingRatio:
		return age + max(doublingStart/probesPerDoubling, firstAge), true
	case isProbed(age):
		return age + doublingStart/probesPerDoubling, false
	default:
		return 2 * doublingStart, false
	}
}

// isProbed reports whether an age is in one of the late doublings that get several
// snapshots, to show a population that falls between the powers of two. They are
// counted from the doubling that ends at trustedAge, so that one is always among them.
func isProbed(age int64) bool {
	return age >= methuselahAge && (bits.Len64(uint64(age))-trustedAgeBits)%probeEvery == 0
}

// samples returns the populations since ages last began to be counted, for a [growthRecord].
func (s snapshots) samples() (samples, probes []sample) {
	for _, shot := range s[1:] {
		if shot.age == firstAge {
			samples, probes = nil, nil
		}
		seen := sample{float64(shot.age), shot.population}
		if isPowerOfTwo(shot.age) {
			samples = append(samples, seen)
		}
		if isProbed(shot.age) {
			probes = append(probes, seen)
		}
	}
	return samples, probes
}
