package life_test

import (
	"math/big"
	"path/filepath"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

func TestWarnsOfWhatGollyMisreads(t *testing.T) {
	glider := must(life.Parse("bo$2bo$3o!"))
	const edge = 1 << 31
	for _, c := range []struct {
		p     life.Pattern
		warns bool
	}{
		{glider.Move(edge-4, 1-edge), false},
		{glider.Union(glider.Move(edge-4, 0)), false},
		{glider.Move(edge-2, 0), true},
		{glider.Move(0, -edge), true},
		{glider.Union(glider.Move(5*edge, 5*edge)), true},
	} {
		for _, f := range []life.Format{life.RLE, life.Life105, life.Life106, life.Macrocell} {
			path := filepath.Join(t.TempDir(), "pattern")
			warnings := strings.Join(must(life.WriteOptions{Format: f}.Save(t.Context(), path, c.p)), "\n")
			warned := strings.Contains(warnings, "Golly") && strings.Contains(warnings, "macrocell")
			misread := !must(life.ReadFile(lifetest.InGolly(t, path, new(big.Int)))).Equal(c.p)
			if warned != misread || warned != (c.warns && f != life.Macrocell) {
				t.Errorf("%s of %v: misread is %v, and the warnings are %q", f, c.p.Bounds(), misread, warnings)
			}
		}
	}
}
