package rule

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

const lifeMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

// spellings maps a canonical spelling to others of the same rule.
var spellings = map[string][]string{
	"B3/S23": {
		"b3/s23", "S23/B3", "B3S23", "b3s23", "s23b3", "23/3", "B3/23", "23/B3", "S23/3", "3/S23", "B33/S32", "B3_S23",
		" B3 / S23 ", "Life", "LIFE", "Conway's Life", "LifeSuper", lifeMap, lifeMap + "==",
		"23/3/2", "B3/S23:T0,0", "Life:P0", "B3aceijknqry/S2aceikn3",
	},
	"B23/S3":                {"3/23"},
	"B2/S":                  {"/2", "B2", "Seeds", "b2s"},
	"B/S":                   {"/", "B", "B/SV", "bs"},
	"B/S23":                 {"S23", "23/"},
	"B36/S23":               {"HighLife", "highlifesuper"},
	"B3678/S34678":          {"Day & Night", "Day and Night", "DayNight"},
	"B36/S125":              {"2x2"},
	"B3/S2-i34q":            {"tlife", "B3/S2ACEKN34Q", "2-i34q/3"},
	"B2cin/S":               {"B2nic/S", "B2n2i2c"},
	"B2-a/S12":              {"B2ceikn/S12"},
	"B4aceikny/S":           {"B4-qjrtwz/S"},
	"B3/S23-a":              {"23-a/3"},
	"B2/S013V":              {"b2/s013v", "013/2V"},
	"B2/S34H":               {"34/2h"},
	"MAPAAD/AA":             {"MAPAAD/AA=="},
	"B3/S23:P8,8":           {"Life:p8"},
	"LifeHistory":           {"B3/S23History", "lifehistory", lifeMap + "History"},
	"LifeHistory:T0,6":      nil,
	"B36/S23History":        {"HighLifeHistory"},
	"345/2/4":               {"Star Wars", "B2/S345/C4", "B2/S345/4", "g4b2s345", "B2S345G4", "B2/S345G4", "345/2/C4"},
	"/2/3":                  {"Brian's Brain", "B2/S/C3", "g3b2s"},
	"/2/256:T10,10":         nil,
	"2-a3/3ai/5":            {"B3ia/S2-a3/C5", "g5b3ais2-a3"},
	"13/2/4V":               {"B2/S13/C4V", "B2/S13V/C4"},
	"34/2/4H":               {"g4b2s34h"},
	"MAPAAD/AA/3":           nil,
	"B03/S23":               {"23/03"},
	"B0123478/S01234678":    {"AntiLife"},
	"MAPgAD/AA":             nil,
	"B3/S23:T30+5,20":       {"23/3:t30+35,20"},
	"B3/S23:T30,20-2":       nil,
	"B3/S23:T30,20":         {"B3/S23:T30+30,20"},
	"B3/S23:K8,7*":          {"B3/S23:K8,7", "B3/S23:K8,7*+1"},
	"B3/S23:K8*+1,7":        {"B3/S23:K8*-3,7"},
	"B3/S23:C5,5":           {"B3/S23:C5"},
	"B3/S23:S7":             {"B3/S23:s7,7"},
	"B3/S23:P2000000000,10": nil,
}

func mustParse(t *testing.T, text string) Rule {
	t.Helper()
	r, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSpellings(t *testing.T) {
	for canonical, others := range spellings {
		for _, text := range append(others, canonical) {
			if r := mustParse(t, text); r.String() != canonical || r != mustParse(t, canonical) {
				t.Errorf("%q is %v, want %s", text, r, canonical)
			}
		}
	}
	if mustParse(t, "B3/S23") != (Rule{}) {
		t.Error("Life is not the zero Rule")
	}
}

var refusals = []struct {
	text, cause string
	unsupported bool
}{
	{"23/03/3", "B0", true},
	{"B03/S23History", "B0", true},
	{"345/2/4History", "with History", true},
	{"345/2/257", "2 to 256 states", false},
	{"345/2/1", "2 to 256 states", false},
	{"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life", true},
	{"r5b34t45s34t58", "Larger than Life", true},
	{"5,34,45,34,58", "Larger than Life", true},
	{"W30", "one-dimensional", true},
	{"B2o/S2m34H", "hexagonal", true},
	{"B4/S345LE", "triangular", true},
	{"B3/S23Investigator", "Investigator", true},
	{"WireWorld", "rule tables", true},
	{"Banks-I", "rule tables", true},
	{"", "empty", false},
	{":T5,5", "before the grid", false},
	{"23", "slash", false},
	{"B39/S23", "neighbor count 9", false},
	{"B5/S2V", "4 neighbors", false},
	{"B2/S7H", "6 neighbors", false},
	{"B2a/S2V", "no letters", false},
	{"B2z/S", "no letter 'z'", false},
	{"B3/S8c", "no letter 'c'", false},
	{"B2-/S", "no letters follow", false},
	{"B3/B3", "one list", false},
	{"B3/Sa", "start with a count", false},
	{"MAPabc", "base64", false},
	{"Life:X5", "a grid is", false},
	{"Life:T", "a grid is", false},
	{"Life:T-5,5", "a grid is", false},
	{"Life:T5,5,5", "a grid is", false},
	{"Life:T2000000001", "at most", false},
	{"Life:T99999999999999999999999", "at most", false},
	{"Life:T30 20", "a blank splits", false},
	{"Life:T5*,5", "Klein", false},
	{"Life:K5*,5*", "cross-surface", false},
	{"Life:K6+1,5*", "after its *", false},
	{"Life:P5+1,5", "takes a shift", false},
	{"Life:T5+1,5+1", "one side", false},
	{"Life:T5+1,0", "side of 0", false},
	{"Life:K0,5", "side of 0", false},
	{"Life:S5,6", "square", false},
	{"B" + strings.Repeat("3", maxSpelling), "characters long", false},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		_, err := Parse(c.text)
		if err == nil || !strings.Contains(err.Error(), c.cause) || errors.Is(err, ErrUnsupported) != c.unsupported {
			t.Errorf("%q: got %v, want %q (unsupported: %v)", c.text, err, c.cause, c.unsupported)
		}
	}
}

func TestStates(t *testing.T) {
	for text, want := range map[string]int{"Life": 2, "LifeHistory": 7, "B36/S23Super:T9": 26, "B0History": 7, "MAPASuper": 2, "345/2/4": 4} {
		if _, states, _ := ParseStates(text); states != want {
			t.Errorf("%s has %d states, want %d", text, states, want)
		}
	}
}

func TestLettersShareOutTheNeighborhoods(t *testing.T) {
	var claims [Neighborhoods]int
	for count := 1; count <= 7; count++ {
		for _, letter := range letters[count] {
			r := mustParse(t, "B"+string(rune('0'+count))+string(letter))
			for n := range Neighborhoods {
				if r.Next(n) {
					claims[n]++
				}
			}
			if r == mustParse(t, "B/S") {
				t.Errorf("%d%c has no neighborhood", count, letter)
			}
		}
	}
	for n := 1; n < moore; n++ {
		if n&Center == 0 && claims[n] != 1 {
			t.Errorf("neighborhood %09b has %d letters", n, claims[n])
		}
	}
}

func TestAnyTablePrintsAndParses(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for i := range 90 {
		counted := countedSets[i%3].neighbors | Center
		var table [Neighborhoods]bool
		for n := 1; n < Neighborhoods; n++ {
			table[n] = random.IntN(2) == 0
		}
		r := New(func(n int) bool { return table[n&counted] })
		if want := [3]int{86, 6, 22}[i%3]; len(r.String()) != len("MAP")+want || mustParse(t, r.String()) != r {
			t.Errorf("%v does not come back, or has not %d characters", r, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for canonical, others := range spellings {
		for _, text := range append(others, canonical) {
			f.Add(text)
		}
	}
	for _, c := range refusals {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\r\n") {
				t.Errorf("control character in %q", err)
			}
			return
		}
		if mustParse(t, r.String()) != r {
			t.Errorf("%q gave %v, which does not come back", text, r)
		}
	})
}
