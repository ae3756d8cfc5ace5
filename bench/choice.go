package main

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// switchingWorks are small patterns run very far, where choosing the engine is much of
// the work. The section's other rows are in other sections too.
var switchingWorks = []work{
	{"256² soup", soup(256, conway), "10^12"},
	{"Breeder", breeder, "10^6"},
	{"Gosper gun", named("gosper-gun"), "10^9"},
}

// choice sets the automatic choice beside each engine forced, on one thread.
func choice(b *bench) (*table, error) {
	works := slices.Concat(tileWorks, switchingWorks, constructions)
	t := newTable("Work", "`auto`", "`tile`", "`hash`", "`auto` over the better")
	for _, w := range works {
		row, err := b.choiceRow(w)
		if skipped(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		t.row(row...)
	}
	return t, nil
}

func (b *bench) choiceRow(w work) ([]any, error) {
	all, err := b.infos(w, "--threads 1", "--threads 1 --engine tile", "--threads 1 --engine hash")
	if err != nil {
		return nil, err
	}
	auto, err := all[0].run()
	if err != nil {
		return nil, err
	}
	// The wrong engine may take years, so it is stopped once it is clearly far behind.
	limit := max(3*auto.wall, time.Second)
	row := []any{w, nil, "over " + duration(limit), "over " + duration(limit), ""}
	finishing, columns := all[:1:1], []int{1}
	for i, forced := range all[1:] {
		trial := forced
		trial.limit = limit
		if _, err := trial.run(); err == nil {
			finishing, columns = append(finishing, forced), append(columns, 2+i)
		} else if !errors.Is(err, errTooSlow) {
			return nil, err
		}
	}
	r, err := b.agree(finishing...)
	if err != nil {
		return nil, err
	}
	better := limit
	for i, t := range r {
		row[columns[i]] = t.wall
		if i > 0 {
			better = min(better, t.wall)
		}
	}
	row[4] = fmt.Sprintf("%.2f×", r[0].wall.Seconds()/better.Seconds())
	return row, nil
}
