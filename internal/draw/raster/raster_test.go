package raster

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

var glider = life.Pattern(lifetest.Picture(".o. ..o ooo").Pattern())

// counts returns the live cells in each pixel of a view near the origin.
func counts(w lifetest.World, v View) []int {
	in, out := max(-v.Scale, 0), max(v.Scale, 0)
	byPixel := map[geom.Cell]int{}
	for cell := range w {
		byPixel[geom.Cell{X: (cell.X - v.X.Int64()) >> out, Y: (cell.Y - v.Y.Int64()) >> out}]++
	}
	all := make([]int, v.Width*v.Height)
	for i := range all {
		all[i] = byPixel[geom.Cell{X: int64(i % v.Width >> in), Y: int64(i / v.Width >> in)}]
	}
	return all
}

func TestEveryPixelShowsItsCells(t *testing.T) {
	random := lifetest.Seeded(1)
	var f Frame
	for range 300 {
		w := lifetest.Soup(random, random.Int64N(100)-80, random.Int64N(100)-80, 1+random.Int64N(130), 1+random.Int64N(70), random.Float64())
		v := View{big.NewInt(random.Int64N(160) - 120), big.NewInt(random.Int64N(160) - 120), random.IntN(100), random.IntN(60), random.IntN(11) - 3}
		f.Draw(v.Align(life.Pattern(w.Pattern())), v)
		for i, count := range counts(w, v) {
			want, slack := float64(Empty), 0.0
			switch {
			case count > 0 && v.Scale <= 0:
				want = Full
			case count > 0:
				want, slack = Faint+(Full-Faint)*math.Log2(float64(count))/float64(2*v.Scale), 1+8/float64(v.Scale)
			}
			if math.Abs(float64(f.Pix[i])-want) > slack {
				t.Fatalf("view %v: pixel %d holds %d cells and has shade %d, want %.0f", v, i, count, f.Pix[i], want)
			}
		}
	}
}

func TestEveryPixelShowsAStateOfItsCells(t *testing.T) {
	random := lifetest.Seeded(5)
	var f Frame
	for range 300 {
		r := lifetest.RandomFamily(random, rule.Rule{})
		states := lifetest.Soup(random, random.Int64N(100)-80, random.Int64N(100)-80, 1+random.Int64N(130), 1+random.Int64N(70), random.Float64()).RandomStates(random, r)
		v := View{big.NewInt(random.Int64N(160) - 120), big.NewInt(random.Int64N(160) - 120), random.IntN(100), random.IntN(60), random.IntN(7) - 2}
		in, out := max(-v.Scale, 0), max(v.Scale, 0)
		stored := map[geom.Cell]uint{} // the bits of all the cells in a pixel
		for cell, state := range states {
			stored[geom.Cell{X: (cell.X - v.X.Int64()) >> out, Y: (cell.Y - v.Y.Int64()) >> out}] |= r.Bits(state)
		}
		f.Draw(v.Align(life.Pattern(states.Pattern(r))), v)
		for i := range f.Pix {
			x, y := i%v.Width, i/v.Width
			want := stored[geom.Cell{X: int64(x >> in), Y: int64(y >> in)}]
			if v.Scale > 0 && want&1 != 0 {
				want = 1
			} else if v.Scale > 0 && want != 0 {
				want = 1 << (bits.Len(want) - 1)
			}
			if got := int(f.StateAt(x, y)); got != r.State(want) || (f.At(x, y) != Empty) != (want&1 != 0) {
				t.Fatalf("%v, view %v: pixel %d,%d has state %d and shade %d, want state %d", r, v, x, y, got, f.At(x, y), r.State(want))
			}
		}
	}
}

func TestSketchShadesTheMarks(t *testing.T) {
	history, _ := rule.Rule{}.WithHistory()
	p := lifetest.States{{X: 0}: 2, {X: 1}: 3, {X: 3}: 4}.Pattern(history)
	if got := Sketch(life.Pattern(p), 80, 24); got != "░░██  ░░\n" {
		t.Errorf("got %q", got)
	}
}

func TestFarAwayLooksTheSame(t *testing.T) {
	soup := life.Pattern(lifetest.Soup(lifetest.Seeded(2), 0, 0, 90, 90, 0.3).Pattern())
	far := new(big.Int).Neg(geom.Pow2(1500))
	// The glider makes the tree as large as the distance.
	both := glider.Union(soup.MoveBig(far, far))
	for scale := -2; scale < 8; scale++ {
		var here, there Frame
		here.Draw(soup, View{big.NewInt(0), big.NewInt(0), 70, 50, scale})
		view := View{far, far, 70, 50, scale}
		there.Draw(view.Align(both), view)
		if !bytes.Equal(here.Pix, there.Pix) {
			t.Errorf("the frames differ at scale %d", scale)
		}
	}
}

func TestLoneGliderStaysVisibleInItsPlace(t *testing.T) {
	for _, scale := range []int{2, 5, 6, 40, 100, 2000} {
		corner := new(big.Int).Lsh(big.NewInt(-10), uint(scale))
		var f Frame
		f.Draw(glider, View{corner, corner, 20, 20, scale})
		if f.At(10, 10) < Faint || bytes.Count(f.Pix, []byte{Empty}) != len(f.Pix)-1 {
			t.Errorf("scale %d: want the pixel 10,10 alone, got %v", scale, f.Pix)
		}
	}
}

func TestTimeFollowsThePixels(t *testing.T) {
	var rows pattern.Leaf
	for y := range rows {
		rows[y] = math.MaxUint32
	}
	solid := pattern.NewLeaf(&rows)
	for solid.Level < 700 {
		solid = pattern.NewBranch([4]*pattern.Node{solid, solid, solid, solid})
	}
	for _, scale := range []int{0, 3, 5, 64, 600} {
		var f Frame
		f.Draw(life.Pattern(pattern.New(solid, nil, nil)), View{geom.Pow2(690), big.NewInt(12345), 100, 60, scale})
		if bytes.Count(f.Pix, []byte{Full}) != len(f.Pix) {
			t.Errorf("scale %d: a solid square is not solid", scale)
		}
	}
}

func TestFitShowsEverythingTightly(t *testing.T) {
	random := lifetest.Seeded(3)
	for range 100 {
		w := lifetest.Soup(random, random.Int64N(100)-80, random.Int64N(100)-80, 1+random.Int64N(300), 1+random.Int64N(40), 0.1)
		width, height := 1+random.IntN(60), 1+random.IntN(40)
		var f Frame
		f.Draw(life.Pattern(w.Pattern()), Fit(life.Pattern(w.Pattern()), width, height))
		shown := 0
		for i, count := range counts(w, f.View) {
			if shown += count; (count > 0) != (f.Pix[i] != Empty) {
				t.Fatalf("view %v: pixel %d holds %d cells and has shade %d", f.View, i, count, f.Pix[i])
			}
		}
		tooFar := f.Scale > 0 && 2*f.Width <= width && 2*f.Height <= height
		if shown != len(w) || f.Width > width || f.Height > height || tooFar {
			t.Fatalf("view %v for %d×%d pixels shows %d of %d cells", f.View, width, height, shown, len(w))
		}
	}
}

func TestSketch(t *testing.T) {
	for _, c := range []struct {
		columns, rows int
		want          string
	}{
		{80, 24, "  ██\n    ██\n██████\n"},
		{5, 24, " ▀▄\n▀▀▀\n"},
		{2, 1, "⠬⠆\n"},
	} {
		if got := Sketch(glider, c.columns, c.rows); got != c.want {
			t.Errorf("in %d×%d:\n%swant\n%s", c.columns, c.rows, got, c.want)
		}
	}
	if got := Sketch(life.Pattern{}, 80, 24); got != "" {
		t.Errorf("nothing is drawn as %q", got)
	}
	apart := glider.Union(glider.MoveBig(geom.Pow2(333), geom.Pow2(332)))
	lines := strings.Split(strings.TrimSuffix(Sketch(apart, 80, 24), "\n"), "\n")
	last := lines[len(lines)-1]
	if len(lines) > 24 || lines[0] != "⠁" || utf8.RuneCountInString(last) > 80 || strings.TrimSpace(last) != "⠁" {
		t.Errorf("two gliders far apart are drawn as %q", lines)
	}
}

func BenchmarkSoup(b *testing.B) {
	soup := lifetest.Soup(lifetest.Seeded(4), 0, 0, 256, 256, 0.3).Pattern()
	root, _, _ := soup.Tree()
	for root.Level < 30 {
		root = pattern.NewBranch([4]*pattern.Node{root, root, root, root})
	}
	for _, scale := range []int{-2, 0, 1, 2, 4, 8} {
		b.Run(big.NewInt(int64(scale)).String(), func(b *testing.B) {
			var f Frame
			for b.Loop() {
				f.Draw(life.Pattern(pattern.New(root, nil, nil)), View{big.NewInt(7), big.NewInt(7), 1920, 1080, scale})
			}
		})
	}
}
