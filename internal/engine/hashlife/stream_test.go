package hashlife

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// The glider moves south-east, and the others east.
var ships = map[string]struct {
	world lifetest.World
	step  geom.Cell // one cell along its way
}{
	"glider": {lifetest.Picture(".o. ..o ooo"), geom.Cell{X: 1, Y: 1}},
	"LWSS":   {lifetest.Picture("o..o. ....o o...o .oooo"), geom.Cell{X: 1}},
	"MWSS":   {lifetest.Picture("..o... o...o. .....o o....o .ooooo"), geom.Cell{X: 1}},
	"HWSS":   {lifetest.Picture("..oo... o....o. ......o o.....o .oooooo"), geom.Cell{X: 1}},
}

func moved(p pattern.Pattern, x, y int64) pattern.Pattern {
	return p.Move(big.NewInt(x), big.NewInt(y))
}

// stream returns ships in random phases and at random distances, along a line through the origin.
func stream(random *rand.Rand, name string, length int64) pattern.Pattern {
	ship := ships[name]
	var phases [shipPeriod]lifetest.World
	for i := range phases {
		phases[i] = ship.world.Advance(rule.Rule{}, i)
	}
	world := lifetest.World{}
	for at := -length / 2; at < length/2; at += 14 + random.Int64N(60) {
		for c := range phases[random.IntN(len(phases))] {
			world[geom.Cell{X: c.X + at*ship.step.X, Y: c.Y + at*ship.step.Y}] = true
		}
	}
	return world.Pattern()
}

// opposed returns a stream, and another that goes the other way so many rows lower.
func opposed(random *rand.Rand, name string, length, separation int64) (there, back pattern.Pattern) {
	return stream(random, name, length), moved(stream(random, name, length).Transform(pattern.Turn(2)), 0, separation)
}

func opposedStreams(random *rand.Rand, name string, length, separation int64) pattern.Pattern {
	there, back := opposed(random, name, length, separation)
	return there.Combine(pattern.Union, back)
}

func streamLife(t *testing.T, p pattern.Pattern, threads int, memory int64) *Engine {
	t.Helper()
	e, err := NewStreamLife(t.Context(), p, threads, budget.New(memory))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func agree(t *testing.T, e *Engine, p pattern.Pattern, steps ...int) {
	t.Helper()
	plain := loaded(t, p, 1, ample)
	defer plain.Close()
	for _, step := range steps {
		if got, want := jump(t, e, step), jump(t, plain, step); !got.Equal(want) || e.Population().Cmp(want.Population()) != 0 {
			t.Fatalf("a jump of 2^%d gives %v cells, want %v", step, got.Population(), want.Population())
		}
	}
}

// The streams collide, touch with their sparks, or pass, in every orientation and at any place.
func TestOpposedStreamsAtEverySmallSeparation(t *testing.T) {
	for name := range ships {
		t.Run(name, func(t *testing.T) {
			for separation := int64(-30); separation <= 30; separation++ {
				if testing.Short() && separation%5 != 0 {
					continue
				}
				random := lifetest.Seeded(uint64(separation))
				p := opposedStreams(random, name, 700, separation).Transform(pattern.Symmetry(separation & 7))
				// The far glider decides how the streams are aligned to the nodes.
				p = p.Combine(pattern.Union, moved(ships["glider"].world.Pattern(), -3000-random.Int64N(64), -3000-random.Int64N(64)))
				e := streamLife(t, p, 1, ample)
				agree(t, e, p, 7, random.IntN(7), 7)
				e.Close()
			}
		})
	}
}

// withLayers returns an engine whose cells are divided as given, however badly.
func withLayers(t *testing.T, rest, forward pattern.Pattern, x, y int64, level int) (*Engine, layers) {
	e := streamLife(t, pattern.Pattern{}.WithRule(rest.Rule()), 1, ample)
	e.ctx, e.progress = t.Context(), unwatched
	l := loader{e.workers[0], t.Context(), map[*pattern.Node]id{}}
	load := func(p pattern.Pattern) id {
		n, err := l.load(p.Square(big.NewInt(x), big.NewInt(y), level))
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	return e, layers{load(rest), load(forward)}
}

// slidesExactly reports whether the theorem applies to a square, and fails if it then gives the wrong cells.
func slidesExactly(t *testing.T, rest, forward pattern.Pattern, x, y int64) bool {
	t.Helper()
	const side = 1 << lowestSlide
	e, both := withLayers(t, rest, forward, x, y, lowestSlide)
	defer e.Close()
	l := loader{worker: e.workers[0], ctx: t.Context()}
	var result id
	var slides bool
	err := l.add(func() {
		result, slides = l.slide(both, lowestSlide)
		result = l.union(e.layersOf(result), map[layers]id{})
	})
	if err != nil {
		t.Fatal(err)
	}
	if !slides {
		return false
	}
	e.root, e.level, e.x, e.y = result, lowestSlide-1, big.NewInt(x+side/2), big.NewInt(y+side/2)
	// Plain HashLife gets the square alone, so what lies outside it is different and must not matter.
	square := pattern.New(rest.Combine(pattern.Union, forward).Square(big.NewInt(x), big.NewInt(y), lowestSlide), big.NewInt(x), big.NewInt(y))
	plain := loaded(t, square.WithRule(rest.Rule()), 1, ample)
	defer plain.Close()
	middle := jump(t, plain, lowestSlide-2).Square(big.NewInt(x+side/4), big.NewInt(y+side/4), lowestSlide-1)
	if !cells(t, e).Equal(pattern.New(middle, big.NewInt(x+side/4), big.NewInt(y+side/4))) {
		t.Fatalf("the square at (%d, %d) slides, but to the wrong cells", x, y)
	}
	return true
}

// A run puts ships that are close together into one layer, so it would not find a margin
// that is too small. Here each stream is given a layer, and every alignment to the bands.
func TestSlidingAtEverySeparationAndAlignment(t *testing.T) {
	for name := range ships {
		random := lifetest.Seeded(3)
		for separation := int64(-26); separation <= 26; separation++ {
			there, back := opposed(random, name, 700, separation)
			if name == "glider" { // south-east is backward, and east is forward
				there, back = back, there
			}
			for offset := range int64(laneWidth) {
				if testing.Short() && offset != separation&(laneWidth-1) {
					continue
				}
				slides := slidesExactly(t, back, there, -256, offset-256)
				if separation == 26 && !slides {
					t.Errorf("%s: streams %d apart do not slide", name, separation)
				}
			}
		}
	}
}

// A solid line on the rim grows at the speed of light and reaches the result. Dealt
// alternately to two layers, each half alone dies at once and seems to slide.
func TestCellsOnTheRimUseLanes(t *testing.T) {
	var halves [2]lifetest.World
	for i := range halves {
		halves[i] = lifetest.World{}
		for x := int64(i); x < 1<<lowestSlide; x += 2 {
			halves[i][geom.Cell{X: x}] = true
		}
	}
	for symmetry := range pattern.Symmetry(8) {
		x, y := symmetry.Apply(1<<lowestSlide-1, 1<<lowestSlide-1)
		if slidesExactly(t, halves[0].Pattern().Transform(symmetry), halves[1].Pattern().Transform(symmetry), min(x, 0), min(y, 0)) {
			t.Errorf("symmetry %d: the layers slide", symmetry)
		}
	}
}

// What collides with a stream, or lies beside it, is found wherever in the square it is.
func TestDebrisAmongStreams(t *testing.T) {
	random := lifetest.Seeded(4)
	slid := 0
	for range 150 {
		there, back := opposed(random, "LWSS", 700, 40)
		debris := lifetest.Soup(random, random.Int64N(530)-265, random.Int64N(80)-20, 1+random.Int64N(3), 1+random.Int64N(3), 0.6)
		slid += b2i(slidesExactly(t, back, there.Combine(pattern.Union, debris.Pattern()), -256, -256))
	}
	if slid == 0 || slid == 150 {
		t.Errorf("%d squares slid", slid)
	}
}

// A block on the corner of four squares is in the cone of none of them, whatever their level.
func TestNoSeamHidesCells(t *testing.T) {
	block := lifetest.Picture("oo oo").Pattern()
	for y := int64(31); y < 1<<lowestSlide-1; y += 32 {
		for x := int64(31); x < 1<<lowestSlide-1; x += 32 {
			if slidesExactly(t, moved(block, x, y), pattern.Pattern{}, 0, 0) {
				t.Errorf("a block at (%d, %d) slides", x, y)
			}
		}
	}
}

func TestLanesOfANeighborhoodAreWithinReach(t *testing.T) {
	for _, v := range axes {
		if v.lane(v.x, v.y) != 0 || max(v.lane(2, 2), -v.lane(2, 2), v.lane(2, -2), -v.lane(2, -2)) > laneReach {
			t.Errorf("the lanes of %v are wrong", v)
		}
	}
}

func TestLanesMoveWithTheirNode(t *testing.T) {
	for log := leafLevel; log < 40; log++ {
		for n := -4; n <= 4; n++ {
			lanes := (int64(n) << log) % (bandCount * laneWidth)
			if got, want := bandOf(100).moved(n, log), bandOf(100+int(lanes)); got != want {
				t.Fatalf("moved by %d × 2^%d: got %b, want %b", n, log, got, want)
			}
		}
	}
}

// Gliders and ships work in HighLife, and are debris in Day & Night.
func TestStreamsInOtherRules(t *testing.T) {
	for _, name := range []string{"B36/S23", "B3/S2-i34q", "B3678/S34678"} {
		r, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		for ship := range ships {
			p := opposedStreams(lifetest.Seeded(5), ship, 1200, 40).WithRule(r)
			agree(t, streamLife(t, p, 1, ample), p, 7, 3, 7)
		}
	}
}

// The count of nodes stands for the work, which in HashLife grows with the square of the length.
func TestOpposedStreamsTakeLinearWork(t *testing.T) {
	for _, name := range []string{"glider", "MWSS"} {
		for symmetry := range pattern.Symmetry(8) {
			var nodes [2]int
			for i, level := range []int{12, 14} {
				p := opposedStreams(lifetest.Seeded(6), name, 1<<level, 64).Transform(symmetry)
				e := streamLife(t, p, 1, ample)
				if got := jump(t, e, level).Population(); name == "glider" && got.Cmp(p.Population()) != 0 {
					t.Errorf("%v cells are left of %v", got, p.Population())
				}
				nodes[i] = e.nodes()
			}
			if nodes[1] > 5*nodes[0] || nodes[1] > 1<<15 {
				t.Errorf("%s, symmetry %d: four times the length takes %d nodes in place of %d", name, symmetry, nodes[1], nodes[0])
			}
		}
	}
}

// crashing returns streams, of which one runs into a soup.
func crashing(t *testing.T) pattern.Pattern {
	return opposedStreams(lifetest.Seeded(7), "glider", 6000, 50).Combine(pattern.Union, moved(soup(t, 150), 2900, 2900))
}

func TestStreamsUnderThreadsAndCaps(t *testing.T) {
	p := crashing(t)
	want := jump(t, loaded(t, p, 1, ample), 11, 4, 9)
	for _, threads := range []int{1, 4} {
		for _, memory := range []int64{700 << 10, 1000 << 10} {
			t.Run(fmt.Sprint(threads, memory), func(t *testing.T) {
				e := streamLife(t, p, threads, memory)
				jump(t, e, 11)
				if collected := e.collected; !jump(t, e, 4, 9).Equal(want) || !collected || e.budget.Used() > memory {
					t.Errorf("%v cells, want %v; collected: %v; %d bytes", e.Population(), want.Population(), collected, e.budget.Used())
				}
			})
		}
	}
}

func TestStoppedOrEditedStreamsGoOn(t *testing.T) {
	p, random := crashing(t), lifetest.Seeded(8)
	e := streamLife(t, p, 2, ample)
	for i := range 6 {
		polls := random.IntN(20)
		err := e.Jump(t.Context(), 14, func(float64) error {
			polls--
			if polls < 0 {
				return context.Canceled
			}
			return nil
		})
		if !errors.Is(err, context.Canceled) || !cells(t, e).Equal(p) {
			t.Fatalf("a stopped jump gave %v, or changed the cells", err)
		}
		if i%2 == 0 {
			e.DropResults()
		} else if c := int64(i); e.Edit(c, c, 1) {
			p = p.WithCell(c, c, true)
		}
		agree(t, e, p, 8)
		p = cells(t, e)
	}
}

func TestSurvey(t *testing.T) {
	for name := range ships {
		for symmetry := range pattern.Symmetry(8) {
			survey := func(separation int64) Streams {
				return Survey(opposedStreams(lifetest.Seeded(9), name, 20_000, separation).Transform(symmetry))
			}
			if s := survey(64); s.Close < 0.9 || s.Opposed < 0.3 || s.Length < 5000 || s.Length > 15_000 {
				t.Errorf("%s, symmetry %d, close together: %+v", name, symmetry, s)
			}
			if s := survey(1000); s.Ships < 0.9 || s.Close > 0.7 {
				t.Errorf("%s, symmetry %d, far apart: %+v", name, symmetry, s)
			}
		}
	}
	if s := Survey(soup(t, 500)); s.Ships > 0.01 {
		t.Errorf("a soup: %+v", s)
	}
}
