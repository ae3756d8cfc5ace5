package object

import (
	"errors"
	"maps"
	"math/bits"
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

const (
	glider = "bo$2bo$3o!"
	pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
	schick = "xq12_fh1i0i1hfzw8sms8zxfjf"
)

func separate(t *testing.T, an *Analyzer, cells Shape) []*Object {
	t.Helper()
	objects, err := an.Separate(cells, 64)
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

func tally(an *Analyzer, objects []*Object) map[string]int {
	counts := map[string]int{}
	for _, o := range objects {
		counts[codeOf(an, o)]++
	}
	return counts
}

func TestSeparate(t *testing.T) {
	cases := map[string]map[string]int{
		"2ob2o$2ob2o!":                    {"xs4_33": 2},
		"2b3o2$o5bo$o5bo$o5bo2$2b3o!":     {"xp2_7": 4},
		"xs24_y1696z2552wgw2552zy1343":    {"xs6_696": 4},
		"xs28_g88m952g8gz1218kid221":      {"xs14_g88m952z121": 2},
		"bo$2bo$3o2$bo$2bo$3o!":           nil, // too close to be two gliders
		"bo4bo$2bo4bo$3o2b3o!":            {"xq4_153": 2},
		"2o$obo$b2o$3b2o$3bobo$4b2o3$3o!": {"xs12_g8o653z11": 1, "xp2_7": 1},
	}
	for _, code := range []string{
		"xs6_39c", "xp2_318c", "xs10_32qr", "xp30_w33z8kqrqk8zzzw33", pulsar, schick,
		"xq4_0aghhgiszza1hh197", "xp15_vtvy18sws0kk0sws8z757", "xq4_27deee6",
	} {
		cases[code] = map[string]int{code: 1}
	}
	an := newAnalyzer(t, rule.Rule{})
	for text, want := range cases {
		cells := read(t, text)
		if want == nil {
			if _, err := an.Separate(cells, 64); !errors.Is(err, ErrNotPeriodic) {
				t.Errorf("%s: error %v, want ErrNotPeriodic", text, err)
			}
			continue
		}
		for generation := range 8 {
			turned := ShapeOf(cells.Pattern().Transform(an.Symmetries()[generation]))
			if got := tally(an, separate(t, an, turned)); !maps.Equal(got, want) {
				t.Errorf("%s at generation %d: got %v, want %v", text, generation, got, want)
			}
			cells, _ = an.Advance(cells, 1)
		}
	}
}

// These two cannot be divided into fewer than three and four sets.
func TestPseudoStillLifesOfManyParts(t *testing.T) {
	an := newAnalyzer(t, rule.Rule{})
	for text, want := range map[string]int{
		"6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!":     5,
		"8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!": 4,
	} {
		cells := read(t, text)
		objects := separate(t, an, cells)
		if len(objects) != want || !slices.Equal(Compose(objects, 0), cells) {
			t.Errorf("%s: got %v, want %d parts", text, tally(an, objects), want)
		}
	}
}

func TestCodesUseOnlyTheSymmetriesOfTheRule(t *testing.T) {
	hexagonal, err := rule.Parse("B/S01H")
	if err != nil {
		t.Fatal(err)
	}
	an := newAnalyzer(t, hexagonal)
	falling, _ := an.Track(read(t, "o$bo!"), 1)
	rising, _ := an.Track(read(t, "bo$o!"), 1)
	if got := [2]string{codeOf(an, falling), codeOf(an, rising)}; got != [2]string{"xs2_12", "xs2_21"} || len(an.Symmetries()) != 4 {
		t.Errorf("codes %v, symmetries %v", got, an.Symmetries())
	}
}

func TestApgcode(t *testing.T) {
	for text, want := range map[string]string{glider: "xq4_153", "2ob2o$2ob2o!": "xs8_rr", "10o!": "", "o!": ""} {
		if got, err := Apgcode(t.Context(), read(t, text).Pattern()); got != want || errors.Is(err, ErrNotPeriodic) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestNextEncounterIsTheFirstTimeWithinReach(t *testing.T) {
	an, random := newAnalyzer(t, rule.Rule{}), lifetest.Seeded(1)
	codes := []string{"xq4_153", "xq4_6frc", "xq7_3nw17862z6952", "xs4_33", "xp15_4r4z4r4"}
	met := 0
	for range 300 {
		var pair []*Object
		for i := range 2 {
			cells := read(t, codes[random.IntN(2+3*i)]).Pattern().Transform(an.Symmetries()[random.IntN(8)])
			o, err := an.Track(ShapeOf(cells).Moved(geom.Cell{X: random.Int64N(30), Y: random.Int64N(30)}), 15)
			if err != nil {
				t.Fatal(err)
			}
			pair = append(pair, o)
		}
		if _, together := JointPeriod(pair); together {
			continue
		}
		want := int64(Forever)
		for time := int64(500); time >= 0; time-- {
			closePairs(pair[0].At(time), pair[1].At(time), reach, func(int, int) { want = time })
		}
		got, ok, _ := an.NextEncounter(pair)
		if got != want || ok != (want != Forever) {
			t.Fatalf("%v and %v: got %d, %v; want %d", pair[0].At(0), pair[1].At(0), got, ok, want)
		}
		if !ok {
			continue
		}
		met++
		// Wound far back, they must meet just as much later.
		const delay = 420 << 44
		if far, _, _ := an.NextEncounter([]*Object{pair[0].later(delay, geom.Cell{}), pair[1].later(delay, geom.Cell{})}); want > 30 && far != want+delay {
			t.Fatalf("delayed, they meet at %d, want %d", far, want+delay)
		}
	}
	if met < 30 {
		t.Errorf("only %d pairs met", met)
	}
}

// Rules with few births soon leave ash, and random tables have no symmetry to hide a mistake.
func TestObjectsAloneDoAsTheyDidTogether(t *testing.T) {
	separated := 0
	for seed := range uint64(300) {
		random := lifetest.Seeded(seed)
		an := newAnalyzer(t, rule.New(func(n int) bool {
			if n&rule.Center != 0 {
				return random.IntN(5) < 2
			}
			return bits.OnesCount(uint(n)) > 1 && random.IntN(7) == 0
		}))
		cells, _ := an.Advance(shapeOf(lifetest.Soup(random, 0, 0, 30, 30, 0.4)), 150)
		objects, err := an.Separate(cells, 32)
		if _, meet, _ := an.NextEncounter(objects); err != nil || meet {
			continue
		}
		separated++
		for time := range int64(70) {
			if !slices.Equal(Compose(objects, time), cells) {
				t.Fatalf("seed %d: the objects differ from the whole at time %d", seed, time)
			}
			cells, _ = an.Advance(cells, 1)
		}
	}
	if separated < 100 {
		t.Errorf("only %d soups were separated", separated)
	}
}
