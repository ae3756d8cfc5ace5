package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"time"
)

// collectionRows names files of Golly's pattern collection, each with log2 of its generations.
//
//go:embed collection.tsv
var collectionRows string

func collectionWorks() (works []work) {
	for line := range strings.Lines(collectionRows) {
		file, log2, _ := strings.Cut(strings.TrimSpace(line), "\t")
		works = append(works, work{file, gollyPattern(file), "2^" + log2})
	}
	return works
}

// The automatic choice aims to stay within choiceFactor times the better engine's time, plus choiceSlack.
const choiceFactor, choiceSlack = 1.3, 30 * time.Millisecond

// collectionRow is the median times of one work.
type collectionRow struct {
	work                  work
	golly, one, two, best time.Duration // best is on one thread, with the better engine forced
	bestEngine            string
}

func (r collectionRow) ratio() float64 { return r.golly.Seconds() / r.one.Seconds() }

// collection sets life beside bgolly on patterns that neither chose, the worst row first.
func collection(b *bench) (*table, error) {
	var rows []collectionRow
	for _, w := range collectionWorks() {
		if !b.rows.MatchString(w.name) {
			continue
		}
		row, err := b.collectionRow(w)
		if skipped(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b collectionRow) int { return cmp.Compare(a.ratio(), b.ratio()) })
	t := newTable("Work", "`bgolly`", "One thread", "Ratio", "Two threads", "Better engine", "`auto` over it")
	for _, r := range rows {
		t.row(r.work, r.golly, r.one, times(r.ratio()), r.two, r.bestEngine+" "+duration(r.best), ratio(r.one, r.best))
	}
	if len(rows) > 0 {
		t.text.WriteString("\n" + collectionSummary(rows).String())
	}
	return t, nil
}

func (b *bench) collectionRow(w work) (collectionRow, error) {
	peer, err := b.golly(w)
	if err != nil {
		return collectionRow{}, err
	}
	ours, err := b.infos(w, "--threads 1", "--threads 2", "--threads 1 --engine tile", "--threads 1 --engine hash")
	if err != nil {
		return collectionRow{}, err
	}
	forced, err := faster(ours[3], ours[2])
	if err != nil {
		return collectionRow{}, err
	}
	r, err := b.agree(peer, ours[0], ours[1], forced)
	if err != nil {
		return collectionRow{}, err
	}
	return collectionRow{w, r[0].wall, r[1].wall, r[2].wall, r[3].wall, forced.args[len(forced.args)-1]}, nil
}

// collectionSummary takes the rows in the order of their ratios.
func collectionSummary(rows []collectionRow) *table {
	var ratios, onTwo []float64
	var lost, slowerOnTwo, poorChoices int
	for _, r := range rows {
		ratios = append(ratios, r.ratio())
		onTwo = append(onTwo, r.golly.Seconds()/r.two.Seconds())
		if r.ratio() < 1 {
			lost++
		}
		if r.two.Seconds() > tolerance*r.one.Seconds() {
			slowerOnTwo++
		}
		if (r.one - choiceSlack).Seconds() > choiceFactor*r.best.Seconds() {
			poorChoices++
		}
	}
	t := newTable(fmt.Sprintf("Over %d patterns", len(rows)), "")
	t.row("Geometric mean against `bgolly`", times(geometricMean(ratios)))
	t.row("Median", times(ratios[len(ratios)/2]))
	t.row("Worst", times(ratios[0]))
	t.row("Best", times(ratios[len(ratios)-1]))
	t.row("Geometric mean on two threads", times(geometricMean(onTwo)))
	t.row("Worst on two threads", times(slices.Min(onTwo)))
	t.row("Rows on which `bgolly` is faster", lost)
	t.row(fmt.Sprintf("Rows that take over %v× as long on two threads as on one", tolerance), slowerOnTwo)
	t.row(fmt.Sprintf("Rows on which `auto` takes over %v× the better engine's time + %v", choiceFactor, choiceSlack), poorChoices)
	return t
}
