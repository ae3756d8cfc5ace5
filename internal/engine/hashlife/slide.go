package hashlife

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
// they use. Proof: the squares overlap by at least 32 cells, so up to generation 4 the
// node's cone is the union of theirs. (At the kernel's level, both are found by stepping.)
//
// Lemma 2. If a node slides, S(t+4, p) = S(t, p-v) for all (t+4, p) in its cone. Proof:
// the left side is t generations of the rule, applied to generation 4 within t cells of
// p. All those cells are in the cone, so they equal generation 0 within t cells of p-v,
// and the rule is the same everywhere. Now (t, p-v) is in the cone too, and p-v is on the
// lane of p. So by induction, every live cell of the whole cone is on a lane that is used.
//
// Theorem. Let the layers of a square slide along one axis, and let no 3×3 neighborhood
// meet lanes used by both. Then, throughout the cone, the square is the union of what
// its layers would be alone. Proof: that holds at generation 0. If it holds at t, then by
// Lemma 2 each neighborhood has live cells of at most one layer. So the square has the
// same neighborhood as that layer, and the other layer has an empty one, which stays
// empty in every rule that we run. So it holds at t+1.
//
// The result of a square of level k is in its cone, 2^(k-4) periods later. By the
// theorem and Lemma 2, it is the middle of each layer moved by 2^(k-4) times its velocity.
//
// motion.go tests the two conditions. It records lanes in a way that can only make
// layers seem closer than they are: see laneSet.

// lowestSlide is the lowest level at which a glider moves by whole leaves. Sliding
// smaller squares would need new leaves, and was measured to gain nothing.
const lowestSlide = leafLevel + 4

// slideAll stores the results of those squares of a batch to which the theorem
// applies. It returns the others. A square that is too large for the jump is among
// those, and the recursion slides its parts.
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
		// The rest goes first, since it has the machinery, which rules out sliding at once.
		rest := w.motionOf(l.rest, level, axis)
		if rest.rulesOut(backwardOn(axis)) {
			continue
		}
		forward := w.motionOf(l.forward, level, axis)
		if !forward.rulesOut(forwardOn(axis)) && rest.lanes()&forward.lanes() == 0 {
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
