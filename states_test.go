package life_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/boundless-life/life"
)

func inStates(t *testing.T, rule string, cells [][]int) life.Pattern {
	t.Helper()
	r, err := life.ParseRule(rule)
	if err != nil {
		t.Fatal(err)
	}
	p, err := life.FromStates(cells, r)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestStatesAreReadSetAndCounted(t *testing.T) {
	cells := [][]int{{2, 1, 0}, {3, 4, 5}, {6, 2, 2}}
	for rule, population := range map[string]int64{"LifeHistory": 3, "345/2/7": 1} {
		p := inStates(t, rule, cells)
		if got, err := p.StateMatrix(); err != nil || !reflect.DeepEqual(got, cells) {
			t.Errorf("%s: the matrix is %v, %v", rule, got, err)
		}
		if p.Population().Int64() != population || p.InState(2).Population().Int64() != 3 || p.State(2, 1) != 5 {
			t.Errorf("%s: %v live, %v in state 2, and (2, 1) is %d", rule, p.Population(), p.InState(2).Population(), p.State(2, 1))
		}
		q, err := p.WithState(0, 0, 4)
		if err != nil || q.State(0, 0) != 4 || q.Equal(p) || q.Key() == p.Key() {
			t.Errorf("%s: a changed mark went unnoticed: %v", rule, err)
		}
		if _, err := p.WithState(0, 0, 7); err == nil || !strings.Contains(err.Error(), "state 7") {
			t.Errorf("%s: state 7 gave %v", rule, err)
		}
		if moved := p.Move(-40, 9); moved.State(-40, 11) != 6 || moved.Canonical().Key() != p.Canonical().Key() {
			t.Errorf("%s: the marks did not move", rule)
		}
	}
}
