// Package soup finds what a 16×16 soup leaves. It is a fast path in front of
// the package object, which has the last word on what an object is.
//
//	soup ─▶ arena ─ settled ─▶ clumps ─▶ shape cache ─ new shape ─▶ object
//	          ├──── other periods ──────────────────────────────▶ object
//	          └──── anything else ─▶ follow, on the tile engine ──▶ object
//
// The arena is a fixed plane of the kernel's strips, which are divided into
// bands of four rows. It advances in rounds of four generations. A band whose
// surroundings equal those of the round before sleeps, so still lifes and
// oscillators of period 2 and 4 cost nothing. Each round covers the bands that
// are awake with as few windows as it can, and steps those.
//
// A ship with nothing near it is lifted off the plane and kept as a shape and a
// course. It is put back in the first round in which the plane, changing at the
// speed of light, or another ship could affect it. So the plane and the lifted
// ships together are always exactly the soup's present generation: nothing is
// guessed to have escaped.
//
// A soup has settled when every band sleeps and no ship's course meets
// anything. The plane is then cut into clumps that are too far apart to affect
// each other in any phase. Few different clumps come up, so their objects are
// nearly always known already.
package soup

import (
	"context"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Version must be raised by any change, here or in the package object, that
// alters what some soup counts as. Tallies of different versions are never mixed.
const Version = 1

// Soup is a soup's rows: bit x of row y is cell (x, y).
type Soup = [pattern.SoupSize]uint16

// Remains is what a soup leaves.
type Remains struct {
	// Objects has an apgcode for each. It is valid until the Sifter is next used.
	Objects []string
	// Settles is true if the soup dies or becomes objects that never meet again.
	Settles bool
	// SettledBy is then a generation that is no less than its lifespan.
	SettledBy int64
}

// Sifter runs soups in one rule. Each goroutine needs its own.
type Sifter struct {
	splitter
	rule    rule.Rule
	lab     *object.Lab
	clumps  []*shape
	objects []string
}

// NewSifter returns a Sifter for a rule on the plane.
func NewSifter(r rule.Rule) (*Sifter, error) {
	stepper, err := kernel.New(r)
	if err != nil {
		return nil, err
	}
	// The work on one soup is bounded, so callers stop between soups.
	lab, err := object.NewLab(context.Background(), r)
	if err != nil {
		return nil, err
	}
	return &Sifter{splitter: newSplitter(newArena(stepper)), rule: r, lab: lab}, nil
}

// Sift runs a soup and returns what it leaves.
func (s *Sifter) Sift(soup *Soup) (Remains, error) {
	s.load(soup)
	end := s.run()
	if end == settled {
		if ok, err := s.nameClumps(); ok || err != nil {
			return Remains{s.objects, true, s.restingSince()}, err
		}
	}
	f, err := s.fateAfter(soup, end)
	if s.objects = s.appendCodes(s.objects[:0], f.objects); !f.settles() {
		s.objects = append(s.objects, f.growth)
	}
	return Remains{s.objects, f.settles(), f.generation}, err
}

// nameClumps lists the objects of a settled arena, if it can be cut into clumps.
func (s *Sifter) nameClumps() (ok bool, err error) {
	if s.clumps, ok = s.split(s.clumps[:0]); !ok {
		return false, nil
	}
	s.objects = s.objects[:0]
	for _, clump := range s.clumps {
		if clump.objects == nil {
			if err := s.name(clump); err != nil {
				return false, unlessInconclusive(err)
			}
		}
		s.objects = append(s.objects, clump.objects...)
	}
	return true, nil
}

// name finds the objects of a ship, or of a clump that has period 1 or 2. Most
// new clumps are well-known islands that only lie close.
func (s *Sifter) name(clump *shape) error {
	parts, period := []*shape{clump}, int64(stride)
	if !clump.moves() {
		parts, period = s.shapes.freeIslands(clump), 2
	}
	var codes []string
	for _, part := range parts {
		if part.objects == nil {
			objects, err := s.lab.Separate(part.cells(), period)
			if err != nil {
				return err
			}
			part.objects = s.appendCodes(nil, objects)
		}
		codes = append(codes, part.objects...)
	}
	clump.objects = codes
	return nil
}

func (s *Sifter) appendCodes(codes []string, objects []*object.Object) []string {
	for _, o := range objects {
		codes = append(codes, s.lab.Code(o))
	}
	return codes
}

// fateAfter takes over from a run of the arena.
func (s *Sifter) fateAfter(soup *Soup, end ending) (fate, error) {
	for ; end != tooBusy; end = s.run() {
		// Failing takes as long as the period allows, and out of room it is likely.
		longestPeriod := int64(maxPeriod)
		if end == outOfRoom {
			longestPeriod = firstLook
		}
		objects, ok, err := s.finalObjects(s.pattern(), longestPeriod)
		if ok || err != nil {
			return fate{objects: objects, generation: s.generation()}, err
		}
		if end != cycling {
			break
		}
	}
	return s.follow(soup)
}
