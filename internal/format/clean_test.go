package format

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/boundless-life/life/internal/lifetest"
)

func checkPrintable(t testing.TB, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) || strings.ContainsAny(text, "\u2028\u202e") {
			t.Fatalf("%q is not one line of printable text", text)
		}
	}
}

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"caf\xe9 \x93x\x94":  "café “x”",
		"café 🚀":             "café 🚀",
		"a\tb\r\nc\u2028d  ": "a b  c d",
		"\x1b[2J\u009b\x07":  "\ufffd[2J\ufffd\ufffd",
		"\u202eabc":          "\ufffdabc",
		"a\xa0\u3000":        "a",
	} {
		if got := Clean(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTextFromAFileIsPrintable(t *testing.T) {
	for _, form := range []string{"#N @\n#C @\no!@", "!Name: @\n!@\nO", "#Life 1.05\n#D @", "[M2]\n#N @\n#C @", "#MCell\n#D @", "Title @\n01"} {
		p := mustRead(t, strings.ReplaceAll(form, "@", "\x1b]0;x\x07\u009b\u202e\xff")).Pattern
		if checkPrintable(t, append(p.Comments(), p.Name())...); len(p.Comments()) == 0 {
			t.Errorf("%q lost its comment", form)
		}
	}
}

func TestTextAddsNoLinesOfItsOwn(t *testing.T) {
	glider := lifetest.Picture(".o. ..o ooo").Pattern()
	for _, line := range []string{
		"x = 1, y = 1, rule = B2/S", "#R 2/2", "#P 9 9", "#G 5", "XRLE Pos=9,9 Gen=9", "OOO", "***", "9o!", "4 1 1 1 1",
		"Name: other", "life-checkpoint 1", "\x1b[2J", strings.Repeat("é", maxRemark), strings.Repeat("3o$ ", maxRemark),
	} {
		for _, before := range []string{"", "a\n", "a\r", "a\u0085", "a\x1a"} {
			for _, f := range engineless {
				text := mustWrite(t, glider.WithName(before+line).WithComments([]string{before + line}), f)
				lines := strings.Split(text, "\n")
				checkPrintable(t, lines...)
				tooLong := slices.ContainsFunc(lines, func(l string) bool { return len(l) > maxRemark+len("!Name: ") })
				if doc := mustRead(t, text); tooLong || doc.Checkpoint != "" || summary(doc) != summary(mustRead(t, mustWrite(t, glider, f))) {
					t.Errorf("%.50q in %s gives %s", before+line, f, summary(doc))
				}
			}
			if f := Life105; mustRead(t, mustWrite(t, glider.WithComments([]string{before + line}), f)).Pattern.Name() != "" {
				t.Errorf("the comment %.50q became a name in %s", before+line, f)
			}
		}
	}
}
