package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/boundless-life/life"
)

// fates times life identify on many soups, a long period and a torus, each beside plain running.
func fates(b *bench) (*table, error) {
	t := newTable("Work", "`life identify`", "Compared with", "Ratio")
	const soups = 10_000
	var stream strings.Builder
	for i := range soups {
		fmt.Fprintln(&stream, life.Soup(fmt.Sprint("bench", i)))
	}
	path := filepath.Join(b.folder, "soups.rle")
	if err := os.WriteFile(path, []byte(stream.String()), 0o600); err != nil {
		return nil, err
	}
	compare := func(name, peerName string, ours, peer command) error {
		r, err := b.interleave(ours, peer)
		if err != nil {
			return err
		}
		if strings.Contains(r[0].output, `"fate":"unknown"`) {
			return fmt.Errorf("%s: a fate is unknown", name)
		}
		t.row(name, r[0].wall, peerName+": "+duration(r[1].wall), ratio(r[0].wall, r[1].wall))
		return nil
	}
	err := compare("10,000 soups of 16×16", "their census",
		b.command("identify", "--each", path, "--json"), b.command("census", "--soups", fmt.Sprint(soups), "--seed", "bench", "--json"))
	if err != nil {
		return nil, err
	}

	torus, err := soup(512, "B3/S23:T512,512")(b)
	if err != nil {
		return nil, err
	}
	once, err := b.command("identify", torus, "--json").run()
	if err != nil {
		return nil, err
	}
	var end struct{ Lifespan json.Number }
	if err := json.Unmarshal([]byte(once.output), &end); err != nil {
		return nil, err
	}
	err = compare("A 512² torus", "`life run` for its lifespan",
		b.command("identify", torus, "--json"), b.command("run", torus, "-n", end.Lifespan.String(), "-f", "rle"))
	if err != nil {
		return nil, err
	}

	peer, err := b.golly(work{input: longPeriod, generations: "17,480"})
	if err != nil {
		return nil, err
	}
	path, err = longPeriod(b)
	if err != nil {
		return nil, err
	}
	return t, compare("An oscillator of period 17,480", "`bgolly` for one period", b.command("identify", path, "--json"), peer)
}

// longPeriod is oscillators of periods 46, 19, 8 and 5 side by side.
func longPeriod(b *bench) (string, error) {
	var all life.Pattern
	for i, name := range []string{"twin bees shuttle", "cribbage", "figure eight", "octagon 2"} {
		p, err := life.Named(name)
		if err != nil {
			return "", err
		}
		all = all.Union(p.Move(int64(i%2*45), int64(i/2*35)))
	}
	path := filepath.Join(b.folder, "long-period.rle")
	return path, os.WriteFile(path, []byte(all.String()+"\n"), 0o600)
}

// emitters identifies each of Golly's guns, puffers and rakes once, with the default timeout.
func emitters(b *bench) (*table, error) {
	t := newTable("Pattern", "Fate", "Proved", "Time")
	var answered, all int
	for _, folder := range []string{"Guns", "Puffers", "Rakes"} {
		path, err := gollyPattern("Life/" + folder)(b)
		if skipped(err) {
			continue
		}
		files, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			once, err := b.command("identify", filepath.Join(path, file.Name()), "--json").run()
			if err != nil {
				return nil, err
			}
			var got struct {
				Fate   string
				Proved bool
			}
			if err := json.Unmarshal([]byte(once.output), &got); err != nil {
				return nil, err
			}
			all++
			if got.Fate != "unknown" {
				answered++
			}
			t.row(file.Name(), got.Fate, fmt.Sprint(got.Proved), once.wall)
		}
	}
	t.row("Answered", fmt.Sprintf("%d of %d", answered, all), "", "")
	return t, nil
}
