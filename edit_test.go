package life_test

import (
	"bytes"
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

// spelled returns a rectangle as CopyTo should, by way of the list of cells.
func spelled(t *testing.T, p life.Pattern, x, y int64, width, height int) []byte {
	t.Helper()
	want := make([]byte, width*height)
	cells, err := p.Clip(life.NewRect(x, y, int64(width), int64(height))).Cells()
	if err != nil {
		t.Fatal(err)
	}
	for c := range cells {
		want[int(c.Y-y)*width+int(c.X-x)] = 1
	}
	return want
}

func withCell(p life.Pattern, x, y int64, alive bool) life.Pattern {
	cell := life.FromCells(slices.Values([]life.Cell{{X: x, Y: y}}))
	if alive {
		return p.Union(cell)
	}
	return p.Difference(cell)
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The gun's gliders leave the tiles, and the edits fall behind, among and ahead of them.
func TestUniverseIsEditedAndReadInPlace(t *testing.T) {
	gun, err := life.Named("gosper-gun")
	succeed(t, err)
	guns := gun.Move(30, 30).Union(gun.Move(30, 30).Turn(1)).Union(gun.Move(30, 30).Turn(2))
	for _, engine := range life.Engines() {
		for _, origin := range []int64{0, 1 << 62} {
			random := lifetest.Seeded(1)
			want := guns.Move(origin, -origin)
			u, err := life.NewUniverse(want, life.Options{Engine: engine})
			succeed(t, err)
			for round := range 24 {
				n := []int64{0, 1, 900, 7}[round%4]
				succeed(t, u.Advance(t.Context(), n))
				want, err = want.Advance(n)
				succeed(t, err)

				along := random.Int64N(int64(round+1) * 70)
				x, y := origin+along, along-origin
				got := bytes.Repeat([]byte{7}, 150*130)
				succeed(t, u.CopyTo(got, x-50, y-50, 150, 130))
				if !bytes.Equal(got, spelled(t, want, x-50, y-50, 150, 130)) {
					t.Fatalf("%v, round %d: CopyTo differs", engine, round)
				}
				for range round % 3 * 20 {
					x, y, alive := x+random.Int64N(8), y+random.Int64N(8), random.IntN(3) > 0
					succeed(t, u.Set(x, y, alive))
					want = withCell(want, x, y, alive)
					if u.Alive(x, y) != alive {
						t.Fatalf("%v, round %d: the cell was not set", engine, round)
					}
				}
				if u.Population().Cmp(want.Population()) != 0 || !u.Pattern().Equal(want) || u.Pattern().Generation().Cmp(want.Generation()) != 0 {
					t.Fatalf("%v, round %d: the cells differ", engine, round)
				}
			}
			u.Close()
		}
	}
}

func TestEditingLeavesEarlierPatternsAndReachesAnyCell(t *testing.T) {
	for _, engine := range life.Engines() {
		u, err := life.NewUniverse(life.Pattern{}, life.Options{Engine: engine})
		succeed(t, err)
		succeed(t, u.Advance(t.Context(), 1))
		before := u.Pattern()
		for _, at := range []int64{0, math.MinInt64, math.MaxInt64} {
			succeed(t, u.Set(at, at, true))
			if !u.Alive(at, at) || !u.Pattern().Alive(at, at) {
				t.Errorf("%v: (%d, %[2]d) is dead", engine, at)
			}
		}
		if n, _ := u.Population64(); n != 3 || before.Population().Sign() != 0 {
			t.Errorf("%v: %d cells, and %v before", engine, n, before.Population())
		}
		u.Close()
		if u.Alive(0, 0) || !errors.Is(u.Set(0, 0, true), life.ErrClosed) || !errors.Is(u.CopyTo(nil, 0, 0, 0, 0), life.ErrClosed) {
			t.Errorf("%v: a closed universe can be used", engine)
		}
	}
}

func TestEditingABoundedUniverseForgetsItsCycle(t *testing.T) {
	p, err := life.Parse("x = 2, y = 2, rule = B3/S23:T20,20\n2o$2o!")
	succeed(t, err)
	u, err := life.NewUniverse(p, life.Options{})
	succeed(t, err)
	defer u.Close()
	succeed(t, u.Advance(t.Context(), 1e9))
	succeed(t, u.Set(9, 9, true))
	succeed(t, u.Advance(t.Context(), 1e9))
	if !u.Pattern().Equal(p) {
		t.Errorf("the lone cell has left %v", u.Pattern())
	}
	if _, ok := errors.AsType[*life.OffGridError](u.Set(10, 0, true)); !ok {
		t.Error("a cell was set off the grid")
	}
}

func TestPatternIsReadInPlace(t *testing.T) {
	far := life.Soup("far").MoveBig(new(big.Int).Lsh(big.NewInt(-1), 200), nil)
	for _, p := range []life.Pattern{{}, life.Soup("near").Move(-7, -9), far.Union(life.Soup("near"))} {
		got := make([]byte, 70*41)
		succeed(t, p.CopyTo(got, -33, -20, 70, 41))
		if !bytes.Equal(got, spelled(t, p, -33, -20, 70, 41)) {
			t.Errorf("CopyTo differs for %v", p)
		}
		// A vast tree borrows from a sync.Pool, which forgets on purpose under the race detector.
		if _, _, _, _, small := p.Bounds64(); !small && testing.Short() {
			continue
		}
		if allocations := testing.AllocsPerRun(100, func() { p.Alive(3, 4) }); allocations > 0 {
			t.Errorf("Alive allocates %v times", allocations)
		}
	}
	buf := make([]byte, 6)
	for _, err := range []error{far.CopyTo(buf, 0, 0, 7, 1), far.CopyTo(buf, 0, 0, -1, -1), far.CopyTo(buf, 0, 0, math.MaxInt, 2), far.CopyTo(buf, math.MaxInt64, 0, 2, 2)} {
		if err == nil {
			t.Error("a bad rectangle was copied")
		}
	}
}

func TestGenerationsYieldsEachInTurn(t *testing.T) {
	start := life.Soup("turn").WithGeneration(big.NewInt(5))
	var n int64
	for p, err := range start.Generations(20) {
		succeed(t, err)
		want, err := start.Advance(n)
		succeed(t, err)
		if generation, _ := p.Generation64(); generation != 5+n || !p.Equal(want) {
			t.Fatalf("pattern %d is wrong", n)
		}
		n++
	}
	if n != 21 {
		t.Errorf("%d patterns", n)
	}
	for _, err := range start.Generations(math.MaxInt64) {
		succeed(t, err)
		break
	}
	for _, err := range start.Generations(-1) {
		if err == nil {
			t.Error("a negative count gave a pattern")
		}
	}
}

func TestInt64FormsSayWhenTheyDoNotFit(t *testing.T) {
	p := withCell(withCell(life.Pattern{}, -3, 4, true), 5, 6, true)
	if x, y, width, height, ok := p.Bounds64(); x != -3 || y != 4 || width != 9 || height != 3 || !ok {
		t.Error(x, y, width, height, ok)
	}
	if _, _, _, _, ok := withCell(p, math.MaxInt64, 0, true).Bounds64(); ok {
		t.Error("a width beyond int64 fits")
	}
	if _, ok := p.WithGeneration(new(big.Int).Lsh(big.NewInt(1), 63)).Generation64(); ok {
		t.Error("2^63 fits")
	}
}
