package identify

import (
	"flag"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

var scenes = flag.Uint64("scenes", 30, "how many random scenes to identify")

// Ships, guns and puffers are aimed to hit or just miss things far away. Whatever
// is then said of them must hold when they are run.
func TestRandomScenes(t *testing.T) {
	movers := []struct {
		name   string
		dx, dy int64 // the way that it, or its output, goes
	}{{"glider", 1, 1}, {"lwss", -1, 0}, {"gosper-gun", 1, 1}, {"blinker-puffer", -1, 0}, {"space-rake", 1, 0}, {"schick engine", -1, 0}}
	targets := []string{"block", "blinker", "eater 1", "pentadecathlon", "glider", "lwss", "loafer", "beehive"}
	proved := uint64(0)
	for seed := range *scenes {
		random := lifetest.Seeded(seed)
		mover := movers[random.IntN(len(movers))]
		p := named(mover.name)
		for range 1 + random.IntN(2) {
			far := 40 + random.Int64N(1500)
			target := must(named(targets[random.IntN(len(targets))]).Advance(random.Int64N(15))).Turn(random.IntN(4))
			p = p.Union(target.Move(far*mover.dx+random.Int64N(40)-10, far*mover.dy+random.Int64N(36)-12))
		}
		if identified(t, p, Options{MaxGenerations: 1 << 14, Timeout: patient.Timeout, Run: life.Options{Threads: 1}}).Proved {
			proved++
		}
	}
	if proved < *scenes*2/3 {
		t.Errorf("only %d of %d are proved", proved, *scenes)
	}
}
