package life_test

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

// agreeWithGolly runs a file in bgolly and in each engine, and compares the cells.
func agreeWithGolly(t *testing.T, path string, n int64, engines ...life.Engine) {
	t.Helper()
	p := must(life.ReadFile(path))
	end := new(big.Int).Add(p.Generation(), big.NewInt(n))
	want := must(life.ReadFile(lifetest.InGolly(t, path, end, "-h", "-i", fmt.Sprint(n))))
	for _, engine := range engines {
		u := must(life.NewUniverse(p, life.Options{Engine: engine}))
		if err := u.Advance(t.Context(), n); err != nil {
			t.Fatal(err)
		}
		if got := u.Pattern(); !got.Equal(want) {
			t.Errorf("%v engine, generation %v: %v cells in %v, but Golly has %v in %v",
				engine, end, got.Population(), got.Bounds(), want.Population(), want.Bounds())
		}
		u.Close()
	}
}

func TestSoupsAgreeWithGolly(t *testing.T) {
	random := lifetest.Seeded(1)
	for i := range 12 {
		p := must(life.RandomSoup(fmt.Sprint(i), 1+random.Int64N(200), 1+random.Int64N(200), 0.4)).Move(random.Int64N(999)-500, random.Int64N(999)-500)
		n := random.Int64N(20_000)
		if i%3 == 2 {
			p, n = p.WithRule(must(life.ParseRule([]string{"B36/S23", "B3/S2-i34q"}[i%2]))), n/20
		}
		path := filepath.Join(t.TempDir(), "soup.rle")
		file := must(os.Create(path))
		if err := p.Write(file, life.RLE); err != nil || file.Close() != nil {
			t.Fatal(err)
		}
		agreeWithGolly(t, path, 1+n, life.Engines()...)
	}
}

func TestGollysFolders(t *testing.T) {
	if testing.Short() {
		t.Skip("long")
	}
	folder := lifetest.GollyPatterns(t)
	paths := slices.Concat(must(filepath.Glob(filepath.Join(folder, "HashLife", "*"))), must(filepath.Glob(filepath.Join(folder, "Life", "*", "*"))))
	compared := 0
	for _, path := range paths {
		// Scripts, archives and bounded grids are for the tests of the formats.
		p, err := life.ReadFile(path)
		if err != nil || filepath.Ext(path) == ".zip" || strings.Contains(p.Rule().String(), ":") {
			continue
		}
		compared++
		t.Run(filepath.Base(path), func(t *testing.T) {
			engines := life.Engines()
			if p.Population().Cmp(big.NewInt(1e5)) > 0 { // the wrong engine would take long
				engines = engines[:1]
			}
			agreeWithGolly(t, path, 1024, engines...)
		})
	}
	if compared < len(paths)*9/10 {
		t.Errorf("only %d of %d files were read", compared, len(paths))
	}
}
