package doctest

import (
	"fmt"
	"math/big"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
)

// These are the Go blocks of docs/workbench.md, in its order. Change both together.

func Example_objects() {
	start, err := life.Named("r-pentomino")
	check(err)
	ash, err := start.Advance(1103)
	check(err)
	objects, err := ash.Objects(ctx, life.ObjectOptions{})
	check(err)
	fmt.Println(len(objects), "objects; the first is a", objects[0].Name, "of", objects[0].Cells.Bounds())

	gliders, err := ash.Find(ctx, objects[0].Cells, life.FindOptions{})
	check(err)
	rest, err := gliders.Replace(ctx, life.Pattern{})
	check(err)
	fmt.Println("without its", gliders.Count(), "gliders the ash is", rest.Bounds())

	_, err = ash.Rewind(ctx, big.NewInt(1000), life.Options{})
	fmt.Println(err)
	// Output:
	// 25 objects; the first is a Glider of 3×3 at (238, -258)
	// without its 6 gliders the ash is 109×51 at (-40, -17)
	// cannot rewind by 404 or more: the Glider at (-60, -109) and the Blinker at (44, -8) meet
}

func Example_collisions() {
	glider, err := life.Named("glider")
	check(err)
	after := func(p life.Pattern, generations int64) life.Pattern {
		later, err := p.Advance(generations)
		check(err)
		return later
	}
	before := func(p life.Pattern, generations int64) life.Pattern {
		earlier, err := p.Rewind(ctx, big.NewInt(generations), life.Options{})
		check(err)
		return earlier
	}

	// A collision is known by its last generation before the gliders affect each other.
	// They are close then, and must have come from afar without meeting on the way.
	collisions := map[life.Key]life.Pattern{}
	for phases := range int64(4 * 4) {
		for _, quarters := range []int{1, 2} { // at a right angle, and head-on
			a := after(glider, phases/4).Centered()
			b := after(glider, phases%4).Turn(quarters).Centered()
			earlyA, earlyB := before(a, 40), before(b, 40)
			for place := range int64(9 * 9) {
				x, y := place%9-4, place/9-4
				both := a.Union(b.Move(x, y))
				interact := !after(both, 1).Equal(after(a, 1).Union(after(b, 1).Move(x, y)))
				if interact && after(earlyA.Union(earlyB.Move(x, y)), 40).Equal(both) {
					collisions[both.Canonical().Key()] = both
				}
			}
		}
	}

	vanish := 0
	for _, collision := range collisions {
		result, err := identify.Pattern(ctx, collision, identify.Options{})
		check(err)
		if result.Fate == identify.Dies {
			vanish++
		}
	}
	fmt.Println(len(collisions), "collisions, of which", vanish, "leave nothing")
	// Output: 71 collisions, of which 28 leave nothing
}
