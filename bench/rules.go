package main

import (
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// tableWorks are soups in rules that are no mere count of neighbors. Some die down to
// little, some stay chaotic, and some leave many oscillators and ships.
var tableWorks = soupsIn("2,000",
	"B3/S2-i34q", "B2-a/S12", "B2n3/S23-q", "B3/S23-a", "B2ce3ai/S23", "B34ek5ak/S2-c34iz",
	"B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "B3-jknr4ity5ijk6i8/S23-a4city6c7c", "B2/S34H")

// gridWorks are the same soup on the plane, and then on each kind of grid.
var gridWorks = soupsIn("4,000", conway,
	conway+":T1024,1024", conway+":P1024,1024", conway+":T1024+5,1024", conway+":K1024*,1024", conway+":C1024,1024", conway+":S1024")

func soupsIn(generations string, rules ...string) (works []work) {
	for _, r := range rules {
		works = append(works, work{"1024² soup in `" + r + "`", soup(1024, r), generations})
	}
	return works
}

// tableRules gives the ratio to bgolly of each kernel that uses vectors, on one thread.
func tableRules(b *bench) (*table, error) {
	names := slices.DeleteFunc(kernel.Names(), func(name string) bool { return name == "go" })
	t := newTable(kernelHeadings(names)...)
	return t, b.addKernelRows(t, tableWorks, names)
}

// grids sets bounded grids beside the plane, on one thread.
func grids(b *bench) (*table, error) {
	var commands []command
	for _, w := range gridWorks {
		c, err := b.info(w, "--threads", "1")
		if err != nil {
			return nil, err
		}
		commands = append(commands, c)
	}
	timings, err := b.interleave(commands...)
	if err != nil {
		return nil, err
	}
	t := newTable("Work", "Time", "Times the plane's")
	for i, w := range gridWorks {
		t.row(w, timings[i].wall, ratio(timings[i].wall, timings[0].wall))
	}
	return t, nil
}
