package format

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func untar(t *testing.T, name string) map[string]string {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		data, readErr := io.ReadAll(archive)
		if err = errors.Join(err, readErr); err != nil {
			t.Fatal(err)
		}
		if header.Typeflag == tar.TypeReg {
			files[path.Clean(header.Name)] = string(data)
		}
	}
}

func TestLifeWikiCorpus(t *testing.T) {
	files := untar(t, lifetest.Data(t, "corpus/lifewiki.tar.gz"))
	rows := table(files["populations.tsv"])
	if len(rows) != len(files)-1 {
		t.Fatalf("%d populations for %d files", len(rows), len(files)-1)
	}
	for _, row := range rows {
		name, want := row[0], row[1]
		doc, err := read(files[name])
		got := doc.Pattern.Population().String()
		// The table has populations only for plain rules. TestGollyCollection checks the other families.
		if errors.Is(err, rule.ErrUnsupported) || !doc.Pattern.Rule().Plain() {
			got = "refused"
		} else if err != nil {
			got = "an error"
		}
		if got != want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, want)
		}
	}
}
