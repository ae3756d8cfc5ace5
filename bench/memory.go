package main

import "fmt"

var scaleWorks = []work{{"2590² soup", soup(2590, conway), "1,000"}, {"8192² soup", soup(8192, conway), "1,000"}}

// cappedWork is work with a memory cap.
type cappedWork struct {
	work
	mebibytes int64
}

func (c cappedWork) flags() string { return fmt.Sprintf("--memory %dMiB", c.mebibytes) }

var cappedWorks = []cappedWork{{gemini, 128}, {piCalculator, 64}, {largeSoup, 32}}

// scale shows that time and memory grow in proportion to the area.
func scale(b *bench) (*table, error) {
	t := newTable("Work, one thread", "Time", "Peak memory", "Above an empty run")
	var commands []command
	works := append([]work{{"Nothing", named("glider"), "0"}}, scaleWorks...)
	for _, w := range works {
		c, err := b.info(w, "--threads", "1")
		if err != nil {
			return nil, err
		}
		commands = append(commands, c)
	}
	r, err := b.interleave(commands...)
	if err != nil {
		return nil, err
	}
	empty, small, large := r[0], r[1], r[2]
	t.row(works[1], small.wall, megabytes(small.peak), megabytes(small.peak-empty.peak))
	t.row(works[2], large.wall, megabytes(large.peak), megabytes(large.peak-empty.peak))
	t.row("Ratio", ratio(large.wall, small.wall), times(float64(large.peak)/float64(small.peak)),
		times(float64(large.peak-empty.peak)/float64(small.peak-empty.peak)))
	return t, nil
}

// underCap shows what --memory costs and how well it holds.
func underCap(b *bench) (*table, error) {
	t := newTable("Work", "`--memory`", "Time", "Without the cap", "Peak memory", "1.15× the cap + 50 MB")
	for _, row := range cappedWorks {
		commands, err := b.infos(row.work, row.flags(), "")
		if skipped(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		r, err := b.agree(commands...)
		if err != nil {
			return nil, err
		}
		t.row(row.work, fmt.Sprint(row.mebibytes, " MiB"), r[0].wall, r[1].wall, megabytes(r[0].peak), megabytes(row.mebibytes<<20*115/100+50e6))
	}
	return t, nil
}
