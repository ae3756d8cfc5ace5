package format_test

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

// checkInGolly has both programs advance the pattern p, which path holds.
func checkInGolly(t *testing.T, p life.Pattern, path string, n int64, engine life.Engine, flags ...string) {
	t.Helper()
	u, err := life.NewUniverse(p, life.Options{Engine: engine, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	if err := u.Advance(t.Context(), n); err != nil {
		t.Fatal(err)
	}
	got := u.Pattern()
	r := rule.Rule(p.Rule())
	switch {
	case r.Family() == rule.Generations:
		flags = append(flags, "-a", "Generations")
	case r.Family() == rule.History:
		flags = append(flags, "-a", "RuleLoader", "-s", filepath.Join(lifetest.GollyPatterns(t), "..", "Rules")+string(filepath.Separator))
	case r.Strobes():
		flags = []string{"-a", "QuickLife"}
	}
	doc, err := life.ReadOptions{KeepMarks: true}.ReadFile(t.Context(), lifetest.InGolly(t, path, got.Generation(), flags...))
	if err != nil {
		t.Fatal(err)
	}
	want := doc.Pattern
	if r.Strobes() { // Golly has written RLE, with neither position nor generation.
		got, want = got.Centered(), want.Centered().WithGeneration(got.Generation())
	}
	if !got.Equal(want) || got.Rule() != want.Rule() || got.Generation().Cmp(want.Generation()) != 0 {
		t.Errorf("%d generations after\n%.600v\nwe have\n%.600v\nbut Golly has\n%.600v", n, p.WithComments(), got.WithComments(), want)
	}
}

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "start")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func written(t *testing.T, p life.Pattern, f life.Format) string {
	t.Helper()
	var text strings.Builder
	if err := p.Write(&text, f); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func soup(t *testing.T, random *rand.Rand, width, height int64) life.Pattern {
	t.Helper()
	p, err := life.RandomSoup(fmt.Sprint(random.Uint64()), width, height, 0.4)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestGollyCollection(t *testing.T) {
	folder := lifetest.GollyPatterns(t)
	refusals := regexp.MustCompile(`Larger than Life|rule tables|one-dimensional|MCell game|several patterns|holds no pattern`)
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.Contains([]string{".lua", ".py"}, filepath.Ext(name)) {
			return err
		}
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(folder, name)
			doc, err := life.ReadOptions{KeepMarks: true}.ReadFile(t.Context(), path)
			switch p := doc.Pattern; {
			case err != nil && (!refusals.MatchString(err.Error()) || strings.HasPrefix(name, "Generations/")):
				t.Error(err)
			case err != nil:
				t.Log(err)
			case filepath.Ext(name) == ".zip": // bgolly cannot open an archive.
				checkInGolly(t, p, save(t, written(t, p, life.RLE)), 100, life.Auto)
			case p.Population().Cmp(big.NewInt(1e6)) > 0: // a generation at a time, these take Golly many seconds
				checkInGolly(t, p, path, 100, life.Auto, "-h", "-i", "100")
			case p.Rule().States() > 2:
				for _, engine := range life.Engines() {
					checkInGolly(t, p, path, 100, engine)
				}
			default:
				checkInGolly(t, p, path, 100, life.Auto)
			}
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestGollyGoesOnFromOurFiles(t *testing.T) {
	random := lifetest.Seeded(1)
	for i := range 12 {
		r, err := life.ParseRule([]string{"B3/S23", "B36/S23", "B3/S2-i34q", "B3/S23:T2000,2000"}[i%4])
		if err != nil {
			t.Fatal(err)
		}
		p := soup(t, random, 1+random.Int64N(120), 1+random.Int64N(120)).Move(random.Int64N(800)-400, random.Int64N(800)-400).
			WithRule(r).WithName("x = 1, y = 1").WithComments("XRLE Pos=1,1\n#R B2/S\r3o!", strings.Repeat("3o$", 10_000))
		if i < 2 {
			checkInGolly(t, p, save(t, written(t, p, life.Life105)), 10, life.Auto)
		}
		if i == 0 {
			checkInGolly(t, p, save(t, written(t, p, life.Life106)), 10, life.Auto)
			corner := p.Bounds()
			checkInGolly(t, p.Move(-corner.X.Int64(), -corner.Y.Int64()), save(t, written(t, p, life.Plaintext)), 10, life.Auto)
		}
		p = p.WithGeneration(new(big.Int).Lsh(big.NewInt(int64(i)), 70))
		checkInGolly(t, p, save(t, written(t, p, life.RLE)), 10, life.Auto)
		if i%4 == 0 {
			p = p.MoveBig(p.Generation(), new(big.Int).Neg(p.Generation()))
		}
		checkInGolly(t, p, save(t, written(t, p, life.Macrocell)), 10, life.Auto)
	}
}

func TestGollyGoesOnFromOurStates(t *testing.T) {
	random := lifetest.Seeded(4)
	for i, text := range []string{"/2/3", "345/2/4", "23/3/256", "12/34/30:T99,99", "LifeHistory", "LifeHistory:P90,90", "B03/S23", "B03/S23", "B0123478/S34678"} {
		r, err := rule.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		states := lifetest.Soup(random, -40, -30, 1+random.Int64N(80), 1+random.Int64N(70), 0.4).RandomStates(random, r)
		p := life.Pattern(states.Pattern(r)).WithGeneration(big.NewInt(int64(i)))
		checkInGolly(t, p, save(t, written(t, p, life.RLE)), 9, life.Auto)
		if !r.Strobes() { // Golly reads macrocell only with an algorithm that cannot run these.
			checkInGolly(t, p, save(t, written(t, p, life.Macrocell)), 9, life.Auto)
		}
	}
}

const kindsOfRule = 7

// randomSpelling returns a rule of the given kind, without B0, as a person might write it.
func randomSpelling(random *rand.Rand, kind int) string {
	letters := []string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""}
	list := func(least, most int, lettered bool) (text string) {
		for count := least; count <= most; count++ {
			if random.IntN(5) < 2 {
				text += fmt.Sprint(count)
				if all := letters[count]; lettered && all != "" {
					first := random.IntN(len(all))
					text += []string{"", "-"}[random.IntN(2)] + all[first:first+1+random.IntN(min(len(all)-first, len(all)-1))]
				}
			}
		}
		return text
	}
	if kind < 4 {
		most := []int{8, 4, 6, 8}[kind]
		return "B" + list(1, most, kind == 3) + "/S" + list(0, most, kind == 3) + []string{"", "V", "H", ""}[kind]
	}
	table := make([]byte, []int{4, 16, 64}[kind-4])
	for i := range table {
		table[i] = byte(random.Uint32() & (random.Uint32() | random.Uint32()))
	}
	table[0] &^= 0x80
	return "MAP" + base64.RawStdEncoding.EncodeToString(table)
}

// In these, w and h stand for the sides and s for a shift.
var grids = []string{
	"", ":Pw,h", ":P0,h", ":Pw,0", ":Tw,h", ":T0,h", ":Tw,0", ":Tws,h", ":Tw,hs",
	":Kw,h", ":Kw*,h", ":Kw,h*", ":Kw*+1,h", ":Kw,h*+1", ":Cw,h", ":Sw",
}

func sized(random *rand.Rand, grid string, width, height int64) string {
	return strings.NewReplacer("w", fmt.Sprint(width), "h", fmt.Sprint(height), "s", fmt.Sprintf("%+d", random.Int64N(41)-20)).Replace(grid)
}

// Long runs have ships that fly far between edges, and cycles that are skipped.
func TestLongRunsOnGrids(t *testing.T) {
	random := lifetest.Seeded(2)
	for _, grid := range grids[1:] {
		for _, side := range []int64{20, 250} {
			text := "x = 9, y = 9, rule = B3/S23" + sized(random, grid, side+random.Int64N(side), side+random.Int64N(side)) + "\n3o$o$bo3$5bo2bo$4bo$4bo3bo$4b4o!"
			p, err := life.Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			checkInGolly(t, p, save(t, text), 1500+random.Int64N(500), life.Auto)
		}
	}
}

// randomSides returns a size that the grid can have, which is often tiny.
func randomSides(random *rand.Rand, grid string) (width, height int64) {
	width, height = 1+random.Int64N(2<<random.IntN(7)), 1+random.Int64N(2<<random.IntN(7))
	if grid == ":Sw" {
		height = width
	}
	return width, height
}

func TestRandomRulesOnRandomGrids(t *testing.T) {
	random := lifetest.Seeded(1)
	for i := range 3 * kindsOfRule * len(grids) {
		grid := grids[i%len(grids)]
		width, height := randomSides(random, grid)
		spelling := randomSpelling(random, i%kindsOfRule) + sized(random, grid, width, height)
		// The file gives no position, so this also checks where each program puts the cells.
		if random.IntN(2) == 0 {
			width, height = 1+random.Int64N(width), 1+random.Int64N(height)
		}
		_, body, _ := strings.Cut(written(t, soup(t, random, width, height), life.RLE), "B3/S23")
		if random.IntN(8) == 0 {
			width = []int64{0, 1000}[random.IntN(2)]
		}
		text := fmt.Sprintf("x = %d, y = %d, rule = %s%s", width, height, spelling, body)
		n, engine := 1+random.Int64N(60), life.Engine(random.IntN(3))
		t.Run(spelling, func(t *testing.T) {
			p, err := life.Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			checkInGolly(t, p, save(t, text), n, engine)
		})
	}
}

// randomFamily turns the spelling of a two-state rule into that of a Generations rule, a B0 rule or
// LifeHistory, which is the only History rule that Golly 3 has.
func randomFamily(random *rand.Rand, spelling string) string {
	table, isMap := strings.CutPrefix(spelling, "MAP")
	states := fmt.Sprint("/", 3+random.IntN([]int{3, 254}[random.IntN(2)]))
	switch family := random.IntN(4); {
	case family == 0:
		return "LifeHistory"
	case family == 1 && isMap:
		return "MAPg" + table[1:] // The first bit is B0.
	case family == 1:
		return "B0" + spelling[1:]
	case isMap:
		return spelling + states
	}
	lists := strings.TrimRight(spelling, "VH")
	birth, survival, _ := strings.Cut(lists[1:], "/S")
	return survival + "/" + birth + states + spelling[len(lists):]
}

func TestRandomStatesOnRandomGrids(t *testing.T) {
	random := lifetest.Seeded(5)
	for i := range 2 * kindsOfRule * len(grids) {
		grid := grids[i%len(grids)]
		width, height := randomSides(random, grid)
		spelling := randomFamily(random, randomSpelling(random, i%kindsOfRule)) + sized(random, grid, width, height)
		r, err := rule.Parse(spelling)
		if err != nil {
			t.Fatal(err)
		}
		states := lifetest.Soup(random, -width/2, -height/2, width, height, 0.4).RandomStates(random, r)
		p := life.Pattern(states.Pattern(r)).WithGeneration(big.NewInt(random.Int64N(2)))
		text := written(t, p, life.RLE)
		n, engine := 1+random.Int64N(40), life.Engines()[random.IntN(len(life.Engines()))]
		t.Run(spelling, func(t *testing.T) {
			// Golly gets the rule as it was spelled, and as we print it.
			checkInGolly(t, p, save(t, strings.Replace(text, r.String(), spelling, 1)), n, engine)
			checkInGolly(t, p, save(t, text), n, engine)
		})
	}
}
