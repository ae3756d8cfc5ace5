package kernel

// These values affect only speed.
const (
	// inTurn is how many windows advance steps in turn. A generation cannot begin until the
	// last has found which rows changed, so the CPU needs other work meanwhile.
	inTurn = 2
	// A window goes in a lane if it has crowdedRows rows in use and makes laneGenerations.
	// Otherwise skipping its rows is quicker than transposing it and stepping them all.
	crowdedRows     = 24
	laneGenerations = 4
)

type (
	// inLanes advances four windows at once. It overwrites lanes.
	inLanes func(lanes *fourWindows, windows *[4]*Window, generations, margin int)
	// fourWindows holds a window in each lane of AVX2.
	fourWindows [WindowSize][4]uint64
)

// batch holds the windows that wait for others to be stepped with.
type batch struct {
	sparse  [inTurn]*scratch
	crowded [4]*scratch
	windows [4]*Window // those of crowded
	lanes   *fourWindows
}

func (s *Stepper) newBatch() *batch {
	b := new(batch)
	for i := range b.sparse {
		b.sparse[i] = s.clone()
	}
	if s.stepFour != nil {
		b.lanes = new(fourWindows)
		for i := range b.crowded {
			b.crowded[i] = s.clone()
		}
	}
	return b
}

// advanceMany is advance for n windows. It calls load to fill each, in order, and finish
// when one has been stepped, in any order.
func (s *Stepper) advanceMany(n, generations, margin int, load, finish func(i int, w *scratch)) {
	if s.batch == nil {
		s.batch = s.newBatch()
	}
	b := s.batch
	finishAll := func(windows []*scratch) {
		for _, w := range windows {
			finish(w.position, w)
		}
	}
	bySkipping := func(windows []*scratch) {
		s.advance(generations, margin, windows...)
		finishAll(windows)
	}
	inLanes := func(windows []*scratch) {
		for i, w := range b.crowded {
			b.windows[i] = w.window()
		}
		s.stepFour(b.lanes, &b.windows, generations, margin)
		finishAll(windows)
	}
	sparse, crowded := 0, 0
	for i := range n {
		w := b.sparse[sparse]
		w.position = i
		load(i, w)
		if s.stepFour != nil && generations >= laneGenerations && generations <= margin && w.rowsInUse() >= crowdedRows {
			b.sparse[sparse], b.crowded[crowded] = b.crowded[crowded], w
			crowded++
		} else {
			sparse++
		}
		if crowded == len(b.crowded) {
			inLanes(b.crowded[:])
			crowded = 0
		}
		if sparse == len(b.sparse) {
			bySkipping(b.sparse[:])
			sparse = 0
		}
	}
	if crowded == len(b.crowded)-1 { // three are still quicker in lanes
		inLanes(b.crowded[:crowded])
	} else if crowded > 0 {
		bySkipping(b.crowded[:crowded])
	}
	if sparse > 0 {
		bySkipping(b.sparse[:sparse])
	}
}
