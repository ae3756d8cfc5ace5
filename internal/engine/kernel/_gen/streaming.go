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

// writeCopies writes the routines that do not depend on the rule's table.
func (r *routines) writeCopies() {
	r.duplicate()
	r.gather()
	r.scatter()
	r.age()
	r.remember()
}

func (r *routines) begin(name, signature string, argumentBytes int) {
	r.out.declare(name+r.suffix, signature)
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

// step returns the next state of a vector of rows. rows gives the address of those
// rows (0), of the ones above (-1) and of the ones below (1).
type step func(rows func(dy int) address) vector

// method loads the constants of one way to compute a generation, and returns its step.
type method func() step

const generationSignature = "(s *scratch, to, from *padded, rows, columns uint64) (changed uint64)"

// generation writes a routine that steps a set of rows. Each vector starts at the first
// row that is left, wherever that is, so that few rows are stepped in vain.
func (r *routines) generation(name string, load method) {
	const to, from, rows, y = first, second, third, count
	r.begin(name, generationSignature, 48)
	changed, columns := r.take(), r.take()
	r.argument(base, "s+0")
	r.argument(to, "to+8")
	r.argument(from, "from+16")
	r.argument(rows, "rows+24")
	r.argument(y, "columns+32")
	r.broadcast(columns, y)
	r.xor(changed, changed, changed)
	next := load()

	r.out.label("rows")
	r.lowestBit(y, rows)
	r.addScaled(cursor, from, y)
	cells := next(func(dy int) address { return at(cursor, (padding+dy)*rowBytes) })
	r.addScaled(cursor, to, y)
	r.addScaled(end, base, y)
	differ, bits := r.loaded(at(cursor, padding*rowBytes)), r.loaded(field(end, "rowBits", 0))
	r.store(at(cursor, padding*rowBytes), cells)
	r.xor(differ, differ, cells)
	r.orWhereShared(changed, bits, differ, columns)
	r.keepBits(rows, field(end, "rowsFrom", r.vectorBytes()), "rows")

	r.result("changed+40", changed, columns)
	r.ret()
}

func (r *routines) duplicate() {
	r.begin("duplicate", "(s *scratch) (live uint64)", 16)
	r.argument(base, "s+0")
	live := r.take()
	r.xor(live, live, live)
	for y := 0; y < windowSize; y += r.lanes() {
		cells, bits := r.loaded(row(base, "rows", y)), r.loaded(field(base, "rowBits", y*rowBytes))
		r.store(row(base, "other", y), cells)
		r.orWhereShared(live, bits, cells, cells)
		r.give(cells, bits)
	}
	r.result("live+8", live, r.take())
	r.ret()
}

// addColumns starts to count the neighbors of a vector of rows. Their number is
// ones + 2·(carry + west + middle + east).
func (r *routines) addColumns(rows func(dy int) address) (cells, ones, carry, west, middle, east vector) {
	cells, middle, below := r.loaded(rows(0)), r.loaded(rows(-1)), r.loaded(rows(1))
	ones, carry, west, east = r.take(), r.take(), r.take(), r.take()
	r.xor(ones, middle, below)
	r.and(middle, middle, below)
	r.and(east, ones, cells)
	r.or(east, east, middle)
	r.shiftLeft(west, east, 1)
	r.shiftRight(east, east, 1)
	r.xor(below, ones, cells)
	r.shiftLeft(carry, below, 1)
	r.shiftRight(below, below, 1)
	r.add3(ones, carry, below)
	r.give(below)
	return cells, ones, carry, west, middle, east
}

func (r *routines) life(rows func(dy int) address) vector { return r.survivors(r.addColumns(rows)) }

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

// countNeighbors returns a vector of rows, and the bits of each cell's number of neighbors.
func (r *routines) countNeighbors(rows func(dy int) address) (cells, ones, twos, fours, eight vector) {
	cells, ones, carry, twos, high, east := r.addColumns(rows)
	r.add3(twos, high, east)
	r.give(east)
	fours, eight = carry, r.take()
	r.and(eight, twos, carry)
	r.xor(twos, twos, carry)
	r.xor(fours, high, eight)
	r.and(eight, high, eight)
	r.give(high)
	return cells, ones, twos, fours, eight
}

// byMasks is the method for birth/survival rules on NEON, which selects in one operation.
func (r *routines) byMasks(rows func(dy int) address) vector {
	cells, ones, twos, fours, eight := r.countNeighbors(rows)
	// The bits of an index into the masks, from the lowest.
	index := []vector{cells, ones, twos, fours}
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
	r.begin("gather", "(w *Window, around *[9]*Core, bytes uintptr)", 24)
	r.argument(base, "w+0")
	r.argument(cursor, "around+8")
	r.argument(count, "bytes+16")
	for i, band := range bands {
		for j, to := range []integer{first, second, third} {
			r.loadInteger(to, at(cursor, 8*(3*i+j)))
			r.add(to, count)
		}
		for y := 0; y < band.rows; y += r.lanes() {
			offset := (band.from + y) * rowBytes
			west, middle, east := r.loaded(at(first, offset)), r.loaded(at(second, offset)), r.loaded(at(third, offset))
			r.shiftRight(west, west, coreSize)
			r.shiftLeft(east, east, coreSize)
			r.or(middle, middle, west)
			r.or(middle, middle, east)
			r.store(at(base, (band.to+y)*rowBytes), middle)
			r.give(west, middle, east)
		}
	}
	r.ret()
}

func (r *routines) scatter() {
	r.begin("scatter", "(w *Window, out, old *Core) (top, bottom, all uint64)", 48)
	r.argument(cursor, "w+0")
	r.argument(first, "out+8")
	r.argument(second, "old+16")
	top, bottom, all := r.take(), r.take(), r.take()
	for _, v := range []vector{top, bottom, all} {
		r.xor(v, v, v)
	}
	for y := 0; y < coreSize; y += r.lanes() {
		cells, old := r.loaded(at(cursor, (halo+y)*rowBytes)), r.loaded(at(second, y*rowBytes))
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
	spare := r.take()
	r.result("top+24", top, spare)
	r.result("bottom+32", bottom, spare)
	r.result("all+40", all, spare)
	r.ret()
}
