package circuit

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync"
)

// cases is a set of the neighborhoods that the search looks at: one of each kind that the
// features tell apart. The features are isotropic, so eight neighbors give at most Hensel's 102
// kinds. Six neighbors and the cell have only 128 neighborhoods.
type cases struct{ low, high uint64 }

const maxCases = 128

func (c cases) and(d cases) cases    { return cases{c.low & d.low, c.high & d.high} }
func (c cases) andNot(d cases) cases { return cases{c.low &^ d.low, c.high &^ d.high} }
func (c cases) xor(d cases) cases    { return cases{c.low ^ d.low, c.high ^ d.high} }
func (c cases) count() int           { return bits.OnesCount64(c.low) + bits.OnesCount64(c.high) }

func (c *cases) add(i int) {
	if i < 64 {
		c.low |= 1 << i
	} else {
		c.high |= 1 << (i - 64)
	}
}

// goal is a function to build. It must be true in the cases on and false in the
// cases off, and may be anything in the rest.
type goal struct{ on, off cases }

func (g goal) within(c cases) goal  { return goal{g.on.and(c), g.off.and(c)} }
func (g goal) outside(c cases) goal { return goal{g.on.andNot(c), g.off.andNot(c)} }

// flipped returns the goal that gives g when it is xored with a signal that is true in c.
func (g goal) flipped(c cases) goal {
	c = c.and(g.on.xor(g.off))
	return goal{g.on.xor(c), g.off.xor(c)}
}

// entropy is the bits that it takes to say which of the goal's cases are on. It is 0 only for a constant.
func (g goal) entropy() float64 {
	on, off, logs := g.on.count(), g.off.count(), logFactorials()
	return logs[on+off] - (logs[on] + logs[off])
}

var logFactorials = sync.OnceValue(func() *[maxCases + 1]float64 {
	var logs [maxCases + 1]float64
	for i := 1; i <= maxCases; i++ {
		logs[i] = logs[i-1] + math.Log2(float64(i))
	}
	return &logs
})

// search builds a goal from the features, much as one grows a decision tree. Each step
// takes the signal that seems to leave the fewest gates, and is never undone.
type search struct {
	*network
	values []cases // for each gate, the cases in which it is true
	// gatesPerBit turns the entropy of a goal into an estimate of its gates.
	gatesPerBit float64
	pool        []signal // the features, and all that has been built from them
	used        big.Int  // has a bit for each gate that the circuit needs so far
}

// build returns a signal that meets a goal.
func (s *search) build(g goal) signal {
	if g.on == (cases{}) {
		return never
	}
	if g.off == (cases{}) {
		return always
	}
	x, byXor := s.choose(g)
	s.use(x)
	if byXor {
		return s.use(s.xor(x, s.build(g.flipped(s.value(x)))))
	}
	if g.within(s.value(x)).entropy() < g.outside(s.value(x)).entropy() {
		x = x.not()
	}
	// The easier side is built first, and then corrected on the other.
	easier := s.build(g.outside(s.value(x)))
	correction := s.build(g.within(s.value(x)).flipped(s.value(easier)))
	return s.use(s.xor(easier, s.use(s.and(x, correction))))
}

// choose returns the signal that divides the cases of a goal best, or that leaves the easiest goal
// if xored with it. Some feature always divides them, and an xor must lower the entropy, so the search ends.
func (s *search) choose(g goal) (best signal, byXor bool) {
	// A part that is not constant takes a gate to be joined, besides its own.
	gates := func(part goal) float64 { return min(part.entropy(), 1) + s.gatesPerBit*part.entropy() }
	fewest := math.Inf(1)
	var counted big.Int
	for _, x := range s.pool {
		in, out, flipped := g.within(s.value(x)), g.outside(s.value(x)), g.flipped(s.value(x))
		if in == g || out == g {
			continue
		}
		price := float64(s.unused(x.gate(), counted.SetInt64(0)))
		if total := price + gates(in) + gates(out); total < fewest {
			best, byXor, fewest = x, false, total
		}
		if total := price + gates(flipped); total < fewest && flipped.entropy() < g.entropy() {
			best, byXor, fewest = x, true, total
		}
	}
	return best, byXor
}

// value returns the cases in which a signal is true.
func (s *search) value(x signal) cases {
	for _, g := range s.gates[len(s.values):] {
		a, b := s.values[g.a], s.values[g.b]
		s.values = append(s.values, cases{g.op.apply(a.low, b.low), g.op.apply(a.high, b.high)})
	}
	if x.inverted() {
		return s.values[x.gate()].xor(cases{math.MaxUint64, math.MaxUint64})
	}
	return s.values[x.gate()]
}

// unused counts the gates that the circuit would gain with one of them, and adds them to a set.
func (s *search) unused(number int, counted *big.Int) int {
	if number <= inputs || s.used.Bit(number)|counted.Bit(number) != 0 {
		return 0
	}
	counted.SetBit(counted, number, 1)
	return 1 + s.unused(s.gates[number].a, counted) + s.unused(s.gates[number].b, counted)
}

// use makes a signal a part of the circuit, which later steps can have for nothing.
func (s *search) use(x signal) signal {
	s.unused(x.gate(), &s.used)
	if !slices.Contains(s.pool, x) && !slices.Contains(s.pool, x.not()) {
		s.pool = append(s.pool, x)
	}
	return x
}
