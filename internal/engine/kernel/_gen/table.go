package main

import "fmt"

// lookUp sets one bit of each byte of result to the next state of a cell. The
// low six bits of a byte of index are three cells of the row above and three of
// the cell's own; the low three bits of a byte of below are the rest. It may
// overwrite index and below.
type lookUp func(result, index, below vector, bit int)

// constant is an address in the scratch's tables.
func constant(name string, offset int) address {
	return address{base, fmt.Sprintf("(scratch_tables+tables_%s+%d)", name, offset)}
}

func bitMask(bit int) address { return constant("bit", bit*maskBytes) }

// table writes the routine for any rule. Shifting a row brings the cells around
// every eighth one to the bottom of a byte, so eight look-ups make a vector of rows.
func (r *routines) table() {
	r.beginGeneration("table")
	r.addConstant(cursor, first, 0)
	r.addConstant(end, second, 0)
	lookUp := r.loadTables(r.pool)
	low, above := r.loaded(constant("lowThree", 0)), r.loaded(row(cursor, "rows", -1))
	r.loop("rows", func() {
		result := r.take()
		r.xor(result, result, result)
		for bit := range 8 {
			index, other := r.take(), r.take()
			r.shift(index, above, 4-bit)
			r.load(other, row(cursor, "rows", 0))
			r.shift(other, other, 1-bit)
			r.choose(index, other, low)
			r.load(other, row(cursor, "rows", 1))
			r.shift(other, other, 1-bit)
			lookUp(result, index, other, bit)
			r.give(index, other)
		}
		r.load(above, row(cursor, "rows", r.lanes()-1)) // before it is overwritten
		r.store(row(cursor, "rows", 0), result)
	})
	r.ret()
}

// shift goes left by so many bits, or right if that is negative.
func (r *routines) shift(to, from vector, bits int) {
	switch {
	case bits < 0:
		r.shiftRight(to, from, -bits)
	case bits > 0:
		r.shiftLeft(to, from, bits)
	case to != from:
		r.or(to, from, from)
	}
}

func (m x86) loadTables(p *pool) lookUp {
	if !m.wide() {
		return m.loadQuarters(p)
	}
	table, oneHot := p.take(), p.take()
	m.load(table, constant("table", 0))
	m.load(oneHot, constant("oneHot", 0))
	return func(result, index, below vector, bit int) {
		m.op("VPERMB %s, %s, %[2]s", m.v(table), m.v(index))
		m.op("VPERMB %s, %s, %[2]s", m.v(oneHot), m.v(below))
		m.op("VPTESTMB %s, %s, K1", m.v(index), m.v(below))
		m.op("VPADDB %s, %s, K1, %[2]s", m.at(bitMask(bit)), m.v(result))
	}
}

// loadQuarters loads the table in four parts, since the look-up of AVX2 takes only sixteen bytes.
func (m x86) loadQuarters(p *pool) lookUp {
	load := func(name string, offset int) vector {
		v := p.take()
		m.op("VBROADCASTI128 %s, %s", m.at(constant(name, offset)), m.v(v))
		return v
	}
	quarters := [4]vector{load("table", 0), load("table", 16), load("table", 32), load("table", 48)}
	oneHot := load("oneHot", 0)
	shuffle := func(to, table, index vector) { m.op("VPSHUFB %s, %s, %s", m.v(index), m.v(table), m.v(to)) }
	mask := func(to, from vector, by address) { m.op("VPAND %s, %s, %s", m.at(by), m.v(from), m.v(to)) }
	blend := func(kept, other, signs vector) {
		m.op("VPBLENDVB %s, %s, %s, %[3]s", m.v(signs), m.v(other), m.v(kept))
	}
	return func(result, index, below vector, bit int) {
		signs, a, b, c := p.take(), p.take(), p.take(), p.take()
		m.shiftLeft(signs, index, 2)
		mask(index, index, constant("lowFour", 0))
		shuffle(a, quarters[0], index)
		shuffle(c, quarters[2], index)
		blend(a, c, signs)
		shuffle(b, quarters[1], index)
		shuffle(c, quarters[3], index)
		blend(b, c, signs)
		m.shiftLeft(signs, signs, 1)
		blend(a, b, signs)
		mask(below, below, constant("lowFour", 0))
		shuffle(below, oneHot, below)
		m.and(a, a, below)
		m.op("VPCMPEQB %s, %s, %[2]s", m.v(below), m.v(a))
		mask(a, a, bitMask(bit))
		m.or(result, result, a)
		p.give(signs, a, b, c)
	}
}

func (m neon) loadTables(p *pool) lookUp {
	load := func(from address) vector {
		v := p.take()
		m.load(v, from)
		return v
	}
	var table [4]vector // consecutive, as VTBL needs, since the pool is new
	for i := range table {
		table[i] = load(constant("table", 16*i))
	}
	oneHot, lowFour, lowSix := load(constant("oneHot", 0)), load(constant("lowFour", 0)), p.take()
	m.op("VMOVI $63, V%d.B16", lowSix)
	var bits [8]vector
	for bit := range bits {
		bits[bit] = load(bitMask(bit))
	}
	return func(result, index, below vector, bit int) {
		m.and(index, index, lowSix)
		m.op("VTBL V%d.B16, [V%d.B16, V%d.B16, V%d.B16, V%d.B16], V%[1]d.B16", index, table[0], table[1], table[2], table[3])
		m.and(below, below, lowFour)
		m.op("VTBL V%d.B16, [V%d.B16], V%[1]d.B16", below, oneHot)
		m.logic("VCMTST", index, index, below)
		m.choose(result, index, bits[bit])
	}
}
