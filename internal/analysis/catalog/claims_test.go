package catalog_test

import (
	"math/bits"
	"os"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/lifetest"
)

// The package identify checks the fate of every entry. These tests check what
// the descriptions claim beyond that.

func at(t *testing.T, name string, generation int64) life.Pattern {
	t.Helper()
	p, err := life.Named(name)
	if err == nil {
		p, err = p.Advance(generation)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestCommonObjectsHaveTheirNames(t *testing.T) {
	text, err := os.ReadFile(lifetest.Data(t, "known/frequencies.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		rank, code, name := fields[0], fields[1], fields[2]
		if e, _ := catalog.ByCode(code); rank != "-" && e.Name != name {
			t.Errorf("%s is called %q, want %q", code, e.Name, name)
		}
	}
}

func TestQueenBeeTurnsAround(t *testing.T) {
	const beehive = 6
	bee, later := at(t, "queen bee", 0), at(t, "queen bee", 15)
	turned := bee.Turn(2)
	turned = turned.Move(-turned.Bounds().X.Int64(), 0)
	for y := int64(-20); y <= 20; y++ {
		if rest := later.Xor(turned.Move(0, y)); rest.Population().Int64() == beehive {
			return
		}
	}
	t.Errorf("generation 15 is not the bee, turned around, and six cells:\n%v", later)
}

func TestSnarkTurnsAGliderAndRecovers(t *testing.T) {
	reflector := at(t, "snark", 200).Intersection(at(t, "snark", 400))
	if missing := reflector.Difference(at(t, "snark", 0)); missing.Population().Sign() != 0 {
		t.Errorf("the reflector is not as it was:\n%v", missing)
	}
	velocity := func(generation int64) (dx, dy int64) {
		before := at(t, "snark", generation).Xor(reflector)
		after, err := before.Advance(4)
		if err != nil || before.Population().Int64() != 5 {
			t.Fatalf("generation %d has no lone glider beside the reflector: %v\n%v", generation, err, before)
		}
		return after.Bounds().X.Int64() - before.Bounds().X.Int64(), after.Bounds().Y.Int64() - before.Bounds().Y.Int64()
	}
	inX, inY := velocity(0)
	outX, outY := velocity(200)
	if inX*inY == 0 || outX*outY == 0 || inX*outX+inY*outY != 0 {
		t.Errorf("the glider comes in at (%d, %d) and leaves at (%d, %d)", inX, inY, outX, outY)
	}
}

func TestGardenOfEdenHasNoPredecessor(t *testing.T) {
	if testing.Short() {
		t.Skip("the search takes seconds under the race detector")
	}
	garden := at(t, "garden of eden", 0)
	if hasPredecessor(garden) {
		t.Error("the Garden of Eden has a predecessor")
	}
	if !hasPredecessor(at(t, "r-pentomino", 3)) {
		t.Error("the search finds no predecessor of a pattern that has one")
	}
}

// hasPredecessor reports whether any cells become those within p's bounds. It goes
// from left to right, and keeps the pairs of neighboring columns that are still possible.
func hasPredecessor(p life.Pattern) bool {
	cells, _ := p.Matrix()
	height := len(cells) + 2
	possible := make([]bool, 1<<(2*height))
	for pair := range possible {
		possible[pair] = true
	}
	for x := range cells[0] {
		next, found := make([]bool, len(possible)), false
		// extend chooses the cell of the right column in row y, and checks the cell that this completes.
		var extend func(left, middle, right uint, y int)
		extend = func(left, middle, right uint, y int) {
			if top := y - 3; top >= 0 {
				sum := bits.OnesCount(left>>top&7 | middle>>top&7<<3 | right>>top&7<<6)
				if lives := sum == 3 || sum == 4 && middle>>(top+1)&1 == 1; lives != (cells[top][x] == 1) {
					return
				}
			}
			if y == height {
				next[middle<<height|right], found = true, true
				return
			}
			extend(left, middle, right, y+1)
			extend(left, middle, right|1<<y, y+1)
		}
		for pair, ok := range possible {
			if ok {
				extend(uint(pair)>>height, uint(pair)&(1<<height-1), 0, 0)
			}
		}
		if !found {
			return false
		}
		possible = next
	}
	return true
}
