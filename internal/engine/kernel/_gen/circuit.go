package main

import (
	"fmt"
	"strings"
)

// This file writes the circuit that the kernel's circuit.go describes. The code has the
// gates for every count and every shape, and branches around those that the rule does not use.

const outcomeBytes = 2 * rowBytes

// flags is the general register that tells which parts of the circuit the rule uses.
const flags = count + 1

// circuit is the state of writing one vector's gates. Its operands are in the assembler's
// spelling, so that each may be a register or an address: AVX2 has too few registers for all.
type circuit struct {
	x86
	r         *routines
	center    string
	neighbors [8]string
}

func (r *routines) byCircuit() step {
	return func(rows func(dy int) address) vector {
		c := &circuit{x86: r.machine.(x86), r: r}
		countBits := c.countNeighbors(rows)
		if !c.wide() {
			r.give(temporary) // no operation from here on needs it
		}
		result := r.take()
		r.xor(result, result, result)
		for count, shapes := range shapesByCount() {
			c.addCount(result, countBits, count, shapes)
		}
		return result
	}
}

// countNeighbors finds the operands, and returns the low three bits of the count.
func (c *circuit) countNeighbors(rows func(dy int) address) [3]vector {
	r := c.r
	var operands [3][3]string
	var west, east, low, high [3]vector
	for y := range 3 {
		low[y], high[y], west[y], east[y] = r.loaded(rows(y-1)), r.take(), r.take(), r.take()
		r.shiftLeft(west[y], low[y], 1)
		r.shiftRight(east[y], low[y], 1)
		operands[y] = [3]string{c.v(west[y]), c.at(rows(y - 1)), c.v(east[y])}
	}
	c.center = operands[1][1]
	for i, offset := range offsets {
		c.neighbors[i] = operands[1+offset[1]][1+offset[0]]
	}

	c.loadInteger(flags, address{base, "(scratch_circuit+circuit_ignored)"})
	for i, diagonal := range [2][2]vector{{east[0], west[2]}, {west[0], east[2]}} {
		c.rarely(fmt.Sprint("ignored", i), 1<<i, func() {
			for _, corner := range diagonal {
				r.xor(corner, corner, corner)
			}
		})
	}

	for _, y := range []int{0, 2} {
		c.move(high[y], west[y])
		r.add3(low[y], high[y], east[y])
	}
	r.xor(low[1], west[1], east[1])
	r.and(high[1], west[1], east[1])
	r.add3(low[0], low[1], low[2])
	r.add3(high[0], high[1], high[2])
	ones, carry, twos, fours := low[0], low[1], high[0], high[1]
	r.and(low[2], twos, carry)
	r.xor(twos, twos, carry)
	r.xor(fours, fours, low[2])
	r.give(carry, low[2], high[2])
	return [3]vector{ones, twos, fours}
}

// addCount adds to result the cells that have so many neighbors and that are live next.
func (c *circuit) addCount(result vector, countBits [3]vector, count int, shapes []shape) {
	r := c.r
	member := func(name string, offset int) address {
		return address{base, fmt.Sprintf("(scratch_circuit+circuit_counts+%d*ofCount__size+ofCount_%s+%d)", count, name, offset)}
	}
	excepted, done := fmt.Sprint("excepted", count), fmt.Sprint("counted", count)
	c.loadInteger(flags, member("used", 0))
	c.op("TESTL %s, %[1]s", x86Integers[flags])
	c.op("JZ %s", done)
	lives := c.outcome(member("usual", 0), member("usual", rowBytes))
	c.op("TESTL $const_anyShape, %s", x86Integers[flags])
	c.op("JZ %s", excepted)
	for i, s := range shapes {
		c.rarely(fmt.Sprintf("shape%d_%d", count, i), 1<<i, func() {
			f, inverted := s.formula()
			matches := c.evaluate(f)
			flips := c.outcome(member("flips", i*outcomeBytes), member("flips", i*outcomeBytes+rowBytes))
			c.keepWhere(flips, matches, !inverted)
			r.xor(lives, lives, flips)
			r.give(matches, flips)
		})
	}
	c.label(excepted)
	for i, bit := range countBits {
		c.keepWhere(lives, bit, count>>i&1 != 0)
	}
	r.or(result, result, lives)
	r.give(lives)
	c.label(done)
}

// rarely writes code that runs only if the register flags has a bit. The code lies after
// the routine's end, since a branch that is not taken is cheaper than one that is.
func (c *circuit) rarely(label string, bit int, write func()) {
	c.op("TESTL $%d, %s", bit, x86Integers[flags])
	c.op("JNZ %s", label)
	c.label(label + "Done")
	start := c.text.Len()
	c.label(label)
	write()
	c.op("JMP %sDone", label)
	c.outOfLine.Write(c.text.Bytes()[start:])
	c.text.Truncate(start)
}

// keepWhere clears the bits of kept in which selector does not have the given value.
func (c *circuit) keepWhere(kept, selector vector, value bool) {
	if value {
		c.and(kept, kept, selector)
	} else {
		c.logic("VPANDN", kept, selector, kept)
	}
}

// outcome returns the bit that an outcome gives to each cell, by the cell's own state.
func (c *circuit) outcome(ifDead, toggleIfLive address) vector {
	v, dead := c.r.take(), c.r.take()
	c.op("VPBROADCASTQ %s, %s", c.at(toggleIfLive), c.v(v))
	c.op("VPBROADCASTQ %s, %s", c.at(ifDead), c.v(dead))
	c.op("%s %s, %s, %[3]s", c.pick("VPAND", "VPANDQ"), c.center, c.v(v))
	c.xor(v, v, dead)
	c.r.give(dead)
	return v
}

// evaluate returns the value of a formula in a vector of its own.
func (c *circuit) evaluate(f *formula) vector {
	if f.a == nil {
		v := c.r.take()
		c.op("%s %s, %s", c.pick("VMOVDQU", "VMOVDQU64"), c.neighbors[f.neighbor], c.v(v))
		return v
	}
	name := c.pick("VPOR", "VPORQ")
	if f.and {
		name = c.pick("VPAND", "VPANDQ")
	}
	inRegister := func(f *formula) bool { return f.a == nil && !strings.Contains(c.neighbors[f.neighbor], "(") }
	a, b := f.a, f.b
	if a.registers() < b.registers() || a.a == nil && inRegister(b) {
		a, b = b, a
	}
	if inRegister(a) {
		v := c.r.take()
		c.op("%s %s, %s, %s", name, c.neighbors[b.neighbor], c.neighbors[a.neighbor], c.v(v))
		return v
	}
	v := c.evaluate(a)
	second := c.neighbors[b.neighbor]
	if b.a != nil {
		other := c.evaluate(b)
		defer c.r.give(other)
		second = c.v(other)
	}
	c.op("%s %s, %s, %[3]s", name, second, c.v(v))
	return v
}
