package format

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/engine"
)

const inputs = "testdata/inputs"

// table returns the rows of a file of tab-separated values, without its header.
func table(text string) (rows [][]string) {
	for line := range strings.Lines(text) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\n"), "\t"))
	}
	return rows[1:]
}

func input(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(inputs, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func read(text string) (Document, error) {
	return Read(context.Background(), strings.NewReader(text), ReadOptions{})
}

func mustRead(t testing.TB, text string) Document {
	t.Helper()
	doc, err := read(text)
	if err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return doc
}

// In a manifest, a file is expected to be read (ok), to be read with a warning (warn), to be
// refused with some word in the message (error), or to be read or so refused (either).
func TestManifest(t *testing.T) {
	for _, folder := range []string{".", "../pasted"} {
		for _, row := range table(input(t, filepath.Join(folder, "manifest.tsv"))) {
			t.Run(row[0], func(t *testing.T) { checkManifestRow(t, folder, row) })
		}
	}
}

func checkManifestRow(t *testing.T, folder string, row []string) {
	doc, err := read(input(t, filepath.Join(folder, row[0])))
	expect, message := row[1], row[7]
	if expect == "error" || expect == "either" && err != nil {
		if err == nil || message != "-" && !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(message)) {
			t.Fatalf("got %v, want an error with %q", err, message)
		}
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	if folder != "." && (expect == "warn") != (len(doc.Warnings) > 0) {
		t.Errorf("got the warnings %q", doc.Warnings)
	}
	p, box := doc.Pattern, doc.Pattern.Bounds()
	later, err := engine.Advance(t.Context(), p, big.NewInt(8), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(p.Population(), box.Width, box.Height, p.Rule(), later.Population()), strings.Join(row[2:7], " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPositionsAndGenerations(t *testing.T) {
	for name, want := range map[string]string{
		"coordinates.lif": "-40 17 0",
		"macrocell.mc":    "-5 -6 1000",
		"cxrle.rle":       "-7 12 123456789012345678901234",
		"blocks-105.lif":  "-9 -4 0",
		"far-away.mc":     "1099511627776 -1099511627776 0",
		"level1.mc":       "-3 -1 0",
		"torus.rle":       "-3 -2 0",
		"tube.rle":        "-3 -2 0",
		"hash-r.rle":      "0 0 0",
		"life.mcl":        "0 0 0",
	} {
		p := mustRead(t, input(t, name)).Pattern
		if got := fmt.Sprint(p.Bounds().X, p.Bounds().Y, p.Generation()); got != want {
			t.Errorf("%s: x, y and generation are %s, want %s", name, got, want)
		}
	}
}
