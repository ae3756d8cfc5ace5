package circuit

import (
	"slices"

	"github.com/boundless-life/life/internal/rule"
)

// ring is a cell's neighbors, clockwise from the north. The even ones share an edge with it.
var ring = [8]int{rule.N, rule.NE, rule.E, rule.SE, rule.S, rule.SW, rule.W, rule.NW}

// addFeatures adds the signals that the search builds on, and returns them. Each stays the same when
// a neighborhood is turned or flipped, and together they tell all of Hensel's shapes apart.
// The cells that are not among the neighbors count as dead.
func (n *network) addFeatures(neighbors int) []signal {
	var live, dead [8]signal
	for i, bit := range ring {
		if neighbors&bit != 0 {
			live[i] = input(bit)
		}
		dead[i] = live[i].not()
	}
	// The counts come last. They have many values, which can then take the registers of the inputs.
	shapes := append(n.shapes(live), n.shapes(dead)...)
	edges, corners := n.countFour(live, 0), n.countFour(live, 1)
	return slices.Concat([]signal{input(rule.Center)}, edges[:], corners[:], n.sum(edges, corners), shapes)
}

// countFour returns the bits of the count of the live edges, or of the corners if first is 1.
func (n *network) countFour(cells [8]signal, first int) [3]signal {
	a, b, c, d := cells[first], cells[first+4], cells[first+2], cells[first+6]
	odd1, odd2, both1, both2 := n.xor(a, b), n.xor(c, d), n.and(a, b), n.and(c, d)
	return [3]signal{n.xor(odd1, odd2), n.or(n.xor(both1, both2), n.and(odd1, odd2)), n.and(both1, both2)}
}

// sum adds two counts of up to four. It returns the bits of the sum and the steps toward them.
func (n *network) sum(a, b [3]signal) []signal {
	ones, carry := n.xor(a[0], b[0]), n.and(a[0], b[0])
	oneTwo := n.xor(a[1], b[1])
	twos, carryTwos := n.xor(oneTwo, carry), n.or(n.and(a[1], b[1]), n.and(oneTwo, carry))
	fours, eight := n.or(n.xor(a[2], b[2]), carryTwos), n.and(a[2], b[2])
	return []signal{ones, carry, oneTwo, twos, carryTwos, fours, eight}
}

// shapes returns a signal for each of some small shapes, which tells whether the cells contain it.
func (n *network) shapes(cells [8]signal) []signal {
	at := func(i int) signal { return cells[i%8] }
	either := func(i int) signal { return n.or(at(i+7), at(i+1)) }
	both := func(i int) signal { return n.and(at(i+7), at(i+1)) }
	// anyTurn is true if, in some turn, the cell first is there and so is what partner gives for the place after it.
	anyTurn := func(first, after int, partner func(int) signal) (found signal) {
		for i := first; i < 8; i += 2 {
			found = n.or(found, n.and(at(i), partner(i+after)))
		}
		return found
	}
	return []signal{
		n.or(n.and(at(0), at(4)), n.and(at(2), at(6))), // 2i
		n.or(n.and(at(1), at(5)), n.and(at(3), at(7))), // 2n
		n.and(n.or(at(0), at(4)), n.or(at(2), at(6))),  // 2e
		n.and(n.or(at(1), at(5)), n.or(at(3), at(7))),  // 2c
		anyTurn(0, 0, either),                          // 2a
		anyTurn(0, 4, either),                          // 2k
		anyTurn(0, 0, both),                            // 3i
		anyTurn(0, 4, both),                            // 3y
		anyTurn(1, 0, both),                            // 3a
		anyTurn(1, 4, both),                            // 3k
	}
}
