package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
)

// workbenchCalls take Gemini apart. Each includes reading its file.
func workbenchCalls(b *bench) []call {
	find := func(name string, flags ...string) call {
		return call{name, func() (command, error) {
			path, err := gemini.input(b)
			return b.command(append([]string{"find", "glider", path}, flags...)...), err
		}}
	}
	return []call{
		find("Count the gliders of Gemini", "--count"),
		find("List them, as JSON", "--json"),
		find("Delete them", "--replace", "[[]]", "-o", os.DevNull),
		b.callOn("List all the objects of Gemini", "objects", gemini.input, "--json"),
	}
}

func workbench(b *bench) (*table, error) {
	t := newTable("Work", "Time")
	for _, row := range workbenchCalls(b) {
		c, err := row.command()
		if skipped(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		r, err := b.interleave(c)
		if err != nil {
			return nil, err
		}
		t.row(row.name, r[0].wall)
	}
	return t, nil
}

// symmetricSoups takes about half a second in each symmetry.
const symmetricSoups = 10_000

// symmetries times a census of each symmetry on one thread. The first is C1.
func symmetries(b *bench) (*table, error) {
	names := life.SoupSymmetries()
	var commands []command
	for _, name := range names {
		commands = append(commands, b.command("census", "--soups", strconv.Itoa(symmetricSoups), "--seed", "bench", "--symmetry", name, "--threads", "1", "--json"))
	}
	results, err := b.interleave(commands...)
	if err != nil {
		return nil, err
	}
	t := newTable(count.FormatInt(symmetricSoups)+" soups", "Live cells", "Soups a second", "For each live cell", "Over `C1`")
	var plain float64
	for i, name := range names {
		cells, err := meanPopulation(name)
		if err != nil {
			return nil, err
		}
		each := float64(results[i].wall) / symmetricSoups / cells
		if i == 0 {
			plain = each
		}
		t.row("`"+name+"`", fmt.Sprintf("%.0f", cells), howMany(symmetricSoups, results[i].wall, time.Second), time.Duration(each), fmt.Sprintf("%.2f×", each/plain))
	}
	return t, nil
}

// meanPopulation returns the mean number of live cells in the soups that are timed.
func meanPopulation(symmetry string) (float64, error) {
	var sum int64
	for n := range symmetricSoups {
		p, err := life.SoupOptions{Symmetry: symmetry}.Soup(context.Background(), fmt.Sprint("bench", n))
		if err != nil {
			return 0, err
		}
		sum += p.Population().Int64()
	}
	return float64(sum) / symmetricSoups, nil
}
