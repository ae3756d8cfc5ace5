package main

import "math"

func chaos(b *bench) (*table, error) {
	t, _, err := b.versusTable(
		largeSoup, longSoup, lidka,
		work{"1024² soup in B36/S23", soup(1024, "B36/S23"), "1,000"},
		work{"1024² soup in B3/S2-i34q", soup(1024, "B3/S2-i34q"), "1,000"},
		work{"1024² soup in B3/S23:T1024,1024", soup(1024, "B3/S23:T1024,1024"), "1,000"},
		work{"Acorn", named("acorn"), "5,206"},
	)
	return t, err
}

func order(b *bench) (*table, error) {
	t, means, err := b.versusTable(constructions...)
	if err == nil && !math.IsNaN(means[0]) {
		t.row("Geometric mean", "", "", times(means[0]), "", times(means[1]), "")
	}
	return t, err
}

// others has patterns that the engines were not tuned on.
func others(b *bench) (*table, error) {
	t, _, err := b.versusTable(
		work{"256² soup", soup(256, conway), "2^40"},
		work{"Breeder", gollys("Life/Breeders/breeder.lif"), "2^20"},
		work{"Catacryst", gollys("HashLife/catacryst.mc"), "2^22"},
		work{"Metacatacryst", gollys("HashLife/metacatacryst.mc"), "2^28"},
		work{"Linear propagator", gollys("HashLife/linear-propagator-p237228340.mc.gz"), "2^22"},
		work{"Turing machine", gollys("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), "2^17"},
	)
	return t, err
}

// versusTable also returns the geometric mean of the ratios, on one thread and on two.
func (b *bench) versusTable(works ...work) (t *table, means [2]float64, err error) {
	t = newTable("Work", "`bgolly`", "One thread", "Ratio", "Two threads", "Ratio", "Peak memory")
	var logs [2]float64
	rows := 0.0
	for _, w := range works {
		r, err := b.versus(w, "--threads 1", "--threads 2")
		if skipped(err) {
			continue
		}
		if err != nil {
			return nil, means, err
		}
		t.row(w, r[0].wall, r[1].wall, ratio(r[0].wall, r[1].wall), r[2].wall, ratio(r[0].wall, r[2].wall), megabytes(max(r[1].peak, r[2].peak)))
		rows++
		for i := range logs {
			logs[i] += math.Log(r[0].wall.Seconds() / r[1+i].wall.Seconds())
		}
	}
	return t, [2]float64{math.Exp(logs[0] / rows), math.Exp(logs[1] / rows)}, nil
}
