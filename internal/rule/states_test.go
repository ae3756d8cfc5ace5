package rule

import (
	"math/rand/v2"
	"testing"
)

func TestStatesFitTheirPlanes(t *testing.T) {
	for text, planes := range map[string]int{"Life": 1, "/2/3": 2, "/2/4": 3, "/2/5": 3, "/2/6": 4, "/2/256": MaxPlanes, "LifeHistory": 3} {
		r := mustParse(t, text)
		if r.Planes() != planes {
			t.Errorf("%v has %d planes, want %d", r, r.Planes(), planes)
		}
		for state := range r.States() {
			live := state == 1 || r.Family() == History && state%2 == 1
			if stored := r.Bits(state); r.State(stored) != state || stored>>planes != 0 || stored&1 != 0 != live {
				t.Errorf("%v stores state %d as %b", r, state, stored)
			}
		}
	}
}

// On a torus a rule with B0 can be run literally, with its background.
func TestPhasesFollowTheCellsThatDifferFromTheBackground(t *testing.T) {
	const side = 7
	type torus [side][side]bool
	step := func(cells torus, r Rule) (next torus) {
		for i := range side * side {
			x, y, neighborhood := i%side, i/side, 0
			for j := range 9 {
				if cells[(y+j/3+side-1)%side][(x+j%3+side-1)%side] {
					neighborhood |= 1 << j
				}
			}
			next[y][x] = r.Next(neighborhood)
		}
		return next
	}
	random := rand.New(rand.NewPCG(2, 0))
	for range 40 {
		r := New(func(n int) bool { return n == 0 || random.IntN(2) == 0 })
		background := !r.Strobes()
		var literal, differing torus
		for i := range side * side {
			differing[i/side][i%side] = random.IntN(2) == 0
			literal[i/side][i%side] = differing[i/side][i%side] != background
		}
		for generation := range 6 {
			phase := r.Phase(generation%2 == 1)
			literal, differing, background = step(literal, r), step(differing, phase), background != r.Strobes()
			for i := range side * side {
				if !phase.Plain() || differing[i/side][i%side] != (literal[i/side][i%side] != background) {
					t.Fatalf("%v is wrong after generation %d", r, generation)
				}
			}
		}
	}
}
