package hashlife

import (
	"cmp"
	"math/bits"
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// This file finds the result of a square whose layers only slide past each other,
// and proves that result exact for every rule and every division into layers.
//
// Take an ordinary node alone, and let S(t, p) be its cell p at generation t. The
// node determines S(t, p) if p is at least t cells inside its edge: call those (t, p)
// its cone. The node slides with velocity v if
//
//	S(4, p) = S(0, p-v)   for all (4, p) in the cone.
//
// No part of v is over 2, so p-v is in the node. A lane is a line along v, and the
// node uses a lane if a cell on it is alive, in the cone, in generations 0 to 3.
//
// Lemma 1. A node slides if its nine overlapping squares do, and it uses the lanes that
// they use. For the squares overlap by at least 32 cells, so up to generation 4 the
// node's cone is the union of theirs. At the kernel's level, both are found by stepping.
//
// Lemma 2. If a node slides, S(t+4, p) = S(t, p-v) for all (t+4, p) in its cone. For
// the left side is t generations of the rule, applied to generation 4 within t cells of
// p. All those cells are in the cone, so they equal generation 0 within t cells of p-v,
// and the rule is the same everywhere. (t, p-v) is in the cone too, and p-v is on the
// lane of p. So by induction, every live cell of the whole cone is on a lane that is used.
//
// Theorem. Let the layers of a square slide along one axis, and let no 3×3 neighborhood
// meet lanes used by both. Then, throughout the cone, the square is the union of what
// its layers would be alone. For that holds at generation 0. If it holds at t, then by
// Lemma 2 each neighborhood has live cells of at most one layer. So the square has the
// same neighborhood as that layer, and the other layer has an empty one, which stays
// empty in every rule that we run. So it holds at t+1.
//
// The result of a square of level k is in its cone, 2^(k-4) periods later. By the
// theorem and Lemma 2, it is the middle of each layer moved by 2^(k-4) times its velocity.
//
// Lanes are recorded in a way that can only make layers seem closer than they are: see laneSet.

// lowestSlide is the lowest level at which a glider moves by whole leaves.
const lowestSlide = leafLevel + 4

// lane numbers the lines along v. The lanes of two cells of one neighborhood differ by at most laneReach.
func (v velocity) lane(x, y int) int { return cmp.Compare(v.y, 0)*x - cmp.Compare(v.x, 0)*y }

const laneReach = 4

// laneSet is a set of bands of laneWidth lanes, numbered modulo bandCount from the
// corner of a node. For each lane that the node uses, it has the bands of that lane and of
// the next laneReach. So if one neighborhood meets lanes of two nodes, their sets intersect.
type laneSet uint64

const (
	laneWidth = 8
	// bandCount is odd, so that streams a power of two apart do not seem to collide.
	bandCount = 51
	// bandCycle is the least n for which 2^n is 1 modulo bandCount.
	bandCycle = 8
)

// bandOf returns the band of a lane of a window.
func bandOf(lane int) laneSet { return 1 << (uint(lane+bandCount*laneWidth) / laneWidth % bandCount) }

// moved returns the set of a node after the node is moved by n times 2^log lanes. n is from -4 to 4.
func (s laneSet) moved(n, log int) laneSet {
	bands := uint(n+bandCount) << ((log - bits.TrailingZeros(laneWidth)) % bandCycle) % bandCount
	return (s<<bands | s>>(bandCount-bands)) & (1<<bandCount - 1)
}

// headings is a set of velocities: bit 2a for axes[a], and the next bit for its reverse.
type headings uint8

func forwardOn(axis int) headings  { return 1 << (2 * axis) }
func backwardOn(axis int) headings { return 2 << (2 * axis) }
func bothOn(axis int) headings     { return 3 << (2 * axis) }

// motion is what is known of how a node slides, packed into one word so that threads
// can share it. Its zero value says nothing. From the low bits up, it has:
//
//	8 bits   the headings with which the node is known not to slide
//	4 bits   one bit for the axis, if any, along which it slides with every other heading
//	51 bits  the lanes that it uses along that axis
type motion uint64

func sliding(axis int, ruledOut headings, lanes laneSet) motion {
	return motion(ruledOut) | 1<<(8+axis) | motion(lanes)<<12
}

func (m motion) ruledOut() headings       { return headings(m) }
func (m motion) rulesOut(h headings) bool { return m.ruledOut()&h == h }
func (m motion) lanes() laneSet           { return laneSet(m >> 12) }

// settles reports whether m tells all about an axis.
func (m motion) settles(axis int) bool { return m>>(8+axis)&1 != 0 || m.rulesOut(bothOn(axis)) }

// motionOf returns a motion that settles the axis for an ordinary node. If the
// jump is stopped, the motion rules out everything.
func (w *worker) motionOf(n id, level, axis int) motion {
	const unusable = motion(^headings(0))
	if n == 0 {
		return sliding(axis, 0, 0)
	}
	word := w.e.motionWord(n)
	m := motion(atomic.LoadUint64(word))
	if m.settles(axis) {
		return m
	}
	if !w.e.running() {
		return unusable
	}
	w.count(1)
	if level == kernelLevel {
		m = w.motionOfWindow(n, axis)
	} else {
		m = w.motionOfNine(n, level, axis, m.ruledOut())
	}
	if !w.e.running() { // a square that did not fit in the store has passed for empty
		return unusable
	}
	w.e.set(word, uint64(m))
	return m
}

// motionOfNine applies Lemma 1.
func (w *worker) motionOfNine(n id, level, axis int, ruledOut headings) motion {
	c := &w.e.branch(n).children
	nine := [9]id{0: c[0], 2: c[1], 6: c[2], 8: c[3]}
	var lanes laneSet
	// The corners go first, since they exist already and nearly always rule the axis out.
	for turn, i := range [9]int{0, 2, 6, 8, 1, 3, 4, 5, 7} {
		if turn == len(c) {
			w.split([]id{n}, nine[:])
		}
		if nine[i] == 0 {
			continue
		}
		m := w.motionOf(nine[i], level-1, axis)
		ruledOut |= m.ruledOut()
		if motion(ruledOut).rulesOut(bothOn(axis)) {
			return motion(ruledOut)
		}
		lanes |= m.lanes().moved(axes[axis].lane(i%3, i/3), level-2)
	}
	return sliding(axis, ruledOut, lanes)
}

// motionOfWindow steps a node of the kernel's level through one period.
func (w *worker) motionOfWindow(n id, axis int) motion {
	e := w.e
	before := e.windowOf(&e.branch(n).children, &quad{})
	after := before
	var used kernel.Window
	for t := range shipPeriod {
		for y := t; y < kernel.WindowSize-t; y++ {
			used[y] |= after[y] & inside(t)
		}
		w.stepper.Window(&after, 1)
	}
	var ruledOut headings
	for a, v := range axes {
		if !v.slides(&before, &after) {
			ruledOut |= forwardOn(a)
		}
		if !v.reversed().slides(&before, &after) {
			ruledOut |= backwardOn(a)
		}
	}
	if motion(ruledOut).rulesOut(bothOn(axis)) {
		return motion(ruledOut)
	}
	var lanes laneSet
	for y, row := range &used {
		for ; row != 0; row &= row - 1 {
			lane := axes[axis].lane(bits.TrailingZeros64(row), y)
			lanes |= bandOf(lane) | bandOf(lane+laneReach)
		}
	}
	return sliding(axis, ruledOut, lanes)
}

// inside returns the cells of a row of a window that are in the cone at generation t.
func inside(t int) uint64 { return ^uint64(0) << (2 * t) >> t }

// slides reports whether a window slides with v, given the window a period later.
func (v velocity) slides(before, after *kernel.Window) bool {
	for y := shipPeriod; y < kernel.WindowSize-shipPeriod; y++ {
		if v.mismatch(before, after, y)&inside(shipPeriod) != 0 {
			return false
		}
	}
	return true
}

// slideAll stores the results of those squares of a batch to which the theorem
// applies. It returns the others.
func (w *worker) slideAll(level int, batch []id) []id {
	e := w.e
	if w.layers == nil || level < lowestSlide || e.step < level-2 {
		return batch
	}
	others := batch[:0]
	for _, square := range batch {
		if result, ok := w.slide(e.layersOf(square), level); ok && e.running() {
			e.set(&e.branch(square).result, uint64(result)<<32|uint64(e.tag(level)))
		} else {
			others = append(others, square)
		}
	}
	return others
}

// slide returns the result of a square, if its layers slide in opposite directions on lanes of their own.
func (w *worker) slide(l layers, level int) (result id, ok bool) {
	if l.forward == 0 { // cells are loaded into the rest, whichever way they move
		for axis, v := range axes {
			if !w.motionOf(l.rest, level, axis).rulesOut(forwardOn(axis)) {
				return w.slid(layers{0, l.rest}, v), true
			}
		}
	}
	for axis, v := range axes {
		forward := w.motionOf(l.forward, level, axis)
		if forward.rulesOut(forwardOn(axis)) {
			continue
		}
		rest := w.motionOf(l.rest, level, axis)
		if !rest.rulesOut(backwardOn(axis)) && rest.lanes()&forward.lanes() == 0 {
			return w.slid(l, v), true
		}
	}
	return 0, false
}

// slid returns the result of a square whose forward layer slides with v, and whose
// rest slides the opposite way. In the time of the result, a ship moves by its velocity
// in units of a sixteenth of the square. So each layer of the result consists of
// 8×8 nodes that exist already, and only the three levels above them are new.
func (w *worker) slid(l layers, v velocity) id {
	const side, middle = 16, 4
	keys := w.keys[:2*side]
	clear(keys)
	w.e.gather(l.rest, -middle-v.x, -middle-v.y, side, keys[:side])
	w.e.gather(l.forward, -middle+v.x, -middle+v.y, side, keys[side:])
	for ; len(keys) > 0; keys = keys[:len(keys)/4] {
		w.joinAll(keys, w.joined[:len(keys)])
		for i := range len(keys) / 4 {
			keys[i] = quad(w.joined[4*i:])
		}
	}
	return w.pairOf(layers{w.joined[0], w.joined[1]})
}

// gather lays a node of the given side at (x, y) over a square of 8×8, and puts its
// descendants of side 1 that fall within that square into 16 quads, in quadrant order.
func (s *store) gather(n id, x, y, side int, quads []quad) {
	if x >= 8 || y >= 8 || x+side <= 0 || y+side <= 0 {
		return
	}
	if side == 1 {
		quads[4*quadrant(x/4, y/4)+quadrant(x/2, y/2)][quadrant(x, y)] = n
		return
	}
	half := side / 2
	for q, child := range &s.branch(n).children {
		if child != 0 {
			s.gather(child, x+q%2*half, y+q/2*half, half, quads)
		}
	}
}

// quadrant returns which child of its parent the node in column x and row y is.
func quadrant(x, y int) int { return y&1<<1 | x&1 }
