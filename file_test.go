package life_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life"
)

func lookUp(t *testing.T, text string) life.Pattern {
	t.Helper()
	doc, err := life.ReadOptions{}.Lookup(t.Context(), text)
	if err != nil {
		t.Fatal(err)
	}
	return doc.Pattern
}

func TestSaveGoesByTheOptionThenTheExtension(t *testing.T) {
	glider := lookUp(t, "glider")
	for _, c := range []struct {
		name         string
		option, want life.Format
	}{
		{"a.cells", "", life.Plaintext},
		{"a.MC.GZ", "", life.Macrocell},
		{"a.txt", "", life.RLE},
		{"a.gz", "", life.RLE},
		{"a.zip", life.JSON, life.JSON},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if _, err := (life.WriteOptions{Format: c.option}).Save(t.Context(), path, glider); err != nil {
			t.Fatal(err)
		}
		doc, err := life.ReadOptions{}.ReadFile(t.Context(), path)
		if err != nil || doc.Format != c.want || !doc.Pattern.Equal(glider) {
			t.Errorf("%s came back as %+v (%v)", c.name, doc, err)
		}
		data, err := os.ReadFile(path)
		if err != nil || strings.HasPrefix(string(data), "\x1f\x8b") != strings.EqualFold(filepath.Ext(path), ".gz") {
			t.Errorf("%s holds %q (%v)", c.name, data, err)
		}
	}
}

func TestAFailedSaveChangesNothing(t *testing.T) {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, ctx := range map[string]context.Context{"a.rle": canceled, "a.json": t.Context(), "a.apg": t.Context(), "a.mcl": t.Context()} {
		folder := t.TempDir()
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := life.WriteOptions{}.Save(ctx, path, lookUp(t, "o99999$99999bo!"))
		if err == nil || strings.Count(err.Error(), path) != 1 || !errors.Is(err, context.Canceled) && ctx == canceled {
			t.Errorf("%s: got %v", name, err)
		}
		data, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(folder)
		if string(data) != "old" || len(entries) != 1 {
			t.Errorf("%s holds %q, in a folder of %v", name, data, entries)
		}
	}
}

func TestTooLargeErrorSaysWhatWouldWork(t *testing.T) {
	for _, c := range []struct {
		text         string
		alternatives []life.Format
		wholeGrid    bool
	}{
		{"o99999$99999bo!", []life.Format{life.RLE, life.Macrocell}, false},
		{"#r Life:T99999\no!", []life.Format{life.RLE, life.Macrocell}, true},
	} {
		err := lookUp(t, c.text).Write(io.Discard, life.JSON)
		e, ok := errors.AsType[*life.TooLargeError](err)
		if !ok || !errors.Is(err, life.ErrTooLarge) || e.Format != life.JSON || !slices.Equal(e.Alternatives, c.alternatives) ||
			e.WholeGrid != c.wholeGrid || strings.Contains(err.Error(), "--") {
			t.Errorf("%q: got %#v", c.text, err)
		}
	}
}

func TestErrorsOfReadingCarryTheirFacts(t *testing.T) {
	_, err := life.ReadOptions{Memory: 100_000}.Lookup(t.Context(), "1000000o!")
	if e, ok := errors.AsType[*life.MemoryError](err); !ok || e.Limit != 100_000 || !errors.Is(err, life.ErrOutOfMemory) {
		t.Errorf("with little memory: got %v", err)
	}

	_, err = life.Parse("#r Life:P2,2\n3o!")
	if e, ok := errors.AsType[*life.OffGridError](err); !ok || life.Rect(e.Grid).String() != "2×2 at (-1, -1)" || e.Cells.Width.Int64() != 3 {
		t.Errorf("off the grid: got %v", err)
	}

	for _, text := range []string{"glidr", "glider.rle", "bob", "1000", "xs4_33.rle"} {
		_, err = life.ReadOptions{}.Lookup(t.Context(), text)
		e, ok := errors.AsType[*life.UnknownNameError](err)
		if !ok || e.Name != text || !errors.Is(err, life.ErrUnknownName) || text[0] == 'g' && !slices.Contains(e.Suggestions, "glider") {
			t.Errorf("%s: got %#v", text, err)
		}
	}
}
