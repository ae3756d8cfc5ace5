package circuit

import (
	"encoding/binary"
	"math"
	"slices"
)

// The code is a function with a convention of its own. The cell of bit i of a neighborhood is in
// the register Y(i+1), and the result is left in Y1. It may change any vector register but Y0, and
// no other register. CX points at a Spills.

// Spills is the memory for the values that the code has no register for.
type Spills [32][4]uint64

const (
	registers      = 16
	resultRegister = 1
)

// The opcodes all follow the bytes 66 0F, which the VEX prefix stands for.
var opcodes = [...]byte{and: 0xdb, andNot: 0xdf, or: 0xeb, xor: 0xef}

const ret = 0xc3

// assembler gives registers to the gates in order. When all are taken, the value that is needed last goes to memory.
type assembler struct {
	code    []byte
	uses    [][]int        // for each gate, the gates still to come that read it
	held    [registers]int // the gate in each register, or 0
	spilled []int          // the gate in each slot of the Spills
}

// assemble returns the code for some gates, or nil if it needs more than a Spills.
func assemble(gates []gate) []byte {
	a := assembler{uses: make([][]int, len(gates))}
	for i, g := range gates {
		if i <= inputs {
			a.held[i] = i
		} else {
			a.uses[g.a] = append(a.uses[g.a], i)
			a.uses[g.b] = append(a.uses[g.b], i)
		}
	}
	for i := 1 + inputs; i < len(gates); i++ {
		g := gates[i]
		x, y := a.fetch(g.a), a.fetch(g.b)
		a.uses[g.a] = a.uses[g.a][1:]
		a.uses[g.b] = a.uses[g.b][1:]
		to := resultRegister
		if i < len(gates)-1 {
			to = a.vacate()
		}
		a.held[to] = i
		a.operate(opcodes[g.op], to, x, y)
	}
	if len(a.spilled) > len(Spills{}) {
		return nil
	}
	return append(a.code, ret)
}

// nextUse returns the gate that reads a gate's value next, or MaxInt if none does.
func (a *assembler) nextUse(gate int) int {
	if len(a.uses[gate]) == 0 {
		return math.MaxInt
	}
	return a.uses[gate][0]
}

// fetch returns the register that holds a gate's value, and loads it if none does.
func (a *assembler) fetch(gate int) int {
	register := slices.Index(a.held[:], gate)
	if register < 0 {
		register = a.vacate()
		a.held[register] = gate
		a.move(load, register, slices.Index(a.spilled, gate))
	}
	return register
}

// vacate returns the register whose value is needed last, after saving that value.
func (a *assembler) vacate() int {
	register := 1
	for other := 2; other < registers; other++ {
		if a.nextUse(a.held[other]) > a.nextUse(a.held[register]) {
			register = other
		}
	}
	if gate := a.held[register]; len(a.uses[gate]) > 0 && !slices.Contains(a.spilled, gate) {
		slot := slices.IndexFunc(a.spilled, func(other int) bool { return len(a.uses[other]) == 0 })
		if slot < 0 {
			slot = len(a.spilled)
			a.spilled = append(a.spilled, 0)
		}
		a.spilled[slot] = gate
		a.move(store, register, slot)
	}
	return register
}

// instruction encodes an instruction on 256 bits up to its ModRM byte, with the three-byte VEX prefix.
// reg and rm are the two operands of that byte, and source is the third.
func (a *assembler) instruction(prefix, opcode, mode byte, reg, source, rm int) {
	const vex, noIndex, map0F, length256 = 0xc4, 0x40, 0x01, 0x04
	a.code = append(a.code, vex,
		byte(^reg&8<<4|^rm&8<<2)|noIndex|map0F,
		byte(^source&15<<3)|length256|prefix,
		opcode, mode<<6|byte(reg&7<<3|rm&7))
}

// operate encodes an operation on registers.
func (a *assembler) operate(opcode byte, to, x, y int) {
	const prefix66, inRegister = 1, 3
	a.instruction(prefix66, opcode, inRegister, to, x, y)
}

// load and store are the opcodes of VMOVDQU.
const load, store = 0x6f, 0x7f

// move encodes a load or a store between a register and a slot of the Spills.
func (a *assembler) move(opcode byte, register, slot int) {
	const prefixF3, offset32, cx, slotBytes = 2, 2, 1, 32
	a.instruction(prefixF3, opcode, offset32, register, 0, cx)
	a.code = binary.LittleEndian.AppendUint32(a.code, uint32(slot*slotBytes))
}
