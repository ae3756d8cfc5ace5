package rule

import (
	"math/bits"
	"strings"
	"sync"
)

// A shape is an arrangement of live neighbors with all its turns and flips.
// Hensel's notation names it by the count of neighbors and a letter.
//
// letters lists, for each count, the letters in alphabetical order. A set of
// shapes with the same count is a bit mask in that order. The counts 0 and 8 have
// one shape each, with no letter.
var letters = [9]string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""}

// examples has, for each letter, one neighborhood of that shape, from Hensel's chart.
// Those for 7, 6 and 5 neighbors
// are the complements of those for 1, 2 and 3.
var examples = [5][]int{
	1: {256, 128},
	2: {384, 320, 160, 130, 264, 257},
	3: {416, 324, 168, 448, 392, 266, 388, 385, 386, 322},
	4: {480, 325, 170, 390, 394, 396, 452, 417, 424, 450, 393, 389, 387},
}

// shapes holds, by count of neighbors, the shapes that make a cell live.
type shapes [9]uint16

func allShapes(count int) uint16 { return 1<<max(len(letters[count]), 1) - 1 }

// letterOf gives, for each neighborhood, the index of its letter in letters.
var letterOf = sync.OnceValue(func() *[Neighborhoods]uint8 {
	var places [Neighborhoods]uint8
	for count, row := range examples {
		for place, n := range row {
			for range 4 {
				n = turned(n)
				for _, image := range []int{n, upsideDown(n)} {
					places[image], places[image|Center] = uint8(place), uint8(place)
					if count < 4 {
						places[image^moore], places[image^moore|Center] = uint8(place), uint8(place)
					}
				}
			}
		}
	}
	return &places
})

// turned returns a neighborhood after a quarter turn.
func turned(n int) (image int) {
	for bit := range 9 {
		image |= n >> bit & 1 << (bit%3*3 + 2 - bit/3)
	}
	return image
}

func upsideDown(n int) int { return n>>6 | n&(W|Center|E) | n&(SW|S|SE)<<6 }

// has reports whether the neighborhood has one of the shapes.
func (s *shapes) has(neighborhood int) bool {
	count := neighbors(neighborhood)
	if s[count] == 0 || s[count] == allShapes(count) {
		return s[count] != 0
	}
	return s[count]>>letterOf()[neighborhood]&1 != 0
}

// isotropic returns the shapes that give birth and survival, if turning and
// flipping a neighborhood makes no difference.
func (r Rule) isotropic() (birth, survival shapes, ok bool) {
	var lives [2]shapes
	for n := range Neighborhoods {
		if r.Next(n) {
			lives[n/Center&1][neighbors(n)] |= 1 << letterOf()[n]
		}
	}
	return lives[0], lives[1], r.OnPlane() == fromShapes(lives[0], lives[1], moore)
}

// fromShapes returns the rule with these shapes, in which only the counted neighbors matter.
func fromShapes(birth, survival shapes, counted int) Rule {
	return New(func(n int) bool {
		if n&Center == 0 {
			return birth.has(n & counted)
		}
		return survival.has(n & counted)
	})
}

// String spells each count with the letters that it has, or with a minus and those
// that it lacks, whichever is shorter.
func (s *shapes) String() string {
	var text strings.Builder
	for count, set := range s {
		if set == 0 {
			continue
		}
		text.WriteByte(byte('0' + count))
		missing := allShapes(count) &^ set
		if missing == 0 {
			continue
		}
		if 1+bits.OnesCount16(missing) < bits.OnesCount16(set) {
			text.WriteByte('-')
			set = missing
		}
		for ; set != 0; set &= set - 1 {
			text.WriteByte(letters[count][bits.TrailingZeros16(set)])
		}
	}
	return text.String()
}
