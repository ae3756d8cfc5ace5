package fate

// The codes of patterns that never settle are those of apgsearch and Catagolue.
// Stored censuses contain them, so nothing here may change what a pattern is
// called, even where growth.go would classify it better.

import (
	"crypto/md5"
	"fmt"
	"math"
	"math/big"

	"github.com/boundless-life/life/internal/analysis/object"
)

// pathological is the code of a pattern that neither settles nor grows.
const pathological = "PATHOLOGICAL"

// codedLags is how many lags of populations are collected for [linearCode]: twice the three that it needs.
const codedLags = 6

// linearCode returns the yl code of a pattern that grows linearly, or "" if the
// populations show no such growth. They are those of successive generations, for
// at least three periods after the growth has become regular.
//
// The code has the period of the growth, the period of the gains, and then the
// sum of the gains and a hash of the sums of their squares and cubes.
func linearCode(populations []int64) string {
	period, ok := growthLag(populations)
	if !ok {
		return ""
	}
	gains := make([]int64, 2*period)
	for i := range gains {
		gains[i] = populations[i+period] - populations[i]
	}
	gainPeriod, _ := leastLag(gains, firstDifference)
	var sum int64
	var squares, cubes, power big.Int
	for i := range period {
		gain := big.NewInt(populations[i+gainPeriod] - populations[i])
		sum += gain.Int64()
		squares.Add(&squares, power.Mul(gain, gain))
		cubes.Add(&cubes, power.Mul(&power, gain))
	}
	return fmt.Sprintf("yl%d_%d_%d_%x", period, gainPeriod, sum, md5.Sum(fmt.Appendf(nil, "%v#%v", &squares, &cubes)))
}

// emitterCode returns the yl code of a core that is left alone with what it
// emits, or "" if the population takes too long to repeat its growth.
func emitterCode(e *object.Emitter) string {
	// This bound keeps the two series below to 3 MB each.
	const maxLag = 1 << 16
	lag := e.Core.Period
	for _, o := range e.Emits {
		lag = object.LCM(lag, o.Period)
	}
	if lag > maxLag {
		return ""
	}
	// emitted[t] is the population of all that has been emitted by time t.
	emitted := make([]int64, codedLags*lag)
	populations := make([]int64, codedLags*lag)
	for t := range codedLags * lag {
		if t >= e.Core.Period {
			emitted[t] = emitted[t-e.Core.Period]
			for _, o := range e.Emits {
				emitted[t] += o.Population(t)
			}
		}
		populations[t] = emitted[t] + e.Core.Population(t)
	}
	return linearCode(populations)
}

// powerCode returns the zz code of a pattern that has no yl code, or
// [pathological] if it does not grow. It takes populations at equal intervals
// from near the pattern's start, some dozens at least.
func powerCode(populations []int64) string {
	// The running total is smoother than the population, and grows by one power
	// more: 1 for a bounded pattern, 2 for a linear one and 3 for a quadratic one.
	// That power is the slope of a least-squares line through the later half of
	// the totals, on logarithmic axes.
	var total, n, sumX, sumY, sumXX, sumXY float64
	for i, population := range populations {
		total += float64(population)
		if 2*i < len(populations) {
			continue
		}
		x, y := math.Log(float64(i+1)), math.Log(total+1)
		n++
		sumX += x
		sumY += y
		sumXX += x * x
		sumXY += x * y
	}
	power := (n*sumXY - sumX*sumY) / (n*sumXX - sumX*sumX)
	// The three lower boundaries are apgsearch's. The highest is ours, a little below its 2.9.
	switch {
	case power >= 2.8:
		return "zz_QUADRATIC"
	case power >= 2.1:
		return "zz_EXPLOSIVE"
	case power >= 1.65:
		return "zz_LINEAR"
	case power >= 1.15:
		return "zz_REPLICATOR"
	default:
		return pathological
	}
}
