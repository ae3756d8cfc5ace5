package cluster

import (
	"context"
	"encoding/json"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/boundless-life/life/internal/census/tally"
)

// The program in bench/ runs these benchmarks, and docs/performance.md has their
// figures.

// model is what the soups of one large unit leave.
var model = sync.OnceValue(func() tally.Result {
	unit, _ := stateOf(tally.MaxSoups).Take()
	return must(stateOf(unit.Soups).Run(context.Background(), tally.Locally(0)))
})

// reportLike returns a report of a unit that has the objects of the model.
func reportLike(unit tally.Unit) tally.Report {
	r := tally.Report{Unit: unit, Soups: unit.Soups, Totals: tally.Totals{Objects: map[string]*tally.Occurrences{}}}
	for code, count := range model().Objects {
		seen := &tally.Occurrences{Count: count}
		for _, soup := range model().Samples[code] {
			seen.Samples = append(seen.Samples, unit.First+soup)
		}
		r.Objects[code] = seen
	}
	return r
}

// BenchmarkMerge decodes, checks and merges one report.
func BenchmarkMerge(b *testing.B) {
	c := coordinator{state: stateOf(tally.MaxSoups)}
	for b.Loop() {
		b.StopTimer()
		unit, _ := c.state.Take()
		text := must(json.Marshal(reportLike(unit)))
		b.SetBytes(int64(len(text)))
		b.StartTimer()
		must(c.merge(text))
	}
}

// BenchmarkExchange hands out one unit and takes in its report, over TLS on
// loopback, among eight workers that take no time to search.
func BenchmarkExchange(b *testing.B) {
	model()
	s := must(listen(Settings{Listen: anyPort, Invite: filepath.Join(b.TempDir(), "invite")}))
	defer s.Close()
	ctx, cancel := context.WithCancel(b.Context())
	var coordinating, working sync.WaitGroup
	coordinating.Go(func() { _ = s.coordinate(ctx, stateOf(tally.MaxSoups), nil) })
	defer coordinating.Wait()
	defer cancel()
	links := make([]*connection, 8)
	for i := range links {
		links[i] = join(b, s.Invite)
	}
	var started atomic.Int64
	b.ResetTimer()
	for _, l := range links {
		working.Go(func() {
			for started.Add(1) <= int64(b.N) {
				if err := l.request(ctx, reportSubject, reportLike(must(l.takeUnit(ctx)))); err != nil {
					b.Error(err)
				}
			}
		})
	}
	working.Wait()
	b.StopTimer()
}
