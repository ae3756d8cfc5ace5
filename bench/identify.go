package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

var largeShips = []struct {
	name   string
	input  input
	period int64
}{
	{"Waterbear", outside("large/waterbear.mc.gz"), 158},
	{"Caterpillar", outside("large/caterpillar.mc.gz"), 270},
}

// identifying times life identify, and checks each answer against the published one.
func identifying(b *bench) (*table, error) {
	t := newTable("Work", "Time")
	peer, err := b.golly(lidka)
	if err != nil {
		return nil, err
	}
	r, err := b.interleave(peer, b.command("identify", "lidka", "--json"))
	if err != nil {
		return nil, err
	}
	if err := expectFate(r[1].output, "settles", 0); err != nil {
		return nil, err
	}
	t.row("`bgolly` running Lidka for 30,000 generations", r[0].wall)
	t.row("`life identify lidka`", duration(r[1].wall)+", "+ratio(r[1].wall, r[0].wall)+" as long")

	if err := b.identifyKnown(t); err != nil && !skipped(err) {
		return nil, err
	}
	for _, ship := range largeShips {
		path, err := ship.input(b)
		if skipped(err) {
			continue
		}
		once, err := b.command("identify", path, "--timeout", "10m", "--json").run()
		if err == nil {
			err = expectFate(once.output, "spaceship", ship.period)
		}
		if err != nil {
			return nil, err
		}
		t.row(ship.name+", one run", once.wall)
	}
	return t, nil
}

// identifyKnown adds rows for the median and the slowest of a table of classic patterns.
func (b *bench) identifyKnown(t *table) error {
	path, err := outside("known/patterns.tsv")(b)
	if err != nil {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var names []string
	var walls []time.Duration
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		name, fate, rle := fields[0], fields[1], fields[len(fields)-1]
		r, err := b.interleave(b.command("identify", rle, "--json"))
		if err == nil {
			err = expectFate(r[0].output, fate, 0)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		names = append(names, name)
		walls = append(walls, r[0].wall)
	}
	slowest := slices.Max(walls)
	t.row(fmt.Sprintf("The median of %d classic patterns", len(walls)), median(walls))
	t.row("The slowest of them: "+names[slices.Index(walls, slowest)], slowest)
	return nil
}

// expectFate checks the output of life identify --json, and its period unless that is 0.
func expectFate(output, fate string, period int64) error {
	var got struct {
		Fate   string
		Period int64
	}
	if err := json.Unmarshal([]byte(output), &got); err != nil || got.Fate != fate || period != 0 && got.Period != period {
		return fmt.Errorf("life identify gives %s, not a %s", strings.TrimSpace(output), fate)
	}
	return nil
}
