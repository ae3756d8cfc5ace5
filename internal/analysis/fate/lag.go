package fate

// The weights of finite differences, for [leastLag].
var (
	// firstDifference vanishes in a series that repeats.
	firstDifference = []int64{-1, 1}
	// secondDifference vanishes in a series that gains the same in equal times.
	secondDifference = []int64{1, -2, 1}
)

// leastLag returns the least lag at which a finite difference vanishes all through
// a series. It tries only lags that fit in the series once for each weight.
func leastLag(series, weights []int64) (lag int, ok bool) {
	// A lag most likely fails where the one before it did, so each check begins there.
	failedAt := 0
	for lag = 1; len(weights)*lag <= len(series); lag++ {
		starts := len(series) - (len(weights)-1)*lag
		ok = true
		for n := range starts {
			start := (failedAt + n) % starts
			var difference int64
			for k, weight := range weights {
				difference += weight * series[start+k*lag]
			}
			if difference != 0 {
				ok = false
				failedAt = start
				break
			}
		}
		if ok {
			return lag, true
		}
	}
	return 0, false
}

// growthLag returns the least lag over which the populations always gain the same, if that is a gain.
func growthLag(populations []int64) (lag int, ok bool) {
	lag, ok = leastLag(populations, secondDifference)
	return lag, ok && populations[lag] > populations[0]
}
