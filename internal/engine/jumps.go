package engine

import "time"

// jumpSizer chooses the size of HashLife's jumps, given as log2 of their
// generations. A longer jump reuses more results, but nothing of it can be saved
// or shown until it ends. So jumps double for as long as they stay quick, or make
// more generations a second than the last.
type jumpSizer struct {
	longest  int           // the longest jump to try
	last     int           // the last jump that was finished
	lastTook time.Duration // the time of that jump
	// patience is the time that any jump is allowed. It grows with the run, so that
	// a long run tries a longer jump again now and then.
	patience time.Duration
}

// These constants were set by hand, not derived, and `go run ./bench choice` judges
// a change to any of them. They affect only the time that a run takes.
const (
	// firstJump is 32 generations. Shorter jumps cost about as much as it does.
	firstJump = 5
	// StreamLife starts with longer jumps, since each jump takes a pass over the streams.
	firstStreamJump = 16
	// A jump is quick if it leaves progress and checkpoints a recent generation.
	quickJump = 500 * time.Millisecond
	// A jump that takes overrunFactor times as long as the last has met something
	// new in the pattern. It is given up for shorter ones, which reuse its results.
	overrunFactor = 8
	// A jump of twice the generations in twice the time has gained nothing. It must
	// take under gainFactor times as long, which leaves a margin for noise.
	gainFactor = 1.75
	// Patience grows by one part in patienceGrowth of each jump's time, finished or given up.
	patienceGrowth = 4
	// After an overrun, jumps are shorter by overrunRetreat doublings: four of them
	// cover the generations in which the pattern changed.
	overrunRetreat = 2
	// If the jumps before the overrun took almost no time, the pattern was idle and
	// the change may be very sudden. The size then falls by one part in suddenRetreat
	// more, so that few overruns are needed to come down from a size such as 300.
	suddenRetreat = 8
)

func newJumpSizer() jumpSizer { return jumpSizer{longest: firstJump, patience: 2 * quickJump} }

// allowed returns the time after which the next jump is given up.
func (s *jumpSizer) allowed() time.Duration { return max(s.patience, overrunFactor*s.lastTook) }

// finished records a jump that was made.
func (s *jumpSizer) finished(jump int, took time.Duration) {
	gained := jump > s.last && took.Seconds() < gainFactor*s.lastTook.Seconds()
	if jump == s.longest && (gained || took < s.patience) {
		s.longest++
	}
	s.last, s.lastTook = jump, took
	s.patience += took / patienceGrowth
}

// overran records a jump that was given up after the time allowed.
func (s *jumpSizer) overran(jump int) {
	shorter := jump - overrunRetreat
	if s.lastTook < quickJump/overrunFactor {
		shorter -= jump / suddenRetreat
	}
	s.longest = max(shorter, firstJump)
	s.patience = s.allowed() + s.allowed()/patienceGrowth
}

// ranOutOfMemory records a jump that did not fit. Halving the size reaches a
// single generation, which is the last resort, in few tries.
func (s *jumpSizer) ranOutOfMemory(jump int) { s.longest = jump / 2 }
