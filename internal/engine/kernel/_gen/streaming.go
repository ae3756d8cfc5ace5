package main

import "fmt"

// These repeat the kernel's constants. The kernel's tests fail if the two differ.
const (
	rowBytes   = 8
	padding    = 8
	windowSize = 64
	halo       = 8
	coreSize   = 48
	maskBytes  = 64
)

// The general registers.
const (
	base integer = iota
	cursor
	end
	first
	second
	third
	count
)

// routines writes the routines that work on a window in memory. Each has a twin in portable.go.
type routines struct {
	machine
	*pool
	out     *source
	suffix  string
	vectors int
}

func streaming(out *source, suffix string, m machine, vectors int) *routines {
	return &routines{machine: m, out: out, suffix: suffix, vectors: vectors}
}

func (r *routines) writeAll() {
	r.generation("life", r.life)
	r.generation("totalistic", r.totalistic)
	r.writeForTables()
}

// writeForTables writes only what rules that are not birth/survival need.
func (r *routines) writeForTables() {
	r.table()
	r.gather()
	r.scatter()
}

func (r *routines) begin(name, parameters string, argumentBytes int) {
	r.out.declare(name+r.suffix, parameters)
	r.out.function(name+r.suffix, argumentBytes)
	r.pool = newPool(r.vectors)
}

func (r *routines) vectorBytes() int { return r.lanes() * rowBytes }

func field(from integer, name string, offset int) address {
	return address{from, fmt.Sprintf("(scratch_%s+%d)", name, offset)}
}

// row is the address of a row of a padded array, y rows after the one that the register from points at.
func row(from integer, array string, y int) address { return field(from, array, (padding+y)*rowBytes) }

func (r *routines) loaded(from address) vector {
	v := r.take()
	r.load(v, from)
	return v
}

// loop repeats body for each vector of rows from cursor to end.
func (r *routines) loop(label string, body func()) {
	r.out.label(label)
	body()
	r.addConstant(cursor, cursor, r.vectorBytes())
	r.jumpIfBelow(cursor, end, label)
}

// beginGeneration starts a routine, and points the registers first and second at the rows from and to.
func (r *routines) beginGeneration(name string) {
	r.begin(name, "s *scratch, from, to int", 24)
	r.argument(base, "s+0")
	r.argument(first, "from+8")
	r.argument(second, "to+16")
	r.addScaled(first, base, first)
	r.addScaled(second, base, second)
}

// generation writes two passes: sums along the rows, then next on those sums.
// The second pass loads the sums at an offset of one row. In a single pass, such
// loads would stall on stores that cannot be forwarded.
func (r *routines) generation(name string, next func() vector) {
	r.beginGeneration(name)
	r.addConstant(cursor, first, -r.vectorBytes())
	r.addConstant(end, second, r.vectorBytes())
	r.loop("sums", r.sums)
	r.addConstant(cursor, first, 0)
	r.addConstant(end, second, 0)
	r.loop("next", func() { r.store(row(cursor, "rows", 0), next()) })
	r.ret()
}

// sideways is a vector of rows with the sum of each cell and those beside it, and of those two alone.
type sideways struct{ cells, low, high, pairLow, pairHigh vector }

func (r *routines) addSideways(cells vector) sideways {
	s := sideways{cells, r.take(), r.take(), r.take(), r.take()}
	r.shiftLeft(s.low, cells, 1)
	r.shiftRight(s.high, cells, 1)
	r.xor(s.pairLow, s.low, s.high)
	r.and(s.pairHigh, s.low, s.high)
	r.xor(s.low, s.pairLow, cells)
	r.and(s.high, s.pairLow, cells)
	r.or(s.high, s.high, s.pairHigh)
	return s
}

func (r *routines) sums() {
	s := r.addSideways(r.loaded(row(cursor, "rows", 0)))
	r.store(row(cursor, "pairLow", 0), s.pairLow)
	r.store(row(cursor, "pairHigh", 0), s.pairHigh)
	r.store(row(cursor, "tripleLow", 0), s.low)
	r.store(row(cursor, "tripleHigh", 0), s.high)
	r.give(s.cells, s.low, s.high, s.pairLow, s.pairHigh)
}

// column loads the "Low" or the "High" bits of the three sums that together count the neighbors.
func (r *routines) column(bit string) (above, below, beside vector) {
	return r.loaded(row(cursor, "triple"+bit, -1)), r.loaded(row(cursor, "triple"+bit, 1)), r.loaded(row(cursor, "pair"+bit, 0))
}

func (r *routines) addColumn(bit string) (low, high vector) {
	low, high, beside := r.column(bit)
	r.add3(low, high, beside)
	r.give(beside)
	return low, high
}

func (r *routines) life() vector {
	ones, carry := r.addColumn("Low")
	above, below, beside := r.column("High")
	return r.survivors(r.loaded(row(cursor, "rows", 0)), ones, carry, above, beside, below)
}

// survivors writes B3/S23. A cell is live next if exactly one of the four bits of
// weight two is set, and either the cell or the bit of weight one is set too. survivors
// overwrites all its vectors but the last.
func (r *routines) survivors(cells, ones, carry, above, beside, below vector) vector {
	r.or(ones, ones, cells)
	odd, t := cells, r.take()
	r.xor(odd, above, below)
	r.xor(t, beside, carry)
	r.xor(odd, odd, t)
	r.or(above, above, below)
	r.or(beside, beside, carry)
	r.xor(above, above, beside) // an odd count is one or three, and three has a bit in both pairs
	r.and(odd, odd, above)
	r.and(ones, ones, odd)
	r.give(odd, t, carry, above, beside)
	return ones
}

func (r *routines) totalistic() vector {
	ones, carry := r.addColumn("Low")
	twos, fours := r.addColumn("High")
	eight := r.take()
	r.and(eight, twos, carry)
	r.xor(twos, twos, carry)
	r.xor(carry, fours, eight)
	r.and(eight, fours, eight)
	r.give(fours)
	// The bits of an index into the masks, from the lowest.
	index := []vector{r.loaded(row(cursor, "rows", 0)), ones, twos, carry}
	var lookUp func(mask, bits int) vector
	merge := func(kept, other, selector vector) vector {
		r.choose(kept, other, selector)
		r.give(other)
		return kept
	}
	lookUp = func(mask, bits int) vector {
		if bits == 0 {
			return r.loaded(field(base, "masks", mask*maskBytes))
		}
		bits--
		return merge(lookUp(mask, bits), lookUp(mask+1<<bits, bits), index[bits])
	}
	return merge(lookUp(0, 4), lookUp(16, 1), eight)
}

// bands are the rows that a window takes from each row of three cores.
var bands = [3]struct{ from, to, rows int }{{coreSize - halo, 0, halo}, {0, halo, coreSize}, {0, halo + coreSize, halo}}

func (r *routines) gather() {
	r.begin("gather", "s *scratch, around *[9]*Core", 16)
	r.argument(base, "s+0")
	r.argument(cursor, "around+8")
	for i, band := range bands {
		for j, to := range []integer{first, second, third} {
			r.loadInteger(to, at(cursor, 8*(3*i+j)))
		}
		for y := 0; y < band.rows; y += r.lanes() {
			offset := (band.from + y) * rowBytes
			west, middle, east := r.loaded(at(first, offset)), r.loaded(at(second, offset)), r.loaded(at(third, offset))
			r.shiftRight(west, west, coreSize)
			r.shiftLeft(east, east, coreSize)
			r.or(middle, middle, west)
			r.or(middle, middle, east)
			r.store(row(base, "rows", band.to+y), middle)
			r.give(west, middle, east)
		}
	}
	r.ret()
}

func (r *routines) scatter() {
	r.begin("scatter", "s *scratch, out, old *Core", 24)
	r.argument(base, "s+0")
	r.argument(first, "out+8")
	r.argument(second, "old+16")
	top, bottom, all := r.take(), r.take(), r.take()
	for _, v := range []vector{top, bottom, all} {
		r.xor(v, v, v)
	}
	for y := 0; y < coreSize; y += r.lanes() {
		cells, old := r.loaded(row(base, "rows", halo+y)), r.loaded(at(second, y*rowBytes))
		r.shiftLeft(cells, cells, halo)
		r.shiftRight(cells, cells, 2*halo)
		r.shiftLeft(cells, cells, halo)
		r.store(at(first, y*rowBytes), cells)
		r.xor(old, old, cells)
		into := all
		if y < halo {
			into = top
		} else if y >= coreSize-halo {
			into = bottom
		}
		r.or(into, into, old)
		r.give(cells, old)
	}
	r.or(all, all, top)
	r.or(all, all, bottom)
	r.store(field(base, "changedTop", 0), top)
	r.store(field(base, "changedBottom", 0), bottom)
	r.store(field(base, "changedAll", 0), all)
	r.ret()
}
