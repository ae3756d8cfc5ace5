package main

import "fmt"

// This file has two methods for any rule. In both a byte stands for one cell, so eight
// look-ups make a vector of rows, one for each bit of its bytes. Six cells of a
// neighborhood pick a byte of the rule's table, and the three below pick a bit of it.

// constant is an address in the scratch's tables.
func constant(name string, index int) address {
	return address{base, fmt.Sprintf("(scratch_tables+tables_%s+%d)", name, index*maskBytes)}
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

// lookUp sets one bit of each byte of result to the next state of a cell. The
// low six bits of a byte of index are three cells of the row above and three of
// the cell's own; the low three bits of a byte of below are the rest. It may
// overwrite index and below.
type lookUp func(result, index, below vector, bit int)

// wideTables is a machine that can look bytes up in a table of 64.
type wideTables interface {
	// loadTables loads the rule's tables into registers, and returns the look-up that uses them.
	loadTables(*routines) lookUp
}

// byWideTable is the method for NEON and for AVX-512 with VBMI. Shifting a row brings
// the cells around every eighth one to the bottom of a byte.
func (r *routines) byWideTable() step {
	lookUp := r.machine.(wideTables).loadTables(r)
	low := r.loaded(constant("lowThree", 0))
	return func(rows func(dy int) address) vector {
		above, own, below := r.loaded(rows(-1)), r.loaded(rows(0)), r.loaded(rows(1))
		result, index, other := r.take(), r.take(), r.take()
		r.xor(result, result, result)
		for bit := range 8 {
			r.shift(index, above, 4-bit)
			r.shift(other, own, 1-bit)
			r.choose(index, other, low)
			r.shift(other, below, 1-bit)
			lookUp(result, index, other, bit)
		}
		r.give(above, own, below, index, other)
		return result
	}
}

func (m x86) loadTables(r *routines) lookUp {
	table, oneHot := r.loaded(constant("table", 0)), r.loaded(constant("oneHot", 0))
	return func(result, index, below vector, bit int) {
		m.op("VPERMB %s, %s, %[2]s", m.v(table), m.v(index))
		m.op("VPERMB %s, %s, %[2]s", m.v(oneHot), m.v(below))
		m.setBit(result, index, below, bit)
	}
}

func (m neon) loadTables(r *routines) lookUp {
	var table [4]vector // consecutive, as VTBL needs, since no vector has gone back to the pool
	for i := range table {
		table[i] = r.loaded(address{base, fmt.Sprintf("(scratch_tables+tables_table+%d)", 16*i)})
	}
	oneHot, lowFour, lowSix := r.loaded(constant("oneHot", 0)), r.loaded(constant("lowFour", 0)), r.take()
	m.op("VMOVI $63, V%d.B16", lowSix)
	var bits [8]vector
	for bit := range bits {
		bits[bit] = r.loaded(constant("bit", bit))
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

// byNibbles is the method for an x86 that has only tables of 16 bytes. Two cells side by
// side share the index i, and the four cells below them. The cells o on a cell's outer
// side choose among four tables:
//
//	o i i o
//	o i i o
//	b b b b
func (r *routines) byNibbles() step {
	m := nibbleTables{r.machine.(x86), r, map[address]vector{}}
	if m.wide() { // AVX2 has too few registers, and loads each table as it needs it
		for _, table := range []address{constant("oneHot", 0), constant("oneHot", 1)} {
			m.held[table] = r.loaded(table)
		}
		for i := range 8 {
			m.held[constant("nibbles", i)] = r.loaded(constant("nibbles", i))
		}
	}
	lowFour := r.loaded(constant("lowFour", 0))
	nibble := func(from vector, lowestBit int) vector {
		v := r.take()
		if lowestBit != 0 {
			r.shift(v, from, -lowestBit)
			from = v
		}
		r.and(v, from, lowFour)
		return v
	}
	return func(rows func(dy int) address) vector {
		above, own, below := r.loaded(rows(-1)), r.loaded(rows(0)), r.loaded(rows(1))
		// Swapping pairs of bits between the two rows leaves an index in each nibble.
		indexes := [2]vector{r.take(), r.loaded(constant("lowPairs", 0))}
		r.shiftRight(indexes[0], above, 2)
		r.xor(indexes[0], indexes[0], own)
		r.and(indexes[1], indexes[1], indexes[0])
		r.shiftLeft(indexes[0], indexes[1], 2)
		r.xor(indexes[0], indexes[0], above)
		r.xor(indexes[1], indexes[1], own)

		result := r.take()
		r.xor(result, result, result)
		for pair := range 4 {
			index, four := nibble(indexes[pair%2], pair/2*4), nibble(below, 2*pair-1)
			for cell, outer := range [2]int{2*pair - 1, 2*pair + 2} {
				entry := m.lookUpNibble(cell, index, above, own, outer)
				oneHot := m.shuffled(constant("oneHot", cell), four)
				m.setBit(result, entry, oneHot, 2*pair+cell)
				r.give(entry, oneHot)
			}
			r.give(index, four)
		}
		r.give(above, own, below, indexes[0], indexes[1])
		return result
	}
}

// nibbleTables looks bytes up in the tables of byNibbles.
type nibbleTables struct {
	x86
	r    *routines
	held map[address]vector // the tables that stay in registers
}

// shuffled looks each byte of index up in a table of 16.
func (m nibbleTables) shuffled(table address, index vector) vector {
	v := m.r.take()
	from, ok := m.held[table]
	if !ok {
		m.load(v, table)
		from = v
	}
	m.op("VPSHUFB %s, %s, %s", m.v(index), m.v(from), m.v(v))
	return v
}

// lookUpNibble looks index up in one of a cell's four tables. The bit outer of each byte
// of above and own chooses which. That bit may lie in the byte before or after.
func (m nibbleTables) lookUpNibble(cell int, index, above, own vector, outer int) vector {
	table := func(i int) address { return constant("nibbles", 4*cell+i) }
	selector := m.r.take()
	// selectBy makes the blends that follow take the bytes in which a row has the bit outer.
	selectBy := func(row vector) {
		m.r.shift(selector, row, 7-outer)
		if m.wide() {
			m.op("VPMOVB2M %s, K2", m.v(selector))
		}
	}
	blend := func(kept, other vector) {
		if m.wide() {
			m.op("VMOVDQU8 %s, K2, %s", m.v(other), m.v(kept))
		} else {
			m.op("VPBLENDVB %s, %s, %s, %[3]s", m.v(selector), m.v(other), m.v(kept))
		}
		m.r.give(other)
	}
	selectBy(above)
	var halves [2]vector
	for i := range halves {
		halves[i] = m.shuffled(table(2*i), index)
		if m.wide() { // the look-up itself can blend
			m.op("VPSHUFB %s, %s, K2, %s", m.v(index), m.v(m.held[table(2*i+1)]), m.v(halves[i]))
		} else {
			blend(halves[i], m.shuffled(table(2*i+1), index))
		}
	}
	selectBy(own)
	blend(halves[0], halves[1])
	m.r.give(selector)
	return halves[0]
}

// setBit sets a bit in each byte of result where entry has the bit that oneHot has. It
// must be called for the bits from 0 to 7 in turn, and may overwrite entry.
func (m x86) setBit(result, entry, oneHot vector, bit int) {
	if m.wide() {
		m.op("VPTESTMB %s, %s, K1", m.v(entry), m.v(oneHot))
		m.op("VPADDB %s, %s, K1, %[2]s", m.at(constant("bit", bit)), m.v(result))
		return
	}
	m.and(entry, entry, oneHot)
	m.op("VPCMPEQB %s, %s, %[2]s", m.v(oneHot), m.v(entry))
	// The average with 0 or 255 shifts a byte right, and brings the new bit in at the top.
	m.op("VPAVGB %s, %s, %[2]s", m.v(entry), m.v(result))
}
