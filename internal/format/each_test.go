package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/boundless-life/life/internal/budget"
)

func TestReadEach(t *testing.T) {
	const text = "#N one\nx = 3, y = 3\nbo$2bo$\n3o\n!\n\nxs4_33\n[[1,2]]\n[[1,1,1]]\n.O.\nx = 2, y = 2\n2o\n#r B36/S23\nx = 1, y = 1\no!\n2o$\no!\nx = 1, y = 1\no?\no!\n3o!\n#C end"
	want := []string{"2: 5 B3/S23", "7: 4 B3/S23", "8: line 8", "9: 3 B3/S23", "10: line 10", "11: ", "14: 1 B36/S23", "16: 3 B3/S23", "18: line 19", "21: 3 B3/S23"}
	for _, way := range []string{"no last line end", "CRLF", "gzip", "UTF-16LE", "indented"} {
		var got []string
		for doc, err := range ReadEach(t.Context(), strings.NewReader(savings[way](text)), ReadOptions{}) {
			if err != nil {
				got = append(got, fmt.Sprint(doc.Line, ": ", err))
			} else {
				got = append(got, fmt.Sprint(doc.Line, ": ", doc.Pattern.Population(), " ", doc.Pattern.Rule()))
			}
		}
		if !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%s: got %q, want %q", way, got, want)
		}
	}
}

func TestReadEachTakesMacrocell(t *testing.T) {
	const text = "Generation 1\n[M2]\n#R /2/3\n#C Hi!\n1 1 2 0 1\n2 1 0 0 1\n\nGeneration 2\n[M2]\n#R B2/S\n[M2]\n**$\n4 1 0 0 0\n#r B36/S23\nx = 1, y = 1\no!"
	var got []string
	for doc, err := range ReadEach(t.Context(), strings.NewReader(text), ReadOptions{}) {
		got = append(got, fmt.Sprint(doc.Line, doc.Pattern.Population(), doc.Pattern.Rule(), err))
	}
	if want := []string{"2 4 /2/3 <nil>", "9 0 B2/S <nil>", "11 2 B3/S23 <nil>", "15 1 B36/S23 <nil>"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadEachInConstantMemory(t *testing.T) {
	const patterns = 20_000
	broken := errors.New("the disk is gone")
	source := io.MultiReader(strings.NewReader(strings.Repeat("x = 3, y = 3\nbo$2bo$3o!\n", patterns)), iotest.ErrReader(broken))
	var good int
	var last error
	for _, last = range ReadEach(t.Context(), source, ReadOptions{Budget: budget.New(256 << 10)}) {
		if last == nil {
			good++
		}
	}
	if good != patterns || !errors.Is(last, broken) {
		t.Errorf("got %d patterns and then %v", good, last)
	}
}

func TestReadEachHoldsALongRLEInParts(t *testing.T) {
	want := soup(1024, 2048)
	long := mustWrite(t, want, RLE)
	lines := strings.Count(long, "\n")
	unended := strings.Replace(long, "!", "", 1)
	text := long + strings.Replace(long, "$", "?", 1) + unended + "#r B36/S23\nx = 1, y = 1\no!\n" + unended
	broken := errors.New("the disk is gone")
	source := io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken))
	var docs []Document
	var errs []error
	for doc, err := range ReadEach(t.Context(), source, ReadOptions{Budget: budget.New(int64(len(long)))}) {
		docs, errs = append(docs, doc), append(errs, err)
	}
	if len(docs) != 5 || errs[0] != nil || errs[2] != nil || errs[3] != nil || !errors.Is(errs[4], broken) {
		t.Fatalf("got the errors %v", errs)
	}
	if !docs[0].Pattern.Equal(want) || !docs[2].Pattern.Equal(want) || docs[3].Pattern.Rule().String() != "B36/S23" {
		t.Error("the patterns differ from those written")
	}
	firstRow, _, _ := strings.Cut(long, "$")
	faultLine := lines + 1 + strings.Count(firstRow, "\n")
	if got := fmt.Sprint(errs[1]); !strings.HasPrefix(got, fmt.Sprintf("line %d:", faultLine)) || docs[3].Line != 3*lines+2 {
		t.Errorf("got %q, and line %d for the small pattern", got, docs[3].Line)
	}
}

func BenchmarkReadEach(b *testing.B) {
	text := strings.Repeat(mustWrite(b, soup(64, 4), RLE), 1000)
	for b.Loop() {
		for _, err := range ReadEach(b.Context(), strings.NewReader(text), ReadOptions{}) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
