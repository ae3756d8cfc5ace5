package geom

import (
	"math/rand/v2"
	"testing"
)

func TestStepsToOverlapAgreesWithMovingTheBox(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	within := func(least, most int64) int64 { return least + random.Int64N(most-least+1) }
	anyBox := func() Box { return NewBox(within(-30, 30), within(-30, 30), within(1, 13), within(1, 13)) }
	for range 50_000 {
		moving, fixed, step := anyBox(), anyBox(), Cell{within(-4, 4), within(-4, 4)}
		want := int64(-1)
		for steps := int64(100); steps >= 0; steps-- {
			moved := moving.Move(step.Mul(steps))
			overlaps := !moved.Intersect(fixed).Empty()
			if overlaps != (moved.Gap(fixed) < 0) {
				t.Fatalf("%v and %v have a gap of %d", moved, fixed, moved.Gap(fixed))
			}
			if overlaps {
				want = steps
			}
		}
		got, ok := moving.StepsToOverlap(fixed, step)
		if ok != (want >= 0) || ok && got != want {
			t.Fatalf("%v by %v overlaps %v after %d steps (%v), want %d", moving, step, fixed, got, ok, want)
		}
	}
}
