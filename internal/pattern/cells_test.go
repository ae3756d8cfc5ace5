package pattern

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/geom"
)

func TestLongBandsListTheSameWords(t *testing.T) {
	list := func(p Pattern, longest int) (words [][3]int64) {
		for at, word := range p.words(longest) {
			words = append(words, [3]int64{at.X, at.Y, int64(word)})
		}
		return words
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 50 {
		var canvas Canvas
		width, height := int64(1)<<random.IntN(40), int64(1)<<random.IntN(40)
		for range 200 {
			canvas.SetWord(random.Int64N(width)-width/2, random.Int64N(height)-height/2, random.Uint64())
		}
		p, longest := canvas.Pattern(), 1+random.IntN(8)
		if !slices.Equal(list(p, longest), list(p, longestBand)) {
			t.Fatalf("%d×%d differs with bands of %d", width, height, longest)
		}
	}
}

func TestListingALongLineTakesLittleMemory(t *testing.T) {
	line := FromCells(slices.Values([]geom.Cell{{X: 0, Y: 7}}))
	for i := range 40 {
		line = line.Combine(Union, line.Move(big.NewInt(1<<i), nil))
	}
	next := geom.Cell{X: 0, Y: 7}
	for cell := range line.Cells() {
		if cell != next || next.X == 1000 {
			break
		}
		next.X++
	}
	if next.X != 1000 {
		t.Errorf("%v was not listed", next)
	}
}
