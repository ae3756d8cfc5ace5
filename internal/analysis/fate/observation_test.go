package fate

import (
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
)

// If time ran out with mere growth as the answer, more time could change that to a gun.
func TestAnUnprovedEmitterIsNotCalledGrowth(t *testing.T) {
	p := named("gosper-gun")
	analyzer := analyzerFor(t, p)
	s := NewSearch(t.Context(), analyzer, p, Options{Limits: ample, Engine: engine.Options{Threads: 1, Budget: budget.New(1 << 30)}})
	settle := &settleSearch{Search: s, kept: budget.New(1 << 30)}
	defer settle.close()
	runUntil := func(age int64) {
		for s.snapshots.last().age < age {
			must(settle.step())
		}
	}
	// Both searches for a core have ended, and one of them found this after some failures.
	emitters := &emitterSearch{Search: s, settle: settle, cores: &coreSearch{done: true}, done: true, failures: minFailures, exactlyLinear: true}
	s.unproved = must(findEmitter(analyzer, p, 60))
	s.unproved.collisions.Proved = false

	runUntil(1 << 20)
	if r := emitters.observation(); r.Kind != Unknown || r.Growth != Linear {
		t.Errorf("with little time: got %+v", r)
	}
	runUntil(trustedAge)
	if r := emitters.earlyObservation(); r.Kind != Emits || r.Proved {
		t.Errorf("with more time: got %+v", r)
	}
	s.unproved.Generation += s.unproved.Core.Period // It now predicts one glider too few.
	if r := emitters.earlyObservation(); r.Kind != Grows {
		t.Errorf("with a wrong emitter: got %+v", r)
	}
}
