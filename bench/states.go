package main

import (
	"path/filepath"
	"slices"
)

var (
	starWars = work{"512² Star Wars soup", soup(512, "345/2/4"), "512"}

	// b0Works have a background that alternates, and one that stays alive.
	b0Works = soupsIn("1,000", "B0124/S0123", "B0123478/S01234678")

	historyWorks = []work{{"1024² soup", soup(1024, conway), "1,000"}, longSoup, lidka}
)

// generationsWorks are the files of Golly's folder of Generations patterns.
func (b *bench) generationsWorks() (works []work) {
	paths, _ := filepath.Glob(b.gollyPath("Generations/*")) // the pattern is well formed
	for _, path := range paths {
		name := "Generations/" + filepath.Base(path)
		works = append(works, work{name, gollyPattern(name), "1,024"})
	}
	return works
}

// states sets Generations and B0 beside bgolly, on one thread.
func states(b *bench) (*table, error) {
	t := newTable("Work", "`bgolly`", "One thread", "Ratio")
	for _, w := range slices.Concat([]work{starWars}, b.generationsWorks(), b0Works) {
		r, err := b.versus(w, "--threads 1")
		if err != nil {
			return nil, err
		}
		t.row(w, r[0].wall, r[1].wall, ratio(r[0].wall, r[1].wall))
	}
	return t, nil
}

// history gives the cost of keeping History's marks, on one thread.
func history(b *bench) (*table, error) {
	t := newTable("Work", conway, "LifeHistory", "Times as long")
	for _, w := range historyWorks {
		commands, err := b.infos(w, "--threads 1", "--threads 1 --rule LifeHistory")
		if err != nil {
			return nil, err
		}
		r, err := b.interleave(commands...)
		if err != nil {
			return nil, err
		}
		t.row(w, r[0].wall, r[1].wall, ratio(r[1].wall, r[0].wall))
	}
	return t, nil
}
