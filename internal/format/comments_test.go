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
		"Name: other", "life-checkpoint 1", "\x1b[2J", strings.Repeat("é", maxCommentLine), strings.Repeat("3o$ ", maxCommentLine),
	} {
		for _, before := range []string{"", "a\n", "a\r", "a\u0085", "a\x1a"} {
			for _, f := range plainFormats {
				text := mustWrite(t, glider.WithName(before+line).WithComments([]string{before + line}), f)
				lines := strings.Split(text, "\n")
				checkPrintable(t, lines...)
				tooLong := slices.ContainsFunc(lines, func(l string) bool { return len(l) > maxCommentLine+len("!Name: ") })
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

func TestBytesThatAreNotUTF8AreNotGuessedAt(t *testing.T) {
	// The name is Cyrillic in Windows-1251.
	p := mustRead(t, "#N \xcf\xf0\xe8 1\n#C Привет\n3o!").Pattern
	if p.Name() != "\ufffd\ufffd\ufffd 1" || !slices.Equal(p.Comments(), []string{"Привет"}) || p.Mass() != 3 {
		t.Errorf("got %q", Brief(p))
	}
}
