package rule

import "fmt"

// countedSets lists the neighbors that a rule can count, with their suffixes.
var countedSets = [...]struct {
	neighbors int
	suffix    string
}{{moore, ""}, {vonNeumann, "V"}, {hexagonal, "H"}}

// String returns the canonical spelling: the first of neighbor counts, Hensel's
// letters and MAP that can express the rule. Generations and History rules are
// spelled as Golly does.
func (r Rule) String() string { return r.planeString() + r.grid.String() }

func (r Rule) planeString() string {
	if r.IsLife() {
		return "B3/S23"
	}
	if r.family == History {
		if r.Base().IsLife() {
			return "LifeHistory"
		}
		return r.Base().planeString() + "History"
	}
	birth, survival, suffix, ok := r.Base().lists()
	switch {
	case r.family == Generations && ok:
		return fmt.Sprintf("%s/%s/%d%s", survival, birth, r.States(), suffix)
	case r.family == Generations:
		return fmt.Sprintf("%s/%d", r.Base().mapString(generationsMaps), r.States())
	case ok:
		return "B" + birth + "/S" + survival + suffix
	}
	return r.mapString(twoStateMaps)
}

// lists spells the table by counts of neighbors, with Hensel's letters if need be.
func (r Rule) lists() (birth, survival, suffix string, ok bool) {
	for _, set := range countedSets {
		if birth, survival, ok := r.counts(set.neighbors); ok {
			return digits(birth), digits(survival), set.suffix, true
		}
	}
	birthShapes, survivalShapes, ok := r.isotropic()
	return birthShapes.String(), survivalShapes.String(), "", ok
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
