package fate

import (
	"testing"

	"github.com/boundless-life/life/internal/analysis/catalog"
	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
)

// The core search must prove what the emitter search, which is quicker for these, proves.
func TestCoreSearchAgreesWithTheEmitterSearch(t *testing.T) {
	for _, name := range []string{"gosper-gun", "simkin-gun", "space-rake", "puffer 1"} {
		entry, _ := catalog.Lookup(name)
		p, err := entry.Pattern()
		if err != nil {
			t.Fatal(err)
		}
		answer := func(choose func(*Search) strategy) *Result {
			memory := budget.New(1 << 30)
			analyzer, err := object.NewAnalyzer(t.Context(), p.Rule(), memory)
			if err != nil {
				t.Fatal(err)
			}
			defer analyzer.Close()
			o := Options{Limits: Limits{Generations: 1 << 20, Cells: 1 << 20}, Engine: engine.Options{Threads: 1, Budget: memory}}
			for s := choose(NewSearch(t.Context(), analyzer, p, o)); ; {
				r, err := s.step()
				if err != nil {
					t.Fatalf("%s: %v", name, err)
				}
				if r != nil {
					return r
				}
			}
		}
		got := answer(func(s *Search) strategy {
			cores := &coreSearch{Search: s}
			t.Cleanup(cores.close)
			return cores
		})
		want := answer(func(s *Search) strategy {
			settle := &settleSearch{Search: s, kept: budget.New(1 << 30)}
			t.Cleanup(settle.close)
			return &emitterSearch{Search: s, settle: settle}
		})
		a, b := got.Emitter, want.Emitter
		if !got.Proved || got.Code != want.Code || got.Onset != want.Onset || a.Core.Period != b.Core.Period || a.Core.Move != b.Core.Move || len(a.Emits) != len(b.Emits) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
