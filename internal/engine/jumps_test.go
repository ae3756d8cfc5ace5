package engine

import (
	"testing"
	"time"
)

func TestJumpsGrowWhileQuickOrGaining(t *testing.T) {
	s := newJumpSizer()
	for _, jump := range []struct {
		took  time.Duration
		grows bool
	}{
		{time.Millisecond, true},
		{900 * time.Millisecond, true},  // within the patience
		{1500 * time.Millisecond, true}, // twice the generations in well under twice the time
		{3 * time.Second, false},
		{3 * time.Second, false},
		{3 * time.Second, true}, // the patience has grown with the run
	} {
		size := s.longest
		s.finished(size, jump.took)
		if grew := s.longest > size; grew != jump.grows {
			t.Fatalf("after 2^%d generations in %v, the next jump is 2^%d", size, jump.took, s.longest)
		}
	}
}

func TestOverrunShortensJumpsAndAllowsMoreTime(t *testing.T) {
	for lastTook, want := range map[time.Duration]int{time.Second: 78, time.Millisecond: 68} {
		s := newJumpSizer()
		s.finished(79, lastTook)
		allowed := s.allowed()
		s.overran(80)
		if s.longest != want || s.allowed() <= allowed {
			t.Errorf("after a jump of %v: 2^%d in %v, want 2^%d in over %v", lastTook, s.longest, s.allowed(), want, allowed)
		}
		s.overran(firstJump + 1)
		if s.longest != firstJump {
			t.Errorf("jumps fell to 2^%d", s.longest)
		}
	}
}
