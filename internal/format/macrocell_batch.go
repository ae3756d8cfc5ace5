package format

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/boundless-life/life/internal/pattern"
)

// The children of a macrocell node lie anywhere in memory, and cache misses on them
// are the largest cost of reading a large file. So lines such as "5 2 0 4 6" are
// collected in a batch, and the children of the whole batch are prefetched, which
// lets the CPU wait for many misses at once.

// batchLines gives 256 children: more misses than a CPU can overlap, and few
// enough cache lines to stay in its L1 cache until they are used.
const batchLines = 64

type branchLine struct {
	numbers [5]int // the level and the children
	line    int
}

func (m *macrocellReader) queueBranch(line []byte) error {
	m.batch = append(m.batch, branchLine{line: m.line})
	b := &m.batch[len(m.batch)-1]
	if !parseShortNumbers(line, &b.numbers) && !parseNumbers(line, &b.numbers) || b.numbers[0] == 0 {
		m.batch = m.batch[:len(m.batch)-1]
		return cmp.Or(m.flush(), fmt.Errorf("a macrocell node is its level, from 1, and four numbers, but this is %s", excerpt(line)))
	}
	if len(m.batch) < batchLines {
		return nil
	}
	return m.flush()
}

// flush makes the nodes of the batch.
func (m *macrocellReader) flush() error {
	batch := m.batch
	m.batch = batch[:0]
	m.fetched = m.prefetch(batch)
	for i := range batch {
		if err := m.addBranch(&batch[i].numbers); err != nil {
			return atLine(batch[i].line, err)
		}
	}
	return nil
}

// prefetch reads the children into the cache. Their numbers are not checked yet, so each
// index is clamped to its list. The result only keeps the compiler from dropping the reads.
func (m *macrocellReader) prefetch(batch []branchLine) (sum uint64) {
	var indexes [batchLines][4]uint32
	for i := range batch {
		for quadrant, number := range batch[i].numbers[1:] {
			indexes[i][quadrant] = uint32(m.nodes.nearest(uint32(number)).value())
		}
	}
	var trees [4 * batchLines]*pattern.Node
	count := 0
	for i := range batch {
		switch level := batch[i].numbers[0]; {
		case level > pattern.LeafLevel:
			for _, index := range &indexes[i] {
				trees[count] = *m.live.trees.nearest(index)
				count += int(min(index, 1)) // This skips the empty node without a branch.
			}
		case level == pattern.LeafLevel:
			for _, index := range &indexes[i] {
				sum += uint64(m.live.quarters.nearest(index)[0])
			}
		default: // A block lies in its node, which has been read.
			sum += uint64(indexes[i][0] | indexes[i][1] | indexes[i][2] | indexes[i][3])
		}
	}
	for _, tree := range trees[:count] {
		if tree != nil {
			sum += uint64(tree.Level)
		}
	}
	return sum
}

// parseNumbers reads five numbers. A number above any node or level comes back as 2^31 - 1.
func parseNumbers(line []byte, numbers *[5]int) (ok bool) {
	const largest = 1<<31 - 1
	i := 0
	for n := range numbers {
		for i < len(line) && (line[i] == ' ' || line[i] == '\t') {
			i++
		}
		start, value := i, int64(0)
		for ; i < len(line) && isDigit(line[i]); i++ {
			value = min(10*value+int64(line[i]-'0'), largest)
		}
		if i == start {
			return false
		}
		numbers[n] = int(value)
	}
	return i == len(line)
}

// parseShortNumbers is a faster parseNumbers for single spaces and at most 7 digits.
// It converts the digits of a number together, in one 64-bit word, because the CPU
// cannot predict when a loop over them would end.
func parseShortNumbers(line []byte, numbers *[5]int) (ok bool) {
	const bytewise = 0x0101010101010101
	var padded [64 + 8]byte
	if len(line) >= 5*8 {
		return false
	}
	padded[copy(padded[:], line)] = ' '
	at := 0
	for n := range numbers {
		word := binary.LittleEndian.Uint64(padded[at&63:]) ^ '0'*bytewise
		// The bytes that were digits are now 0 to 9. Any other has a high bit set, or gets one by adding 6.
		digits := bits.TrailingZeros64((word+6*bytewise|word)&(0xf0*bytewise)) / 8
		at += digits + 1
		if digits%8 == 0 || padded[(at-1)&63] != ' ' {
			return false
		}
		// Drop what follows the number, then combine its digits in twos, fours and eights.
		word <<= (64 - 8*digits) & 63
		word = (10*word + word>>8) & 0x00ff00ff00ff00ff
		word = (100*word + word>>16) & 0x0000ffff0000ffff
		numbers[n] = int(uint32(10000*word + word>>32))
	}
	return at == len(line)+1
}
