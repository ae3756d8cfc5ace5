package count

import (
	"errors"
	"math/big"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for want, spellings := range map[string][]string{
		"0":                               {"0", "00", "0e5", "0^3", "0.0e0"},
		"1":                               {"1", "1e0", "2^0", "1^99999999999999999999", "0.1e1"},
		"1000000":                         {"1000000", "1,000,000", "1_000_000", "1e6", "1E6", "1e+06", "10^6", "1,000^2"},
		"2500000":                         {"2.5e6", "2.50000000e6", "25e5"},
		"1048576":                         {"2^20"},
		"9007199254740993":                {"9.007199254740993e15"},
		"1267650600228229401496703205376": {"2^100"},
		"1" + strings.Repeat("0", 9999):   {"1e9999", "10^9999"},
	} {
		for _, text := range spellings {
			if n, err := Parse(text); err != nil || n.String() != want {
				t.Errorf("Parse(%q) = %v, %v", text, n, err)
			}
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for want, texts := range map[error][]string{
		errSpelling: {
			"", "abc", "1.5", "1.000", "1,5", "0,500", "1,0000", "1000,000", ",100", "1,000,", "1,000_000", "1__000",
			"+1", " 1", "1 000", "0x10", "1e", "e6", "1e-3", ".5e1", "1.e3", "1e2e3", "2^", "^2", "2^-1", "2^3^4",
			"1.5^2", "--1", "١", "1e1.5", "inf",
		},
		errNegative: {"-1", "-0", "-1e3"},
		errFraction: {"1.25e1", "1.5e0"},
		errTooLarge: {"1e10000", "10^10000", "9^9999999999", "1e99999999999999999999", strings.Repeat("9", 10001), strings.Repeat("9", 1e6)},
	} {
		for _, text := range texts {
			if n, err := Parse(text); !errors.Is(err, want) {
				t.Errorf("Parse(%.30q) = %.30v, %v; want %v", text, n, err, want)
			}
		}
	}
}

func TestPrint(t *testing.T) {
	for _, c := range []struct{ text, exact, short string }{
		{"0", "0", "0"},
		{"999", "999", "999"},
		{"-100000", "-100,000", "-100,000"},
		{"999999999999999", "999,999,999,999,999", "999,999,999,999,999"},
		{"1e15", "1,000,000,000,000,000", "1e15"},
		{"-2.5e15", "-2,500,000,000,000,000", "-2.5e15"},
		{"1000000000000001", "1,000,000,000,000,001", "1.000e15"},
		{"2^64", "18,446,744,073,709,551,616", "1.844e19"},
	} {
		n, err := ParseSigned(c.text)
		if err != nil || Format(n) != c.exact || Short(n) != c.short {
			t.Errorf("%s prints as %s and %s (%v)", c.text, Format(n), Short(n), err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"1,000", "2.5e6", "2^200", "-1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Parse(text)
		if err != nil {
			n = big.NewInt(int64(len(text)))
		}
		if again, err := Parse(Format(n)); err != nil || again.Cmp(n) != 0 {
			t.Errorf("%v reads back as %v, %v", n, again, err)
		}
	})
}
