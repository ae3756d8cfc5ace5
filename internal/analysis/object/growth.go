package object

import (
	"crypto/md5"
	"fmt"
	"math"
	"math/big"
)

// Lag returns the least lag at which the differences of a given order vanish
// all through a series: order 1 finds the period of a series that repeats, 2
// that of linear growth, and 3 that of quadratic growth. The series must be at
// least order+1 lags long.
func Lag(series []int64, order int) (lag int, ok bool) {
	weights := [][]int64{1: {-1, 1}, 2: {1, -2, 1}, 3: {-1, 3, -3, 1}}[order]
	suspect := 0 // where the last lag failed, the next will most likely fail too
	for lag = 1; (order+1)*lag <= len(series); lag++ {
		starts := len(series) - order*lag
		ok = true
		for n := 0; n < starts && ok; n++ {
			i, difference := (suspect+n)%starts, int64(0)
			for k, weight := range weights {
				difference += weight * series[i+k*lag]
			}
			if difference != 0 {
				ok, suspect = false, i
			}
		}
		if ok {
			return lag, true
		}
	}
	return 0, false
}

// LinearCode returns the yl code of a pattern that grows linearly, given its
// population in successive generations, for three periods at least, once it has
// become regular. ok is false if the populations show no such growth.
func LinearCode(populations []int64) (code string, ok bool) {
	p, ok := Lag(populations, 2)
	if !ok || populations[p] <= populations[0] {
		return "", false
	}
	gains := make([]int64, 2*p)
	for i := range gains {
		gains[i] = populations[i+p] - populations[i]
	}
	q, _ := Lag(gains, 1)
	var sum int64
	var squares, cubes, power big.Int
	for i := range p {
		d := big.NewInt(populations[i+q] - populations[i])
		sum += d.Int64()
		squares.Add(&squares, power.Mul(d, d))
		cubes.Add(&cubes, power.Mul(&power, d))
	}
	return fmt.Sprintf("yl%d_%d_%d_%x", p, q, sum, md5.Sum(fmt.Appendf(nil, "%v#%v", &squares, &cubes))), true
}

// Pathological is the code of what cannot be classified.
const Pathological = "PATHOLOGICAL"

// GrowthCode returns the zz code of a pattern that has no yl code, or
// [Pathological] if it does not grow. It takes populations at equal intervals
// from near the pattern's start, some dozens at least.
func GrowthCode(populations []int64) string {
	// A running total is smoother than the population, and grows by one power more.
	// Fit a line to its logarithm, against that of the time, over the later half.
	var total, n, sumX, sumY, sumXX, sumXY float64
	for i, population := range populations {
		if total += float64(population); 2*i >= len(populations) {
			x, y := math.Log(float64(i+1)), math.Log(total+1)
			n, sumX, sumY, sumXX, sumXY = n+1, sumX+x, sumY+y, sumXX+x*x, sumXY+x*y
		}
	}
	switch power := (n*sumXY - sumX*sumY) / (n*sumXX - sumX*sumX); {
	case power >= 2.8:
		return "zz_QUADRATIC"
	case power >= 2.1:
		return "zz_EXPLOSIVE"
	case power >= 1.65:
		return "zz_LINEAR"
	case power >= 1.15:
		return "zz_REPLICATOR"
	default:
		return Pathological
	}
}
