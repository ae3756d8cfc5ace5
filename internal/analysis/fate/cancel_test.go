package fate

import (
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// Time can run out at any point of a proof. The answer must then be unknown, or the whole right one.
func TestASearchMayBeCanceledAnywhere(t *testing.T) {
	beside := func(a, b string) pattern.Pattern {
		far := named(b).Move(big.NewInt(90), big.NewInt(85))
		return object.Sorted(append(object.ShapeOf(named(a)), object.ShapeOf(far)...)).Pattern()
	}
	for name, p := range map[string]pattern.Pattern{
		"ships":     beside("lwss", "schick engine"),
		"collision": beside("glider", "pentadecathlon"),
		"gun":       named("gosper-gun"),
		"puffer":    named("blinker-puffer"),
		"torus":     named("r-pentomino").WithRule(must(rule.Parse("B3/S23:T10,10"))),
	} {
		want := search(t, p, ample, randomClock(1))
		for polls := 0; ; polls += 1 + polls/50 {
			ctx := lifetest.CancelAfter(t.Context(), polls)
			memory := budget.New(1 << 30)
			analyzer := must(object.NewAnalyzer(ctx, p.Rule().OnPlane(), memory))
			o := Options{Limits: ample, Engine: engine.Options{Threads: 1, Budget: memory}}
			got := must(NewSearch(ctx, analyzer, p, o).Run(randomClock(1)))
			analyzer.Close()
			if memory.Used() != 0 {
				t.Errorf("%s, after %d polls: %d bytes are still reserved", name, polls, memory.Used())
			}
			if got.Kind == Unknown {
				continue
			}
			if got.Kind != want.Kind || !got.Proved || got.Code != want.Code || got.Onset != want.Onset || !got.Final.Equal(want.Final) {
				t.Errorf("%s, after %d polls: got %+v, want %+v", name, polls, got, want)
			}
			break
		}
	}
}
