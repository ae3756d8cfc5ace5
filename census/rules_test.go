package census_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/census"
)

func TestRulesWithStates(t *testing.T) {
	inRule := func(text string) (census.Result, error) {
		r, err := life.ParseRule(text)
		if err != nil {
			t.Fatal(err)
		}
		return census.Run(t.Context(), 5, census.Options{Seed: "a", Rule: r})
	}
	plain, plainErr := inRule("B3/S23")
	history, err := inRule("LifeHistory")
	if err := errors.Join(plainErr, err); err != nil || !reflect.DeepEqual(plain, history) {
		t.Errorf("LifeHistory gave %v, %v, want %v", history, err, plain)
	}
	for text, cause := range map[string]string{"345/2/4": "Generations", "B03/S23": "has B0"} {
		if _, err := inRule(text); !errors.Is(err, life.ErrUnsupportedRule) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}
