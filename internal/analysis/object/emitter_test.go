package object

import (
	"testing"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/rule"
)

const (
	gosperGun     = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	blinkerPuffer = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"
)

// firstDisturbance runs the cells in which an emitter was found, until they depart from it.
func firstDisturbance(t *testing.T, an *Analyzer, cells Shape, e *Emitter) int64 {
	t.Helper()
	run := an.NewObserver()
	defer run.Close()
	if err := run.Load(cells); err != nil {
		t.Fatal(err)
	}
	for now := -e.Start; now < 800; now++ {
		if now >= 0 && (run.Population != e.Population(now).Int64() || !run.Contains(union(e.Core.At(now), Compose(e.others, now)), geom.Cell{})) {
			return now
		}
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return Forever
}

// A block is put in every lane that is near, and the prediction is compared with a run.
func TestCheckCollisionsPredictsTheFirstDisturbance(t *testing.T) {
	an := newAnalyzer(t, rule.Rule{})
	for text, far := range map[string]geom.Cell{gosperGun: {X: 110, Y: 88}, blinkerPuffer: {X: -200, Y: -6}} {
		outcomes := map[bool]int{}
		for lane := range int64(30) {
			cells := union(read(t, text), read(t, "2o$2o!").Moved(far.Add(geom.Cell{Y: lane})))
			e, err := an.FindEmitter(cells, 120)
			if err != nil {
				t.Fatal(err)
			}
			check, err := an.CheckCollisions(e)
			if err != nil || check.Proved == check.Collides {
				t.Fatalf("lane %d: %+v, %v", lane, check, err)
			}
			outcomes[check.Proved]++
			disturbed := firstDisturbance(t, an, cells, e)
			// An interaction shows in the next generation, or a little later if it keeps the population.
			if disturbed < check.When || disturbed > check.When+3 {
				t.Errorf("lane %d: disturbed at %d, but the check is %+v", lane, disturbed, check)
			}
		}
		if outcomes[true] == 0 || outcomes[false] == 0 {
			t.Errorf("the lanes should both hit and miss: %v", outcomes)
		}
	}
}

func TestCrossingPairsLeavesOutOnlyWhatCannotMeet(t *testing.T) {
	an := newAnalyzer(t, rule.Rule{})
	var objects []*Object
	for i := range int64(400) {
		cells := read(t, []string{glider, "2o$2o!", "xq4_6frc"}[i%3]).Pattern().Transform(an.Symmetries()[i/3%2])
		o, err := an.Track(ShapeOf(cells).Moved(geom.Cell{X: i * i * 37 % 3001, Y: i * 101 % 2003}), 4)
		if err != nil {
			t.Fatal(err)
		}
		objects = append(objects, o)
	}
	to, yielded, meeting := int64(2000), map[[2]*Object]bool{}, 0
	for a, b := range crossingPairs(objects, 0, &to) {
		yielded[[2]*Object{a, b}], yielded[[2]*Object{b, a}] = true, true
	}
	for _, a := range objects {
		for _, b := range objects {
			for range an.encounters(a, b, 0, to) {
				if a.velocity() != b.velocity() {
					meeting++
					if !yielded[[2]*Object{a, b}] {
						t.Fatalf("%v and %v meet", a.At(0), b.At(0))
					}
				}
			}
		}
	}
	if meeting == 0 || len(yielded) > len(objects)*len(objects)/2 {
		t.Errorf("%d meetings among %d pairs", meeting, len(yielded))
	}
}
