package life_test

import (
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/boundless-life/life"
)

func TestObjectsIgnoreTheMarksOfHistory(t *testing.T) {
	p := inStates(t, "LifeHistory", [][]int{{2, 1, 3, 4}, {2, 5, 1, 0}})
	objects, err := p.Objects(t.Context(), life.ObjectOptions{})
	if err != nil || len(objects) != 1 || objects[0].Name != "Block" {
		t.Errorf("the objects are %v, %v", objects, err)
	}
	matches, err := p.Find(t.Context(), inStates(t, "LifeHistory", [][]int{{1, 1, 0}, {1, 1, 2}}), life.FindOptions{})
	if err != nil || matches.Count().Int64() != 1 {
		t.Errorf("found %v blocks, %v", matches.Count(), err)
	}
	var code strings.Builder
	if err := p.Write(&code, life.Apgcode); err != nil || code.String() != "xs4_33\n" {
		t.Errorf("the apgcode is %q, %v", &code, err)
	}
	if _, err := p.Rewind(t.Context(), big.NewInt(1), life.Options{}); !errors.Is(err, life.ErrUnsupportedRule) {
		t.Errorf("rewinding gave %v", err)
	}
}

func TestObjectsAreRefusedWhereTwoStatesWouldMislead(t *testing.T) {
	block := [][]int{{1, 1}, {1, 1}}
	for cause, p := range map[string]life.Pattern{
		"Generations": inStates(t, "23/3/3", block),
		"B0":          inStates(t, "B03/S23", block),
		"History":     inStates(t, "LifeHistory", [][]int{{1, 1, 6}, {1, 1, 0}}),
	} {
		_, objects := p.Objects(t.Context(), life.ObjectOptions{})
		_, find := p.Find(t.Context(), p, life.FindOptions{SamePhase: true})
		_, rewind := p.Rewind(t.Context(), big.NewInt(1), life.Options{})
		for i, err := range []error{objects, find, rewind, p.Write(new(strings.Builder), life.Apgcode)} {
			if !errors.Is(err, life.ErrUnsupportedRule) || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), p.Rule().String()) {
				t.Errorf("%s: call %d gave %v", cause, i, err)
			}
		}
	}
}
