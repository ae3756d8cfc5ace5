package circuit

import "math/bits"

// signal is the output of a gate: twice the gate's number, plus 1 if it is inverted.
// Gate 0 is always false, and the next ones stand for the inputs.
type signal int

const (
	never  signal = 0
	always signal = 1
)

func (s signal) not() signal { return s ^ 1 }

func (s signal) inverted() bool { return s&1 != 0 }

func (s signal) gate() int { return int(s / 2) }

// inputs is the cells of a neighborhood. The cell of bit i is gate i+1.
const inputs = 9

func input(bit int) signal { return signal(2 * (1 + bits.TrailingZeros(uint(bit)))) }

type operation uint8

// These are the gates of AVX2. None gives 1 for two zeros.
const (
	and    operation = iota
	andNot           // b and not a
	or
	xor
)

func (op operation) apply(a, b uint64) uint64 {
	return [...]uint64{and: a & b, andNot: b &^ a, or: a | b, xor: a ^ b}[op]
}

// gate is an operation on two earlier gates.
type gate struct {
	op   operation
	a, b int
}

// network is gates in an order in which they can be evaluated. No gate occurs twice.
type network struct {
	gates   []gate
	numbers map[gate]int
}

func newNetwork() *network {
	return &network{gates: make([]gate, 1+inputs), numbers: map[gate]int{}}
}

func (n *network) add(g gate) signal {
	number, ok := n.numbers[g]
	if !ok {
		number = len(n.gates)
		n.numbers[g] = number
		n.gates = append(n.gates, g)
	}
	return signal(2 * number)
}

// and passes an inversion on to its result where the gate cannot absorb it, so inverting costs nothing.
func (n *network) and(a, b signal) signal {
	a, b = min(a, b), max(a, b)
	switch {
	case a == never || a == b.not():
		return never
	case a == always || a == b:
		return b
	case a.inverted() && b.inverted():
		return n.add(gate{or, a.gate(), b.gate()}).not()
	case a.inverted():
		return n.add(gate{andNot, a.gate(), b.gate()})
	case b.inverted():
		return n.add(gate{andNot, b.gate(), a.gate()})
	}
	return n.add(gate{and, a.gate(), b.gate()})
}

func (n *network) or(a, b signal) signal { return n.and(a.not(), b.not()).not() }

func (n *network) xor(a, b signal) signal {
	a, b = min(a, b), max(a, b)
	if a.gate() == b.gate() || a.gate() == 0 {
		return a ^ b // a constant, or b with or without an inversion
	}
	return n.add(gate{xor, a.gate(), b.gate()}) | (a^b)&1
}

// keep returns the gates that an output needs, numbered anew. The last of them is the
// output, unless that is false or an input: then a gate is added that copies it.
func (n *network) keep(output int) (gates []gate) {
	if output <= inputs {
		copies := gate{or, output, output}
		if output == 0 {
			copies = gate{xor, 1, 1}
		}
		return append(make([]gate, 1+inputs), copies)
	}
	needed := make([]bool, output+1)
	needed[output] = true
	for i := output; i > inputs; i-- {
		if needed[i] {
			needed[n.gates[i].a], needed[n.gates[i].b] = true, true
		}
	}
	numbers := make([]int, len(needed))
	for i, g := range n.gates[:len(needed)] {
		if i <= inputs || needed[i] {
			numbers[i] = len(gates)
			gates = append(gates, gate{g.op, numbers[g.a], numbers[g.b]})
		}
	}
	return gates
}

// evaluate returns the value of every gate for 64 neighborhoods, from first on. Each has one bit.
func evaluate(gates []gate, first int) []uint64 {
	values := make([]uint64, 1+inputs, len(gates))
	for i := range 64 {
		for bit := range inputs {
			values[1+bit] |= uint64((first+i)>>bit&1) << i
		}
	}
	for _, g := range gates[1+inputs:] {
		values = append(values, g.op.apply(values[g.a], values[g.b]))
	}
	return values
}
