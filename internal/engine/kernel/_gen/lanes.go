package main

import "fmt"

// This file writes tilesInLanes, which steps eight tiles at once, one in each lane.

const (
	vectorBytes = 64
	// stepped is the offset of the second of the laneWindows.
	stepped   = windowSize * vectorBytes
	coreBytes = coreSize * rowBytes
	self      = 4
)

// The general registers, beyond those that all routines have.
const (
	tiles   = count + 1 + iota // points at eight pointers to an Around
	around                     // one of those
	offset                     // of a row in a pair of cores
	reading                    // the window that a generation reads
	writing
)

// indexed is the address at the sum of two general registers and so many bytes.
func indexed(from, index integer, bytes int) string {
	return fmt.Sprintf("%d(%s)(%s*1)", bytes, x86Integers[from], x86Integers[index])
}

func (r inRegisters) tiles() {
	m := r.machine()
	r.function("tilesInLanes", 56)
	m.argument(base, "w+0")
	m.argument(tiles, "ahead+16")
	for lane := range 8 { // prefetchTile will need these pointers
		m.loadInteger(around, at(tiles, 8*lane))
		r.op("PREFETCHT0 %s", m.at(at(around, 0)))
		r.op("PREFETCHT0 %s", m.at(at(around, 8*8)))
	}
	m.argument(tiles, "tiles+8")
	r.gatherLanes()

	m.argument(masks, "rule+48")
	m.argument(count, "generations+32")
	m.argument(tiles, "ahead+16")
	m.argument(offset, "read+24")
	m.argument(reading, "w+0")
	r.generations(func(label string, next nextCells) {
		r.prefetchTile()
		r.stepLanes(label, next)
	})

	m.argument(tiles, "tiles+8")
	r.op("XORQ $%d, %s", coreBytes, x86Integers[offset])
	r.scatterLanes()
	m.ret()
}

// eightRows repeats body for each eight of so many rows, and moves cursor and offset along.
func (r inRegisters) eightRows(label string, rows int, body func()) {
	r.op("MOVQ $%d, %s", rows/8, x86Integers[count])
	r.label(label)
	body()
	r.op("ADDQ $%d, %s", 8*vectorBytes, x86Integers[cursor])
	r.op("ADDQ $%d, %s", 8*rowBytes, x86Integers[offset])
	r.machine().countDown(count, label)
}

func (r inRegisters) gatherLanes() {
	m := r.machine()
	m.argument(cursor, "w+0")
	for i, band := range bands {
		m.argument(offset, "read+24")
		r.eightRows(fmt.Sprint("gather", i), band.rows, func() {
			for lane := range 8 {
				m.loadInteger(around, at(tiles, 8*lane))
				r.loadCores(around, i)
				r.joinCores(plain+vector(lane), func(core integer) string { return indexed(core, offset, band.from*rowBytes) })
			}
			r.transpose(window, plain)
			for y := range 8 {
				m.store(at(cursor, y*vectorBytes), window+vector(y))
			}
		})
	}
}

// prefetchTile asks for the cache lines that the next of the tiles ahead will read and write.
// Each generation does that for one tile, so that the requests are spread over the time.
func (r inRegisters) prefetchTile() {
	m := r.machine()
	m.loadInteger(around, at(tiles, 0))
	r.op("ADDQ $8, %s", x86Integers[tiles])
	for i, band := range bands {
		r.loadCores(around, i)
		for y := band.from; y < band.from+band.rows; y += 8 {
			for _, core := range []integer{second, third} { // the tile to the west has usually fetched the first
				r.op("PREFETCHT0 %s", indexed(core, offset, y*rowBytes))
			}
		}
	}
	m.loadInteger(first, at(around, 8*self))
	r.op("SUBQ %s, %s", x86Integers[offset], x86Integers[first])
	for y := 0; y < coreSize; y += 8 {
		r.op("PREFETCHT0 %s", m.at(at(first, coreBytes+y*rowBytes)))
	}
}

// stepLanes writes one generation, when count generations are left. It steps the core's rows,
// and count-1 more above and below, which the later generations need.
func (r inRegisters) stepLanes(label string, next nextCells) {
	m := r.machine()
	const pairs = first
	r.op("IMUL3Q $%d, %s, %s", -vectorBytes, x86Integers[count], x86Integers[second])
	r.op("LEAQ %s, %s", indexed(reading, second, (halo+1)*vectorBytes), x86Integers[cursor])
	r.op("LEAQ %s, %s", m.at(at(base, stepped)), x86Integers[reading])
	r.op("LEAQ %s, %s", indexed(reading, second, (halo+1)*vectorBytes), x86Integers[writing])
	r.op("LEAQ %s, %s", m.at(at(count, coreSize/2-1)), x86Integers[pairs])

	// A pair of rows leaves the sums of two rows and the cells of one for the next pair. The
	// loop has two pairs, which hand these over in alternate registers, so nothing is copied.
	p := newPool(int(zeros))
	type handOver struct {
		sums  [2]sum
		cells vector
	}
	var state [2]handOver
	for i := range state {
		state[i] = handOver{[2]sum{{p.take(), p.take()}, {p.take(), p.take()}}, p.take()}
	}
	lower := p.take()
	load := func(to handOver, y int) {
		for i, cells := range []vector{lower, to.cells} {
			m.load(cells, at(cursor, (y+i)*vectorBytes))
			r.addRow(to.sums[i], cells)
		}
	}
	load(state[0], -1)
	r.label(label + "Rows")
	for i, old := range state {
		fresh := state[1-i]
		load(fresh, 2*i+1)
		r.stepPair(p, old.cells, lower, [4]sum{old.sums[0], old.sums[1], fresh.sums[0], fresh.sums[1]}, next)
		m.store(at(writing, 2*i*vectorBytes), old.cells)
		m.store(at(writing, (2*i+1)*vectorBytes), lower)
		if i == 0 {
			r.op("DECQ %s", x86Integers[pairs])
			r.op("JZ %sDone", label)
		}
	}
	r.op("ADDQ $%d, %s", 4*vectorBytes, x86Integers[cursor])
	r.op("ADDQ $%d, %s", 4*vectorBytes, x86Integers[writing])
	m.countDown(pairs, label+"Rows")
	r.label(label + "Done")
}

func (r inRegisters) scatterLanes() {
	m := r.machine()
	const core, changes, all, top, result, bit = spare, spare + 1, spare + 2, spare + 3, spare + 4, spare + 5
	constant := func(to vector, value string) {
		r.op("MOVQ $%s, %s", value, x86Integers[first])
		r.op("VPBROADCASTQ %s, %s", x86Integers[first], m.v(to))
	}
	// compare returns the columns in which some rows have changed.
	compare := func(to vector, from, rows int) {
		m.xor(to, zeros, zeros)
		for y := from; y < from+rows; y++ {
			m.load(window, at(base, y*vectorBytes))
			r.op("VPTERNLOGQ $0x%02x, %s, %s, %s", inA|(inB^inC), m.at(at(base, stepped+y*vectorBytes)), m.v(window), m.v(to))
		}
	}
	compare(top, halo, halo)
	constant(core, "const_CoreMask")
	m.xor(all, zeros, zeros)
	r.op("LEAQ %s, %s", m.at(at(base, halo*vectorBytes)), x86Integers[cursor])
	r.eightRows("scatter", coreSize, func() {
		m.xor(changes, zeros, zeros)
		for y := range vector(8) {
			r.op("VPANDQ %s, %s, %s", m.at(at(cursor, stepped+int(y)*vectorBytes)), m.v(core), m.v(window+y))
			r.op("VPTERNLOGQ $0x%02x, %s, %s, %s", inA|(inB^inC), m.at(at(cursor, int(y)*vectorBytes)), m.v(window+y), m.v(changes))
		}
		m.or(all, all, changes)
		r.transpose(plain, window)
		for lane := range 8 {
			m.loadInteger(around, at(tiles, 8*lane))
			m.loadInteger(first, at(around, 8*self))
			r.op("VMOVDQU64 %s, %s", m.v(plain+vector(lane)), indexed(first, offset, 0))
		}
	})

	// changes is now that of the last eight rows. The rest is diff.neighbors for each lane.
	m.xor(result, zeros, zeros)
	for x, columns := range []string{"const_westHalo", "const_CoreMask", "const_eastHalo"} {
		constant(core, columns)
		for y, rows := range []vector{top, all, changes} {
			constant(bit, fmt.Sprint(1<<(3*y+x)))
			m.orWhereShared(result, bit, rows, core)
		}
	}
	m.argument(first, "changed+40")
	r.op("VPMOVQD %s, %s", m.v(result), m.at(at(first, 0)))
}
