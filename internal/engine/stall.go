package engine

import "math/big"

// HashLife reaches a generation such as 10^1000 because a jump of twice the length takes
// little more work, as long as the results of all the shorter jumps fit in memory. Once they
// do not, each doubling takes twice the work. No single jump fails then, but the run never ends.
const (
	// A pattern that has made a jump of 2^regularJump generations is regular, so that only
	// memory holds it back. A chaotic pattern is never refused, however far it is asked to go.
	regularJump = 64
	// A run does not end in any useful time while it needs 2^endlessDoublings more jumps.
	endlessDoublings = 40
	// Jumps have grown when they are longer by growthDoublings. Fewer can be had by work alone.
	growthDoublings = 8
	// leastStall is the least work that counts as a stall, in results computed. It takes a few seconds.
	leastStall = 1 << 23
)

// stallDetector notices that jumps have stopped growing for lack of memory.
type stallDetector struct {
	jump    int   // the size that jumps had when they last grew
	grownAt int64 // the engine's work at that time
	starved int64 // the work, since then, of the jumps that had to collect garbage
}

// finished records a jump that was made, and the engine's work so far.
func (d *stallDetector) finished(jump int, work int64) {
	if jump >= d.jump+growthDoublings {
		*d = stallDetector{jump: jump, grownAt: work}
	}
}

// collected records the work of a jump, finished or not, that had to collect garbage while n
// generations were left. It returns errTooFar once such jumps have taken more work than all before them.
func (d *stallDetector) collected(work int64, n *big.Int) error {
	if d.jump < regularJump || n.BitLen() < d.jump+endlessDoublings {
		return nil
	}
	d.starved += work
	if d.starved > max(leastStall, d.grownAt) {
		d.starved = 0 // the caller may go on, perhaps with more memory
		return errTooFar
	}
	return nil
}
