package main

import (
	"fmt"
	"slices"
)

type (
	vector  int // a vector register
	integer int // one of a few general registers
)

// address is a register plus an offset, which may be an expression of go_asm.h.
type address struct {
	base   integer
	offset string
}

func at(base integer, offset int) address { return address{base, fmt.Sprint(offset)} }

// machine is what the routines need of an instruction set. The destination is the first argument.
type machine interface {
	lanes() int

	argument(to integer, nameAndOffset string)
	loadInteger(to integer, from address)
	constant(to integer, value int)
	addConstant(to, a integer, value int)
	countDown(n integer, label string) // jumps unless n has reached 0
	add(to, a integer)
	addScaled(to, base, rows integer) // to = base + 8·rows
	lowestBit(to, a integer)          // its index
	// keepBits clears the bits of a that the word at mask lacks, and jumps if any are left.
	keepBits(a integer, mask address, label string)
	// result returns the bits that any lane of a vector has. It overwrites both vectors.
	result(nameAndOffset string, from, spare vector)
	ret()

	load(to vector, from address)
	broadcast(to vector, from integer)
	store(to address, from vector)
	shiftLeft(to, a vector, bits int)
	shiftRight(to, a vector, bits int)
	and(to, a, b vector)
	andNot(to, a, b vector) // a &^ b; on NEON, to must not be a
	or(to, a, b vector)
	xor(to, a, b vector)
	// choose takes the bits of other into kept where selector has ones. It may overwrite other.
	choose(kept, other, selector vector)
	// add3 leaves the low bit of a + b + c in a and the high bit in b.
	add3(a, b, c vector)
	// orWhereShared adds a lane of bits to kept where a and b have a bit in common. It may overwrite a and bits.
	orWhereShared(kept, bits, a, b vector)
}

// pool hands out vector registers.
type pool struct {
	free []vector
}

func newPool(size int) *pool {
	p := new(pool)
	for v := range vector(size) {
		p.free = append(p.free, v)
	}
	return p
}

func (p *pool) take() vector {
	v := p.free[0]
	p.free = p.free[1:]
	return v
}

func (p *pool) give(vectors ...vector) {
	p.free = append(p.free, vectors...)
	slices.Sort(p.free)
}
