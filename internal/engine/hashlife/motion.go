package hashlife

import (
	"cmp"
	"math/bits"
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// This file finds whether a node slides, and which lanes it uses. slide.go defines both.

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
	before := &w.layers.followed.before[0] // a local one would move to the heap
	w.fillWindow(before, &e.branch(n).children, &quad{})
	after := *before
	var used kernel.Window
	for t := range shipPeriod {
		for y := t; y < kernel.WindowSize-t; y++ {
			used[y] |= after[y] & inside(t)
		}
		w.stepper.Window(&after, 1)
	}
	var ruledOut headings
	for a, v := range axes {
		if !v.slides(before, &after) {
			ruledOut |= forwardOn(a)
		}
		if !v.reversed().slides(before, &after) {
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
