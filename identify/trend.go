package identify

import (
	"math"
	"slices"
)

// sample is a population, and the age at which it was seen.
type sample struct{ age, population float64 }

// trend returns how the population grows, or "" unless that is plain.
func (s *study) trend() Growth {
	var samples []sample
	for _, shot := range s.snapshots {
		if shot.age == firstAge {
			samples = nil
		}
		if shot.age&(shot.age-1) == 0 && shot.age > 0 {
			samples = append(samples, sample{float64(shot.age), shot.population})
		}
	}
	// Until signals have had time to cross the pattern, anything may yet happen.
	box := s.start.Bounds()
	width, _ := box.Width.Float64()
	height, _ := box.Height.Float64()
	if len(samples) < 5 || samples[len(samples)-1].age < 64*max(width, height) {
		return ""
	}
	return growthOf(samples)
}

// growthOf takes samples, each twice as old as the last.
func growthOf(samples []sample) Growth {
	// Gains, unlike populations, leave out whatever does not grow.
	var gains []float64
	for i := len(samples) - 4; i < len(samples); i++ {
		gains = append(gains, samples[i].population-samples[i-1].population)
	}
	last := samples[len(samples)-1]
	// Growth as t·log t is off the power 1 by more than this.
	tolerance := 0.9 / math.Log2(last.age)
	if slices.Min(gains) > 0 {
		for growth, power := range map[Growth]float64{Linear: 1, Quadratic: 2} {
			steady := math.Abs(math.Log2(gains[3]/gains[1])/2-power) < tolerance
			for i := range 3 {
				steady = steady && math.Abs(math.Log2(gains[i+1]/gains[i])-power) < 3*tolerance
			}
			if steady {
				return growth
			}
		}
	}
	return ""
}
