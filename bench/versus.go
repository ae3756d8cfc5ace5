package main

var chaosWorks = []work{
	largeSoup, longSoup, lidka,
	{"1024² soup in B36/S23", soup(1024, "B36/S23"), "1,000"},
	{"1024² soup in B3/S2-i34q", soup(1024, "B3/S2-i34q"), "1,000"},
	{"1024² soup in B3/S23:T1024,1024", soup(1024, "B3/S23:T1024,1024"), "1,000"},
	{"Acorn", named("acorn"), "5,206"},
}

// otherWorks are patterns that the engines were not tuned on.
var otherWorks = []work{
	{"256² soup", soup(256, conway), "2^40"},
	{"Breeder", breeder, "2^20"},
	{"Catacryst", gollyPattern("HashLife/catacryst.mc"), "2^22"},
	{"Metacatacryst", gollyPattern("HashLife/metacatacryst.mc"), "2^28"},
	{"Linear propagator", gollyPattern("HashLife/linear-propagator-p237228340.mc.gz"), "2^22"},
	{"Turing machine", gollyPattern("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), "2^17"},
}

func chaos(b *bench) (*table, error) {
	t, _, err := b.versusTable(chaosWorks)
	return t, err
}

func order(b *bench) (*table, error) {
	t, ratios, err := b.versusTable(constructions)
	if len(ratios[0]) > 0 {
		t.row("Geometric mean", "", "", times(geometricMean(ratios[0])), "", times(geometricMean(ratios[1])), "")
	}
	return t, err
}

func others(b *bench) (*table, error) {
	t, _, err := b.versusTable(otherWorks)
	return t, err
}

// versusTable sets life beside bgolly. It also returns the ratios of their times,
// on one thread and on two.
func (b *bench) versusTable(works []work) (t *table, ratios [2][]float64, err error) {
	t = newTable("Work", "`bgolly`", "One thread", "Ratio", "Two threads", "Ratio", "Peak memory")
	for _, w := range works {
		r, err := b.versus(w, "--threads 1", "--threads 2")
		if skipped(err) {
			continue
		}
		if err != nil {
			return t, ratios, err
		}
		t.row(w, r[0].wall, r[1].wall, ratio(r[0].wall, r[1].wall), r[2].wall, ratio(r[0].wall, r[2].wall), megabytes(max(r[1].peak, r[2].peak)))
		for i := range ratios {
			ratios[i] = append(ratios[i], r[0].wall.Seconds()/r[1+i].wall.Seconds())
		}
	}
	return t, ratios, nil
}
