package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/boundless-life/life/internal/count"
)

// censusSoups takes several seconds, so that starting up does not count.
const censusSoups = 200_000

func (b *bench) censusCommand(more ...string) command {
	return b.command(append([]string{"census", "--soups", strconv.Itoa(censusSoups), "--seed", "bench", "--json"}, more...)...)
}

// census times a census. To allow comparing machines, it also gives the soups done in
// the time that bgolly takes for longSoup.
func census(b *bench) (*table, error) {
	peer, err := b.golly(longSoup)
	if err != nil {
		return nil, err
	}
	rows := []struct {
		name  string
		run   func() (timing, error)
		walls []time.Duration
	}{
		{run: peer.run},
		{name: "One thread", run: b.censusCommand("--threads", "1").run},
		{name: "Two threads", run: b.censusCommand("--threads", "2").run},
		{name: "Two one-thread workers, over loopback", run: b.twoWorkers},
	}
	results := map[string]bool{}
	for range b.runs {
		for i := range rows {
			t, err := rows[i].run()
			if err != nil {
				return nil, err
			}
			rows[i].walls = append(rows[i].walls, t.wall)
			if i > 0 {
				results[t.output] = true
			}
		}
	}
	if len(results) != 1 {
		return nil, errors.New("the results differ")
	}
	unit := median(rows[0].walls)
	t := newTable(count.FormatInt(censusSoups)+" soups", "Time", "Soups a second", "Soups in `bgolly`'s "+duration(unit)+" for the "+longSoup.String(), "Over one thread")
	for _, row := range rows[1:] {
		wall := median(row.walls)
		t.row(row.name, wall, howMany(censusSoups, wall, time.Second), howMany(censusSoups, wall, unit),
			fmt.Sprintf("%.2f×", median(rows[1].walls).Seconds()/wall.Seconds()))
	}
	return t, nil
}

// howMany returns how many things are done within one time, if n of them took another.
func howMany(n float64, took, within time.Duration) string {
	return count.FormatInt(int64(n * within.Seconds() / took.Seconds()))
}

// twoWorkers times a coordinator that only coordinates, from before its workers start.
func (b *bench) twoWorkers() (t timing, err error) {
	invite := filepath.Join(b.folder, "invite.txt")
	defer os.Remove(invite)
	ended := make(chan error, 2)
	for range cap(ended) {
		go func() {
			for start := time.Now(); time.Since(start) < 10*time.Second; time.Sleep(time.Millisecond) {
				if _, err := os.Stat(invite); err == nil {
					break
				}
			}
			_, err := b.command("worker", invite, "--threads", "1", "--wait", "10s").run()
			ended <- err
		}()
	}
	coordinator := b.censusCommand("--listen", "127.0.0.1:0", "--invite", invite, "--coordinate-only")
	coordinator.limit = 10 * time.Minute
	t, err = coordinator.run()
	return t, errors.Join(err, <-ended, <-ended)
}

// coordinator gives the rates that limit how many workers one coordinator can serve.
func coordinator(b *bench) (*table, error) {
	t := newTable("For one report", "Time", "Reports a second")
	for _, row := range [][2]string{
		{"Merge", "Decoding, checking and merging it"},
		{"Exchange", "That, with all messages for it and its unit, at both ends"},
	} {
		result, err := command{args: []string{
			"go", "test", "-run", "^$", "-bench", row[0], "-count", strconv.Itoa(b.runs), "github.com/boundless-life/life/internal/census/cluster",
		}}.run()
		if err != nil {
			return nil, err
		}
		var times []time.Duration
		for _, m := range regexp.MustCompile(`([0-9.]+) ns/op`).FindAllStringSubmatch(result.output, -1) {
			took, _ := time.ParseDuration(m[1] + "ns")
			times = append(times, took)
		}
		if len(times) == 0 {
			return nil, fmt.Errorf("no time in %q", result.output)
		}
		t.row(row[1], median(times), howMany(1, median(times), time.Second))
	}
	return t, nil
}
