package engine

import (
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// opposedGuns returns two streams of over two thousand gliders, which pass each other so many rows apart.
func opposedGuns(t *testing.T, separation int64) pattern.Pattern {
	there := later(t, gun, big.NewInt(80_000), Options{Kind: Hash})
	back := there.Transform(pattern.Turn(2)).Move(big.NewInt(20_100), big.NewInt(20_100+separation))
	return there.Combine(pattern.Union, back)
}

func TestStreamLifeIsChosenOnlyForLongStreams(t *testing.T) {
	for name, c := range map[string]struct {
		p             pattern.Pattern
		starts, suits bool
	}{
		"close":        {opposedGuns(t, 150), true, true},
		"turned":       {opposedGuns(t, 150).Transform(pattern.Turn(1)), true, true},
		"far apart":    {opposedGuns(t, 5000), false, true},
		"another rule": {opposedGuns(t, 150).WithRule(must(rule.Parse("B36/S23"))), false, false},
		"short":        {later(t, gun, big.NewInt(5000), Options{}), false, false},
		"soup":         {soup("streams", 1100), false, false},
	} {
		if starts := firstEngine(c.p) == Stream; starts != c.starts || Stream.suits(c.p) != c.suits {
			t.Errorf("%s: starts on StreamLife: %v; suits it: %v", name, starts, Stream.suits(c.p))
		}
	}
}

// The live cells are few, so only the marks make the tree tall.
func TestStackIsReservedForEveryPlane(t *testing.T) {
	live := gun.WithRule(must(rule.Parse("LifeHistory")))
	far := live.Painted(2).Move(geom.Pow2(2*freeLevels), nil)
	for name, marks := range map[string]pattern.Pattern{"far": far, "tall": far.Combine(pattern.Union, live.Painted(2))} {
		h := hash{stack: stack{budget.New(1 << 30)}}
		if err := h.reserveStack(live.WithPlanes(live, marks.Plane(1))); err != nil || h.stack.memory.Used() < freeLevels*stackPerLevel {
			t.Errorf("%s marks: %d bytes are reserved (%v)", name, h.stack.memory.Used(), err)
		}
	}
}
