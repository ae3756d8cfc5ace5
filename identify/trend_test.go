package identify

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
)

func TestTrend(t *testing.T) {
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
		"bounded":         {func(float64) float64 { return 500 + noise() }, ""},
		"stops":           {func(t float64) float64 { return min(t, 1e11) + noise() }, ""},
		"still changing":  {func(t float64) float64 { return t + t*t/1e11 }, ""},
		"a late spurt":    {func(t float64) float64 { return t + max(t-1e10, 0)/4 }, ""},
		"sawtooth":        {func(t float64) float64 { return 500 + math.Exp2(math.Floor(math.Log2(t))+1) - t }, OtherGrowth},
		"barely begun":    {func(t float64) float64 { return 1e4 + t/1e8 + 30*noise() }, ""},
		"blinking":        {func(t float64) float64 { return t * (10 + math.Mod(math.Log2(t), 2)) }, Linear},
		"unsteady linear": {func(t float64) float64 { return t * (100 + noise()) }, ""},
	} {
		random = lifetest.Seeded(1) // the cases come in any order
		s := study{search: &search{snapshots: []snapshot{{}}}}
		scout := scout{search: s.search}
		for age := int64(firstAge); age <= horizon; age, _ = scout.nextAge(age) {
			s.snapshots = append(s.snapshots, snapshot{generation: age, age: age, population: c.population(float64(age))})
		}
		if got := s.trend(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLinearGrowthIsUnknownUntilACoreIsRuledOut(t *testing.T) {
	for misses, want := range []Fate{Unknown, Unknown, Grows} {
		s := study{search: &search{ctx: t.Context(), snapshots: []snapshot{{}}}, misses: misses}
		s.scout = &scout{search: s.search}
		for age := int64(firstAge); age <= horizon; age, _ = s.scout.nextAge(age) {
			s.snapshots = append(s.snapshots, snapshot{generation: age, age: age, population: float64(36 + age/6)})
		}
		if r := s.observation(true); r.Fate != want || r.Growth != Linear || r.Generations != horizon {
			t.Errorf("after %d searches for a core: got %v, want %s", misses, r, want)
		}
	}
}
