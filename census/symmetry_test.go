package census_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/census"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/lifetest"
)

// A glider that flies toward a mirror axis meets its image there. apgsearch stops a soup once its
// population has been steady for a while, and so counts some such pairs that are still on their way.
// mirrorCollisions has what one pair becomes, which depends only on whether the axis is a row of cells.
var mirrorCollisions = map[string]map[string]int64{"D2_+1": {"xs4_33": 2}, "D4_+4": {"xp2_7": 6}}

func TestAgreesWithPublishedSymmetricCensuses(t *testing.T) {
	const glider = "xq4_153"
	for _, symmetry := range []string{"C2_4", "D2_+1", "D4_+4", "D8_1"} {
		text, err := os.ReadFile(lifetest.Data(t, "known/census-tide_pool_-"+symmetry+"-20000.txt"))
		if err != nil {
			t.Fatal(err)
		}
		result, err := census.Run(t.Context(), 20_000, census.Options{Seed: "tide_pool_", Symmetry: symmetry})
		if err != nil {
			t.Fatal(err)
		}
		published := map[string]int64{}
		for code := range result.Objects {
			published[code] = 0
		}
		for line := range strings.Lines(string(text)) {
			var code string
			var count int64
			if _, err := fmt.Sscan(line, &code, &count); err != nil {
				t.Fatal(err)
			}
			published[code] = count
		}
		// If the gliders differed for any other reason, this would spoil the count of what they become.
		for code, count := range mirrorCollisions[symmetry] {
			published[code] += (published[glider] - result.Objects[glider]) / 2 * count
			published[glider] = result.Objects[glider]
			if published[code] != result.Objects[code] {
				t.Errorf("%s: the gliders that are missing do not make up the extra %s", symmetry, code)
			}
		}
		for code, want := range published {
			if got := result.Objects[code]; max(got-want, want-got) > 4+want/500 {
				t.Errorf("%s, %s: got %d, want %d", symmetry, code, got, want)
			}
		}
	}
}

func TestEverySymmetryCountsTheSoupsThatItsIDsMake(t *testing.T) {
	for _, symmetry := range life.SoupSymmetries() {
		result, err := census.Run(t.Context(), 3, census.Options{Seed: "each_", Symmetry: symmetry})
		if err != nil {
			t.Fatal(err)
		}
		objects := map[string]int64{}
		for _, l := range result.Longest {
			soup, err := life.SoupOptions{Symmetry: symmetry}.Soup(t.Context(), fmt.Sprint("each_", l.Soup))
			if err != nil {
				t.Fatal(err)
			}
			fate, err := identify.Pattern(t.Context(), soup, identify.Options{Timeout: -1})
			if err != nil || fate.Lifespan != l.Generations {
				t.Errorf("%s, soup %d: lifespan %d, want %d (%v)", symmetry, l.Soup, l.Generations, fate.Lifespan, err)
			}
			for _, o := range fate.Objects {
				objects[o.Apgcode] += o.Count
			}
		}
		if !reflect.DeepEqual(result.Objects, objects) {
			t.Errorf("%s: got %v, want %v", symmetry, result.Objects, objects)
		}
	}
}

func TestCheckpointBelongsToOneSymmetry(t *testing.T) {
	for _, symmetry := range []string{"", "D8_1"} {
		options := census.Options{Seed: "a", Symmetry: symmetry, Checkpoint: filepath.Join(t.TempDir(), "c.json")}
		if _, err := census.Run(t.Context(), 20, options); err != nil {
			t.Fatal(err)
		}
		saved, _ := os.ReadFile(options.Checkpoint)
		// The first release reads version 1, and knows no symmetry.
		if bytes.Contains(saved, []byte(`"version":1`)) == bytes.Contains(saved, []byte("symmetry")) {
			t.Errorf("%q: the checkpoint is %.150s", symmetry, saved)
		}
		for _, other := range []string{"", "D8_1", "D8_4"} {
			wrong := options
			wrong.Symmetry = other
			_, err := census.Run(t.Context(), 20, wrong)
			if after, _ := os.ReadFile(options.Checkpoint); errors.Is(err, census.ErrCheckpoint) != (other != symmetry) || !bytes.Equal(after, saved) {
				t.Errorf("%q opened as %q: %v", symmetry, other, err)
			}
		}
		resumed, err := census.Run(t.Context(), 40, options)
		options.Checkpoint = ""
		if whole, _ := census.Run(t.Context(), 40, options); err != nil || !reflect.DeepEqual(resumed, whole) {
			t.Errorf("%q: going on gives another result (%v)", symmetry, err)
		}
	}
}
