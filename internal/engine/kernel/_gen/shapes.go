package main

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// This file finds the shapes of Hensel's notation, and a formula that recognizes each.

// ring is a set of a cell's eight neighbors. Its bits go clockwise from the north.
type ring = uint8

// offsets gives the place (dx, dy) of each bit of a ring.
var offsets = [8][2]int{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// shape is an arrangement of live neighbors with all its turns and flips.
type shape []ring

// shapesByCount lists the shapes by their count of neighbors, modulo 8.
func shapesByCount() (shapes [8][]shape) {
	for cells := range 256 {
		var s shape
		mirrored := bits.RotateLeft8(bits.Reverse8(ring(cells)), 1)
		for turn := 0; turn < 8; turn += 2 {
			s = append(s, bits.RotateLeft8(ring(cells), turn), bits.RotateLeft8(mirrored, turn))
		}
		slices.Sort(s)
		if s[0] == ring(cells) {
			count := bits.OnesCount8(s[0]) % 8
			shapes[count] = append(shapes[count], slices.Compact(s))
		}
	}
	return shapes
}

// formula is one neighbor, or else the AND or the OR of two formulas.
type formula struct {
	neighbor int
	and      bool
	a, b     *formula
}

func (f *formula) gates() int {
	if f.a == nil {
		return 0
	}
	return 1 + f.a.gates() + f.b.gates()
}

// registers is how many it takes to evaluate f, if the side that needs more goes first.
func (f *formula) registers() int {
	if f.a == nil {
		return 0
	}
	a, b := f.a.registers(), f.b.registers()
	return max(a, b, min(a, b)+1)
}

// join combines two formulas, of which either may be absent.
func join(and bool, a, b *formula) *formula {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	return &formula{and: and, a: a, b: b}
}

// formula tells the shape from the others of its count. If inverted, the formula is
// true for those others.
//
// Since the count is known, it is enough to test the live neighbors, or else the dead ones.
func (s shape) formula() (f *formula, inverted bool) {
	count := bits.OnesCount8(s[0])
	switch {
	case count%8 == 0: // any one neighbor tells 8 from 0
		return new(formula), count == 0
	case count <= 4:
		return factor(s, true), false
	}
	var dead []ring
	for _, cells := range s {
		dead = append(dead, ^cells)
	}
	return factor(dead, false), true
}

// factor returns a short formula for an OR of terms, each the AND of equally many neighbors.
// If and is false, AND and OR trade places. It tries each neighbor as the first factor.
func factor(terms []ring, and bool) (best *formula) {
	for first := range offsets {
		var quotient []ring
		for _, term := range terms {
			if term>>first&1 != 0 {
				quotient = append(quotient, term&^(1<<first))
			}
		}
		if quotient == nil {
			continue
		}
		// All the neighbors that have this quotient share one formula for it.
		var factors *formula
		rest := terms
		for neighbor := range offsets {
			others := slices.DeleteFunc(slices.Clone(rest), func(term ring) bool {
				return term>>neighbor&1 != 0 && slices.Contains(quotient, term&^(1<<neighbor))
			})
			if len(rest)-len(others) == len(quotient) {
				factors = join(!and, factors, &formula{neighbor: neighbor})
				rest = others
			}
		}
		f := join(!and, join(and, factors, factor(quotient, and)), factor(rest, and))
		if best == nil || cmp.Or(f.gates()-best.gates(), f.registers()-best.registers()) < 0 {
			best = f
		}
	}
	return best
}

// writeShapes tells the kernel which shapes the circuit has, and in what order.
func writeShapes(folder string) {
	var text strings.Builder
	fmt.Fprintf(&text, "package kernel\n\nvar shapes = [8][]shape{\n")
	for _, ofCount := range shapesByCount() {
		fmt.Fprintf(&text, "\t{\n")
		for _, shape := range ofCount {
			var neighborhoods []int
			for _, cells := range shape {
				neighborhoods = append(neighborhoods, neighborhood(cells))
			}
			f, _ := shape.formula()
			fmt.Fprintf(&text, "\t\t{%d, %#v},\n", f.gates(), neighborhoods)
		}
		fmt.Fprintf(&text, "\t},\n")
	}
	fmt.Fprintf(&text, "}\n")
	write(folder, "shapes.go", text.String())
}

// neighborhood returns a ring in the bits that package rule uses.
func neighborhood(cells ring) (n int) {
	for i, offset := range offsets {
		n |= int(cells>>i&1) << (4 - 3*offset[1] - offset[0])
	}
	return n
}
