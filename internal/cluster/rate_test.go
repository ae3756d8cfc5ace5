package cluster

import (
	"context"
	"encoding/json"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/boundless-life/life/internal/search"
)

// The benchmark of the project runs these, and docs/census.md works from them.

// model is a real report of a large unit.
var model = sync.OnceValue(func() search.Report {
	unit, _ := ledgerOf(search.MaxSoups).Take()
	return must(new(search.Searcher).Search(context.Background(), unit))
})

// reportLike returns a report of a unit that has the objects of the model.
func reportLike(unit search.Unit) search.Report {
	r := search.Report{Unit: unit, Soups: unit.Soups, Tally: search.Tally{Objects: map[string]*search.Sightings{}}}
	for code, seen := range model().Objects {
		r.Objects[code] = &search.Sightings{Count: seen.Count}
		for _, soup := range seen.Samples {
			r.Objects[code].Samples = append(r.Objects[code].Samples, unit.First+soup)
		}
	}
	return r
}

// BenchmarkMerge decodes, checks and merges one report.
func BenchmarkMerge(b *testing.B) {
	c := coordinator{ledger: ledgerOf(search.MaxSoups)}
	for b.Loop() {
		b.StopTimer()
		unit, _ := c.ledger.Take()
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
	s := must(Listen(Settings{Listen: anyPort, Invite: filepath.Join(b.TempDir(), "invite")}))
	defer s.Close()
	ctx, cancel := context.WithCancel(b.Context())
	var coordinating, working sync.WaitGroup
	coordinating.Go(func() { _ = s.Coordinate(ctx, ledgerOf(search.MaxSoups), nil) })
	defer coordinating.Wait()
	defer cancel()
	links := make([]*link, 8)
	for i := range links {
		links[i] = join(b, s.Invite)
	}
	var started atomic.Int64
	b.ResetTimer()
	for _, l := range links {
		working.Go(func() {
			for started.Add(1) <= int64(b.N) {
				if err := l.ask(ctx, reportSubject, reportLike(must(l.take(ctx)))); err != nil {
					b.Error(err)
				}
			}
		})
	}
	working.Wait()
	b.StopTimer()
}
