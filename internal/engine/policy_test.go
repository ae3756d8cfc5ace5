package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// model is an engine that computes nothing. It only moves a simulated clock.
type model struct {
	// pace gives the generations a second at a generation, once the engine has run for so long.
	pace func(generation float64, age time.Duration) float64
	// bytes gives the memory that the engine needs at a generation. It may be nil.
	bytes func(generation float64) int64
	// population is what the engine reports, or 0 for the true one.
	population int64
	// reloads tells that the engine can take other cells and keep its age.
	reloads bool
}

func steady(pace float64) model {
	return model{pace: func(float64, time.Duration) float64 { return pace }}
}

// simulation is a Runner whose table of engines is replaced by models.
type simulation struct {
	*Runner
	elapsed time.Duration
	spent   map[Kind]time.Duration
	opened  []Kind
}

// simulate takes a model for Tile, one for Hash, and any for further memoizing engines.
func simulate(t *testing.T, o Options, models ...model) *simulation {
	s := &simulation{spent: map[Kind]time.Duration{}}
	original := engines
	t.Cleanup(func() { engines = original })
	engines = []row{original[Auto]}
	for i, m := range models {
		kind := Kind(i + 1)
		engines = append(engines, row{
			memoizes: kind != Tile,
			unitTime: original[Tile].unitTime,
			open: func(_ context.Context, p pattern.Pattern, _ int, memory *budget.Budget) (engine, error) {
				s.opened = append(s.opened, kind)
				e := &modelEngine{model: m, simulation: s, kind: kind, cells: p, memory: memory, at: geom.Float(p.Generation())}
				if m.reloads {
					return reloadingModel{e}, nil
				}
				return e, nil
			},
		})
	}
	// For 100 leaves the policy expects tiles to make 1.6 million generations a second.
	s.Runner = newRunner(soup("model", 320), o, func() time.Time { return time.Time{}.Add(s.elapsed) })
	t.Cleanup(s.Close)
	return s
}

func (s *simulation) run(t *testing.T, n int64) {
	t.Helper()
	if err := s.Advance(t.Context(), big.NewInt(n)); err != nil {
		t.Fatal(err)
	}
}

type modelEngine struct {
	model
	simulation *simulation
	kind       Kind
	cells      pattern.Pattern
	memory     *budget.Budget
	at         float64
	age        time.Duration
}

func (e *modelEngine) step(_ context.Context, n *big.Int, slice time.Duration, _ stepProgress) (*big.Int, error) {
	if e.bytes != nil {
		if err := e.memory.Reserve(e.bytes(e.at) - e.memory.Used()); err != nil {
			return new(big.Int), err
		}
	}
	pace := e.pace(e.at, e.age)
	made := min(n.Int64(), max(int64(pace*slice.Seconds()), 1))
	took := timeFor(float64(made), pace)
	e.at += float64(made)
	e.age += took
	e.simulation.elapsed += took
	e.simulation.spent[e.kind] += took
	return big.NewInt(made), nil
}

func (e *modelEngine) Copy(context.Context) (pattern.Pattern, error) { return e.cells, nil }

func (e *modelEngine) Population() *big.Int {
	if e.population != 0 {
		return big.NewInt(e.population)
	}
	return e.cells.Population()
}

func (e *modelEngine) Close() { e.memory.Close() }

type reloadingModel struct{ *modelEngine }

func (e reloadingModel) reload(ctx context.Context, p pattern.Pattern) error {
	e.cells, e.at = p, geom.Float(p.Generation())
	return ctx.Err()
}

func TestFirstEngine(t *testing.T) {
	root, _, _ := soup("tile", 64).Tree()
	for range 5 {
		root = pattern.NewBranch([4]*pattern.Node{root, root, root, root})
	}
	repeating := pattern.New(root, new(big.Int), new(big.Int))
	got := []Kind{firstEngine(gun), firstEngine(soup("large", 1000)), firstEngine(repeating)}
	if want := []Kind{Tile, Tile, Hash}; !slices.Equal(got, want) {
		t.Errorf("a gun, a soup and a tiling start on %v, want %v", got, want)
	}
}

func TestBriefRunGetsNoTrial(t *testing.T) {
	s := simulate(t, Options{}, steady(1e6), steady(1e9))
	s.run(t, 10_000)
	if !slices.Equal(s.opened, []Kind{Tile}) {
		t.Errorf("opened %v", s.opened)
	}
}

func TestManyBriefCallsGetATrial(t *testing.T) {
	s := simulate(t, Options{}, steady(1e6), steady(1e9))
	for range 100 {
		s.run(t, 1000)
	}
	if s.Kind() != Hash {
		t.Errorf("opened %v", s.opened)
	}
}

func TestFasterCandidateTakesOverEarly(t *testing.T) {
	s := simulate(t, Options{}, steady(1e6), steady(1e9))
	s.run(t, 1e9)
	if !slices.Equal(s.opened, []Kind{Tile, Hash}) || s.spent[Tile] > 5*time.Millisecond {
		t.Errorf("opened %v, and spent %v", s.opened, s.spent)
	}
}

func TestNamedEngineIsKept(t *testing.T) {
	s := simulate(t, Options{Kind: Tile}, steady(1e6), steady(1e9))
	s.run(t, 1e7)
	if !slices.Equal(s.opened, []Kind{Tile}) {
		t.Errorf("opened %v", s.opened)
	}
}

func TestLossStaysWithinItsShare(t *testing.T) {
	fading := steady(1e6)
	fading.population = 1
	for share, tiles := range map[time.Duration]model{longShare: steady(1e6), fadingShare: fading} {
		s := simulate(t, Options{}, tiles, steady(2e5))
		s.run(t, 1e8)
		const onTiles = 100 * time.Second
		loss, most := s.elapsed-onTiles, firstAllowance+onTiles/share
		if s.Kind() != Tile || loss > most+most/10 || loss < most/4 {
			t.Errorf("with a share of 1/%d: ended on %v, and spent %v", share, s.Kind(), s.spent)
		}
	}
}

// learning is a HashLife that is three times slower than steady(1e6) until it has run for so long.
func learning(took time.Duration) model {
	return model{pace: func(_ float64, age time.Duration) float64 {
		if age < took {
			return 1e6 / 3
		}
		return 1e9
	}}
}

// No policy can be near the better engine when HashLife learns just after the allowance is spent.
func TestShortRunsAreNearTheBetterEngine(t *testing.T) {
	const ms = time.Millisecond
	for _, onTiles := range []time.Duration{5 * ms, 20 * ms, 60 * ms, 150 * ms} {
		for _, took := range []time.Duration{ms, 5 * ms, 15 * ms, time.Second} {
			t.Run(fmt.Sprint(onTiles, took), func(t *testing.T) {
				s := simulate(t, Options{}, steady(1e6), learning(took))
				s.run(t, onTiles.Microseconds())
				if better := min(onTiles, took); s.elapsed > better*13/10+30*time.Millisecond {
					t.Errorf("spent %v", s.spent)
				}
			})
		}
	}
}

func TestHashLifeKeepsWhatItHasLearned(t *testing.T) {
	hashLife := learning(time.Second)
	hashLife.reloads = true
	s := simulate(t, Options{}, steady(1e6), hashLife)
	s.run(t, 1e9)
	if s.Kind() != Hash || s.spent[Hash] > 2100*time.Millisecond || slices.Contains(s.opened[2:], Hash) {
		t.Errorf("opened %v, and spent %v", s.opened, s.spent)
	}
}

func TestIdleEngineGivesUpItsMemory(t *testing.T) {
	// The first need leaves the idle engine room but crowds it, and the second does not fit beside it.
	for _, need := range []int64{50 << 20, 95 << 20} {
		t.Run(fmt.Sprint(need), func(t *testing.T) {
			var tileBytes int64
			tiles, hashLife := steady(1e6), steady(2e5)
			tiles.bytes = func(float64) int64 { return tileBytes }
			hashLife.bytes = func(float64) int64 { return 10 << 20 }
			hashLife.reloads = true
			whole := budget.New(100 << 20)
			s := simulate(t, Options{Budget: whole}, tiles, hashLife)
			s.run(t, 1e7)
			if s.Kind() != Tile || whole.Used() != 10<<20 {
				t.Fatalf("the first call ended on %v, and %d bytes are reserved", s.Kind(), whole.Used())
			}
			tileBytes = need
			s.policy.loss = time.Hour // no trial is due
			s.run(t, 1)
			if s.Kind() != Tile || whole.Used() != need {
				t.Errorf("ended on %v, and %d bytes are reserved", s.Kind(), whole.Used())
			}
		})
	}
}

func TestPauseOfTheProcessIsNotCharged(t *testing.T) {
	const work, unit = 100_000, 800 * time.Nanosecond
	times := unitTimes{}
	var cost time.Duration
	for range 8 { // a slow machine is believed after a few steps
		cost = times.cost(Tile, work, work*unit)
	}
	paused := times.cost(Tile, work, time.Minute)
	if cost != work*unit || paused > 2*cost {
		t.Errorf("a step of %v is charged %v, and with a pause %v", work*unit, cost, paused)
	}
}

func TestTrialsGrowUntilHashLifeWarmsUp(t *testing.T) {
	slowStart := model{pace: func(_ float64, age time.Duration) float64 {
		if age < time.Second {
			return 1e3
		}
		return 1e12
	}}
	s := simulate(t, Options{}, steady(1e6), slowStart)
	s.run(t, 1e12)
	if s.Kind() != Hash || s.elapsed > 20*time.Second {
		t.Errorf("ended on %v after %v", s.Kind(), s.elapsed)
	}
}

func TestTilesTakeOverWhenOrderEnds(t *testing.T) {
	const chaosFrom = 1e9
	hashLife := model{pace: func(generation float64, _ time.Duration) float64 {
		if generation > chaosFrom {
			return 1e3
		}
		return 1e9
	}}
	s := simulate(t, Options{}, steady(1e6), hashLife)
	s.run(t, chaosFrom+1e8)
	if !slices.Equal(s.opened[:3], []Kind{Tile, Hash, Tile}) || s.Kind() != Tile || s.elapsed > 120*time.Second {
		t.Errorf("opened %v, and spent %v", s.opened, s.spent)
	}
}

func TestThirdEngineIsOneMoreRow(t *testing.T) {
	const third = Hash + 1
	for _, hashPace := range []float64{1e3, 1e8} {
		s := simulate(t, Options{}, steady(1e6), steady(hashPace), steady(1e10))
		s.run(t, 1e11)
		if s.Kind() != third || s.elapsed > 20*time.Second {
			t.Errorf("opened %v, and spent %v", s.opened, s.spent)
		}
	}
}

func TestFallbackTriesEveryEngine(t *testing.T) {
	needs := func(bytes int64) model {
		m := steady(1e6)
		m.bytes = func(float64) int64 { return bytes }
		return m
	}
	whole := budget.New(1 << 30)
	s := simulate(t, Options{Budget: whole}, needs(1<<31), needs(1<<31), needs(1<<20))
	s.run(t, 10)
	if !slices.Equal(s.opened, []Kind{1, 2, 3}) || whole.Used() != 1<<20 {
		t.Errorf("opened %v, and %d bytes are reserved", s.opened, whole.Used())
	}
	s = simulate(t, Options{Budget: whole}, needs(1<<31), needs(1<<31), needs(1<<31))
	if err := s.Advance(t.Context(), big.NewInt(10)); !errors.Is(err, budget.ErrOutOfMemory) || len(s.opened) != 3 {
		t.Errorf("opened %v: %v", s.opened, err)
	}
}

func TestWinnerInheritsTheMemory(t *testing.T) {
	tiles, hashLife := steady(1e6), steady(1e9)
	tiles.bytes = func(float64) int64 { return 90 << 20 }
	hashLife.bytes = func(generation float64) int64 { return min(int64(generation), 95<<20) }
	whole := budget.New(100 << 20)
	s := simulate(t, Options{Budget: whole}, tiles, hashLife)
	s.run(t, 1e9)
	if !slices.Equal(s.opened, []Kind{Tile, Hash}) || whole.Used() != 95<<20 {
		t.Errorf("opened %v, and %d bytes are reserved", s.opened, whole.Used())
	}
}

func TestOnlyLargeDroppedCopiesAreReported(t *testing.T) {
	for side, want := range map[int64]int{100: 0, 6000: 2} { // the starting pattern, and the copy for the trial
		calls := 0
		r := start(t, soup("garbage", side), Options{Budget: budget.New(64 << 20), FreeGarbage: func() { calls++ }})
		if err := r.open(t.Context()); err != nil {
			t.Fatal(err)
		}
		r.runTrial(t.Context(), trial{Hash, time.Nanosecond}, big.NewInt(1), func(*big.Int, float64) {})
		if calls != want {
			t.Errorf("side %d: %d calls, want %d", side, calls, want)
		}
	}
}
