package fate

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
)

// seeing returns an emitter search that has seen a population up to trustedAge, on the real schedule of snapshots.
func seeing(population func(t float64) float64) *emitterSearch {
	s := &Search{snapshots: snapshots{{}}}
	for age := int64(firstAge); age <= trustedAge; age, _ = s.snapshots.nextAge(age) {
		s.snapshots = append(s.snapshots, snapshot{generation: age, age: age, population: population(float64(age))})
	}
	return &emitterSearch{Search: s, settle: &settleSearch{Search: s}}
}

func TestClassifyGrowth(t *testing.T) {
	var random *rand.Rand
	noise := func() float64 { return 100 * random.Float64() }
	for name, c := range map[string]struct {
		population func(t float64) float64
		want       Growth
	}{
		"linear":          {func(t float64) float64 { return 1e6 + t/7 + noise() }, Linear},
		"quadratic":       {func(t float64) float64 { return 1e3*t + t*t/1e4 }, Quadratic},
		"t log t":         {func(t float64) float64 { return t * math.Log(t) }, OtherGrowth},
		"t to the 1.5":    {func(t float64) float64 { return math.Pow(t, 1.5) }, OtherGrowth},
		"square root":     {func(t float64) float64 { return 500 + math.Sqrt(t) + noise() }, OtherGrowth},
		"logarithmic":     {func(t float64) float64 { return 500 + 20*math.Log2(t) + noise() }, OtherGrowth},
		"bounded":         {func(float64) float64 { return 500 + noise() }, 0},
		"stops":           {func(t float64) float64 { return min(t, 1e11) + noise() }, 0},
		"still changing":  {func(t float64) float64 { return t + t*t/1e11 }, 0},
		"a late spurt":    {func(t float64) float64 { return t + max(t-1e10, 0)/4 }, 0},
		"sawtooth":        {func(t float64) float64 { return 500 + math.Exp2(math.Floor(math.Log2(t))+1) - t }, OtherGrowth},
		"barely begun":    {func(t float64) float64 { return 1e4 + t/1e8 + 30*noise() }, 0},
		"blinking":        {func(t float64) float64 { return t * (10 + math.Mod(math.Log2(t), 2)) }, Linear},
		"unsteady linear": {func(t float64) float64 { return t * (100 + noise()) }, 0},
	} {
		random = lifetest.Seeded(1) // the cases come in any order
		if got := seeing(c.population).growthRecord().classify(); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAReplicatorIsKnownByItsPeaks(t *testing.T) {
	s := seeing(func(float64) float64 { return 24 })
	s.doublings = []doubling{{24, 400}, {24, 400}, {24, 400}}
	if got := s.growthRecord().classify(); got != 0 {
		t.Errorf("equal peaks: got %v", got)
	}
	s.doublings = []doubling{{24, 400}, {24, 800}, {24, 1600}}
	if got := s.growthRecord().classify(); got != OtherGrowth {
		t.Errorf("rising peaks: got %v", got)
	}
}

func TestLinearGrowthIsUnknownUntilACoreIsRuledOut(t *testing.T) {
	for _, c := range []struct {
		failures             int
		done, coreSearchDone bool
		want                 Kind
	}{
		{minFailures, false, true, Unknown},
		{maxFailures, true, false, Unknown},
		{minFailures - 1, true, true, Unknown},
		{minFailures, true, true, Grows},
	} {
		s := seeing(func(t float64) float64 { return 36 + math.Floor(t/6) })
		s.ctx, s.cores = t.Context(), &coreSearch{done: c.coreSearchDone}
		s.failures, s.done = c.failures, c.done
		if r := s.observation(); r.Kind != c.want || r.Growth != Linear || r.ObservedUntil != trustedAge {
			t.Errorf("%+v: got %+v", c, r)
		}
		if r := s.earlyObservation(); (r != nil) != (c.done && c.coreSearchDone) {
			t.Errorf("%+v: the early observation is %+v", c, r)
		}
	}
}

func TestPowerCode(t *testing.T) {
	for want, population := range map[string]func(int64) int64{
		pathological:    func(t int64) int64 { return 500 + t%7 },
		"zz_LINEAR":     func(t int64) int64 { return 50 + 40*t + t%7 },
		"zz_EXPLOSIVE":  func(t int64) int64 { return 50 + int64(40*math.Pow(float64(t), 1.5)) },
		"zz_QUADRATIC":  func(t int64) int64 { return 50 + 9*t*t },
		"zz_REPLICATOR": func(t int64) int64 { return 12 << bits.OnesCount64(uint64(t)) },
	} {
		var populations []int64
		for t := range int64(128) {
			populations = append(populations, population(t))
		}
		if got := powerCode(populations); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLeastLag(t *testing.T) {
	random := lifetest.Seeded(1)
	for period := 1; period <= 40; period++ {
		cycle := random.Perm(period) // its values all differ, so it has no shorter period
		var repeating, rising []int64
		for i := range 120 {
			repeating = append(repeating, int64(cycle[i%period]))
			rising = append(rising, int64(1000*cycle[i%period]+i/period))
		}
		if lag, ok := leastLag(repeating, firstDifference); !ok || lag != period {
			t.Errorf("period %d: got %d, %v", period, lag, ok)
		}
		if lag, ok := growthLag(rising); !ok || lag != period {
			t.Errorf("growth of period %d: got %d, %v", period, lag, ok)
		}
		_, repeats := leastLag(rising, firstDifference)
		_, grows := growthLag(repeating)
		if repeats || grows {
			t.Errorf("period %d: repeating and growing are confused", period)
		}
	}
}
