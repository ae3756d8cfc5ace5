package hashlife

import (
	"context"
	"math/big"
	"math/bits"
)

// highestSmallLevel is the last level whose 4^level cells can be counted in a uint64.
const highestSmallLevel = 31

// Population returns the number of live cells, without copying them.
func (e *Engine) Population() *big.Int {
	// The counts take less memory than a copy would. Only a context's end makes this fail.
	_ = e.makeRoomForCopy(context.Background())
	if e.populations == nil {
		e.populations = map[id]uint64{}
	}
	population := e.countLarge(e.root, e.level, map[id]*big.Int{})
	if !e.worthCaching(len(e.populations)) {
		e.populations = nil
	}
	return population
}

// countLarge returns the population of a node of any level.
func (e *Engine) countLarge(n id, level int, counted map[id]*big.Int) *big.Int {
	if n == 0 || level <= highestSmallLevel {
		return new(big.Int).SetUint64(e.countSmall(n))
	}
	if counted[n] == nil {
		sum := new(big.Int)
		for _, child := range e.branch(n).children {
			sum.Add(sum, e.countLarge(child, level-1, counted))
		}
		counted[n] = sum
	}
	return counted[n]
}

// countSmall returns the population of a node up to highestSmallLevel.
func (e *Engine) countSmall(n id) (sum uint64) {
	if e.isStack(n) {
		n = e.planesOf(n)[0]
	}
	if n == 0 {
		return 0
	}
	if n&leafBit != 0 {
		for _, row := range e.leaf(n) {
			sum += uint64(bits.OnesCount32(row))
		}
		return sum
	}
	sum, ok := e.populations[n]
	if !ok {
		for _, child := range e.branch(n).children {
			sum += e.countSmall(child)
		}
		e.populations[n] = sum
	}
	return sum
}
