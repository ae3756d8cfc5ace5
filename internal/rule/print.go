package rule

// countedSets lists the neighbors that a rule can count, with their suffixes.
var countedSets = [...]struct {
	neighbors int
	suffix    string
}{{moore, ""}, {vonNeumann, "V"}, {hexagonal, "H"}}

// String returns the canonical spelling: the first of neighbor counts, Hensel's
// letters and MAP that can express the rule.
func (r Rule) String() string { return r.tableString() + r.grid.String() }

func (r Rule) tableString() string {
	if r.IsLife() {
		return "B3/S23"
	}
	for _, set := range countedSets {
		if birth, survival, ok := r.counts(set.neighbors); ok {
			return "B" + digits(birth) + "/S" + digits(survival) + set.suffix
		}
	}
	if birth, survival, ok := r.isotropic(); ok {
		return "B" + birth.String() + "/S" + survival.String()
	}
	return r.mapString()
}

func digits(counts uint16) string {
	var text []byte
	for count := range byte(9) {
		if counts>>count&1 != 0 {
			text = append(text, '0'+count)
		}
	}
	return string(text)
}
