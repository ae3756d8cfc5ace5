package format_test

import (
	"encoding/json"
	"errors"
	"maps"
	"math/big"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

func readIn(t *testing.T, text, ruleText string, keepMarks bool) (life.Document, error) {
	t.Helper()
	options := life.ReadOptions{KeepMarks: keepMarks}
	if ruleText != "" {
		options.Rule = new(life.Rule)
		if err := options.Rule.UnmarshalText([]byte(ruleText)); err != nil {
			t.Fatal(err)
		}
	}
	return options.Read(t.Context(), strings.NewReader(text))
}

func TestReadStates(t *testing.T) {
	const history = "x = 5, y = 1, rule = LifeHistory\nABCDE!"
	for _, c := range []struct {
		text, override string
		keepMarks      bool
		rule, matrix   string
		warning        string
	}{
		{text: "x = 4, y = 2, rule = 345/2/4\nA.BC$2bo!", rule: "345/2/4", matrix: "[[1,0,2,3],[0,0,1,0]]"},
		{text: "x = 4, y = 1, rule = /2/256\nX2pAyO!", rule: "/2/256", matrix: "[[24,25,25,255]]"},
		{text: "x = 2, y = 1, rule = /2/3\n2B!", rule: "/2/3", matrix: "[[2,2]]"},
		{text: "2BA!", override: "/2/3", rule: "/2/3", matrix: "[[2,2,1]]"},
		{text: "x = 2, y = 1, rule = 345/2/4\nAB!", override: "/2/3", rule: "/2/3", matrix: "[[1,2]]"},
		{text: "#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#L A.B$aB", rule: "345/2/30", matrix: "[[1,0,2],[26,0,0]]"},
		{text: "[M2]\n#R /2/3\n1 1 0 0 0\n1 0 2 0 1\n2 1 0 0 2", rule: "/2/3", matrix: "[[1,0,0,0],[0,0,0,0],[0,0,0,2],[0,0,0,1]]"},
		{text: "[M2]\n#R /2/3\n1 2 2 0 0", rule: "/2/3", matrix: "[[2,2]]"},
		{text: "[[0,1],[2,3]]", override: "StarWars", rule: "345/2/4", matrix: "[[0,1],[2,3]]"},
		{text: "[[2. 1.0 0.]\n [0. 3e0 1.]]", override: "StarWars", rule: "345/2/4", matrix: "[[2,1,0],[0,3,1]]"},
		{text: "rule = /2/3\n[[2,1]]", rule: "/2/3", matrix: "[[2,1]]"},

		{text: history, rule: "B3/S23", matrix: "[[1,0,1,0,1]]", warning: "read the file in the rule LifeHistory"},
		{text: history, keepMarks: true, rule: "LifeHistory", matrix: "[[1,2,3,4,5]]"},
		{text: history, override: "B36/S23History", rule: "B36/S23History", matrix: "[[1,2,3,4,5]]"},
		{text: history, override: "HighLife", keepMarks: true, rule: "B36/S23", matrix: "[[1,0,1,0,1]]", warning: "marks are dropped"},
		{text: history, override: "/2/3", rule: "/2/3", matrix: "[[1,0,1,0,1]]", warning: "marks are dropped"},
		{text: "x = 1, y = 1, rule = LifeHistory\nA!", rule: "B3/S23", matrix: "[[1]]"},
		{text: "x = 1, y = 1, rule = LifeHistory\nA!", keepMarks: true, rule: "LifeHistory", matrix: "[[1]]"},
		{text: "x = 3, y = 1, rule = LifeHistory\nABF!", rule: "LifeHistory", matrix: "[[1,2,6]]"},
		{text: "x = 3, y = 1, rule = LifeSuper\nABG!", keepMarks: true, rule: "B3/S23", matrix: "[[1,0,1]]", warning: "marks are dropped"},
	} {
		doc, err := readIn(t, c.text, c.override, c.keepMarks)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		matrix, warnings := written(t, doc.Pattern, life.JSON), strings.Join(doc.Warnings, "\n")
		if doc.Pattern.Rule().String() != c.rule || matrix != c.matrix+"\n" || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%+v gives %s in %v, with the warnings %q", c, matrix, doc.Pattern.Rule(), warnings)
		}
	}
}

func TestStateThatTheRuleLacks(t *testing.T) {
	for _, c := range []struct {
		text, override string
		line           int
		reason         string
	}{
		{"x = 1, y = 2, rule = /2/3\nB$\nC!", "", 3, "only the states 0 to 2"},
		{"x = 1, y = 1, rule = /2/256\nyP!", "", 2, "state 256"},
		{"x = 1, y = 1, rule = LifeHistory\nG!", "", 2, "state 7"},
		{"x = 1, y = 1, rule = 345/2/4\nC!", "/2/3", 2, "state 3"},
		{"x = 1, y = 1, rule = 345/2/4\nB!", "Life", 2, "B3/S23 lacks"},
		{"x = 1, y = 1, rule = 345/2/4\nB!", "LifeHistory", 2, "LifeHistory lacks"},
		{"[M2]\n#R /2/3\n1 0 1 0 0\n1 0 3 0 0\n2 1 2 0 0", "", 4, "state 3"},
		{"[M2]\n#R /2/9\n1 0 8 0 0\n#R /2/3", "", 4, "must come before the cells"},
		{"#MCell\n#GAME Generations\n#RULE /2/3\n#L AC", "", 4, "state 3"},
		{"[[0,1],\n[1,3]]", "/2/3", 2, "state 3"},
		{"[[0,1,1.5]]", "/2/3", 1, "no state"},
		{"[[0,1,NaN]]", "/2/3", 1, "no state"},
		{"0,1,0\n1,2,0", "/2/3", 2, "matrix in brackets"},
		{"[[0,1],\n[1,2]]", "", 2, "must be 0 or 1"},
	} {
		_, err := readIn(t, c.text, c.override, false)
		if syntax, ok := errors.AsType[*life.SyntaxError](err); !ok || syntax.Line != c.line || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestStatesSurviveWriting(t *testing.T) {
	random := lifetest.Seeded(3)
	for i := range 60 {
		r := lifetest.RandomFamily(random, rule.Rule{})
		states := lifetest.Soup(random, 0, 0, 1+random.Int64N(90), 1+random.Int64N(90), 0.5).RandomStates(random, r)
		if i%5 == 0 { // Only marks are left.
			maps.DeleteFunc(states, func(_ geom.Cell, state int) bool { return r.Bits(state)&1 == 1 })
		}
		p := life.Pattern(states.Pattern(r)).Turn(i).Move(random.Int64N(999)-500, random.Int64N(999)-500).WithGeneration(big.NewInt(int64(i)))
		for _, f := range []life.Format{life.RLE, life.Macrocell} {
			doc, err := readIn(t, written(t, p, f), "", true)
			if q := doc.Pattern; err != nil || !q.Equal(p) || q.Rule() != p.Rule() || q.Generation().Cmp(p.Generation()) != 0 {
				t.Fatalf("%s: %v\n%v\nbecame\n%v", f, err, p, q)
			}
		}
		doc, err := readIn(t, written(t, p, life.JSON), r.String(), false)
		if err != nil || !doc.Pattern.Equal(life.Pattern(pattern.Pattern(p).AtOrigin())) {
			t.Fatalf("json: %v\n%v\nbecame\n%v", err, p, doc.Pattern)
		}
		var q life.Pattern
		if text, err := json.Marshal(p); err != nil || json.Unmarshal(text, &q) != nil || !q.Equal(p) || q.Rule() != p.Rule() {
			t.Fatalf("marshaling: %v\n%v\nbecame\n%v", err, p, q)
		}
	}
}

func TestWarnsOfLostStatesAndParity(t *testing.T) {
	for _, c := range []struct {
		text, lost string
		keptBy     string
	}{
		{"x = 3, y = 1, rule = /2/3\nBAB!", "states above 1", "rle mc json"},
		{"#CXRLE Gen=3\nx = 1, y = 1, rule = B01/S\no!", "generation is odd", "rle mc"},
		{"#CXRLE Gen=4\nx = 1, y = 1, rule = B01/S\no!", "generation is odd", ""},
		{"#CXRLE Gen=3\nx = 1, y = 1, rule = B01/S8\no!", "generation is odd", ""},
	} {
		doc, err := readIn(t, c.text, "", false)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range life.Formats() {
			warnings, err := life.WriteOptions{Format: f}.Check(doc.Pattern)
			want := c.keptBy != "" && !strings.Contains(c.keptBy, string(f))
			if err != nil || strings.Contains(strings.Join(warnings, "\n"), c.lost) != want {
				t.Errorf("%q as %s: %q, %v", c.text, f, warnings, err)
			}
		}
		if got := written(t, doc.Pattern, life.Grid); got != "1\n" {
			t.Errorf("%q as a grid is %q", c.text, got)
		}
	}
}
