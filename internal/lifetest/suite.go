package lifetest

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Start begins a run of p, and returns the function that advances it and gives the cells.
type Start func(t *testing.T, p pattern.Pattern) (advance func(n int64) pattern.Pattern)

// Suite compares an engine with the reference, over sizes, places, rules and ways to split a run.
func Suite(t *testing.T, start Start) {
	t.Run("soups", func(t *testing.T) {
		random := Seeded(1)
		for range 40 {
			world := Soup(random, random.Int64N(200)-100, random.Int64N(200)-100, 1+random.Int64N(60), 1+random.Int64N(60), random.Float64())
			follow(t, start, random, world, RandomRule(random), 24)
		}
	})
	// The tiles of settled ash go to sleep. Gliders must wake them, and so must a step that is no multiple of the period.
	t.Run("ash", func(t *testing.T) {
		random := Seeded(2)
		for range 6 {
			world := World{}
			for range 4 {
				maps.Copy(world, Soup(random, random.Int64N(120), random.Int64N(120), 7, 7, 0.4))
			}
			follow(t, start, random, world, rule.Rule{}, 300)
		}
	})
	t.Run("far apart", func(t *testing.T) {
		random := Seeded(3)
		world := World{}
		for range 5 {
			maps.Copy(world, Soup(random, random.Int64N(1<<60), -random.Int64N(1<<60), 12, 12, 0.4))
		}
		follow(t, start, random, world, rule.Rule{}, 50)
	})
	t.Run("speed of light", func(t *testing.T) {
		// Every cell moves one place south-east each generation.
		follow(t, start, Seeded(4), Picture("oo.o o..."), rule.New(func(n int) bool { return n&rule.NW != 0 }), 700)
	})
	t.Run("states", func(t *testing.T) {
		random := Seeded(6)
		for range 40 {
			r := RandomFamily(random, RandomRule(random))
			world := Soup(random, random.Int64N(200)-100, random.Int64N(200)-100, 1+random.Int64N(50), 1+random.Int64N(50), random.Float64())
			followStates(t, start, random, world.RandomStates(random, r), r, 20)
		}
	})
	// Marks must go on changing, and must stay, in tiles whose live cells are still or gone.
	t.Run("ash with states", func(t *testing.T) {
		random := Seeded(7)
		for _, text := range []string{"LifeHistory", "23/3/3", "23/3/256", "B0123478/S01234678", "B013468/S02"} {
			r, err := rule.Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			world := World{}
			for range 4 {
				maps.Copy(world, Soup(random, random.Int64N(120), random.Int64N(120), 7, 7, 0.4))
			}
			followStates(t, start, random, world.RandomStates(random, r), r, 300)
		}
	})
	t.Run("empty", func(t *testing.T) { follow(t, start, Seeded(5), World{}, rule.Rule{}, 100) })
}

// follow runs a world, at a place that may be beyond 64 bits, in random steps.
func follow(t *testing.T, start Start, random *rand.Rand, world World, r rule.Rule, generations int) {
	t.Helper()
	followStates(t, start, random, StatesOf(world.Pattern()), r, generations)
}

// followStates is follow for any rule. It starts from an even or an odd generation.
func followStates(t *testing.T, start Start, random *rand.Rand, states States, r rule.Rule, generations int) {
	t.Helper()
	place := func() *big.Int {
		return new(big.Int).Lsh(big.NewInt(random.Int64N(2001)-1000), []uint{0, 0, 53, 200}[random.IntN(4)])
	}
	x, y := place(), place()
	first := random.IntN(2)
	advance := start(t, states.Pattern(r).Move(x, y).WithGeneration(big.NewInt(int64(first))))
	for made := 0; made < generations; {
		n := random.IntN(1 + generations/(1+random.IntN(8)))
		states = states.Advance(r, first+made, n)
		made += n
		if got := advance(int64(n)); !got.Equal(states.Pattern(r).Move(x, y)) {
			t.Fatalf("%v at (%v, %v), generation %d after a step of %d: got %v cells in %v, want %d",
				r, x, y, first+made, n, got.Occupied().Population(), got.StateBounds(), len(states))
		}
	}
}
