package kernel_test

import (
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

// reference steps a window cell by cell, with dead cells beyond its edge.
func reference(r rule.Rule, w kernel.Window, generations int) kernel.Window {
	for range generations {
		var next kernel.Window
		for y := range 64 {
			for x := range 64 {
				neighborhood := 0
				for i := range 9 {
					if nx, ny := x-1+i%3, y-1+i/3; uint(nx) < 64 && uint(ny) < 64 && w[ny]>>nx&1 != 0 {
						neighborhood |= rule.NW >> i
					}
				}
				if r.Next(neighborhood) {
					next[y] |= 1 << x
				}
			}
		}
		w = next
	}
	return w
}

// randomWindow is dense, sparse, or empty but for one small patch.
func randomWindow(random *rand.Rand) (w kernel.Window) {
	kind, patchX, patchY := random.IntN(4), random.IntN(60), random.IntN(60)
	for y := range w {
		w[y] = random.Uint64()
		switch {
		case kind == 0:
			w[y] &= random.Uint64()
		case kind >= 2 && uint(y-patchY) < 5:
			w[y] &= 31 << patchX
		case kind >= 2:
			w[y] = 0
		}
	}
	return w
}

// eachKernel tries random rules and windows, reusing each stepper so that stale scratch would show.
func eachKernel(t *testing.T, check func(t *testing.T, s *kernel.Stepper, r rule.Rule, w kernel.Window, random *rand.Rand)) {
	for _, name := range kernel.Names() {
		t.Run(name, func(t *testing.T) {
			random := lifetest.Seeded(1)
			for range 24 {
				r := lifetest.RandomRule(random)
				s, err := kernel.NewNamed(name, r)
				if err != nil {
					t.Fatal(err)
				}
				for _, s := range []*kernel.Stepper{s, s, s, s.Clone()} {
					check(t, s, r, randomWindow(random), random)
				}
			}
		})
	}
}

func TestWindow(t *testing.T) {
	eachKernel(t, func(t *testing.T, s *kernel.Stepper, r rule.Rule, w kernel.Window, random *rand.Rand) {
		generations := random.IntN(5)
		want := reference(r, w, generations)
		if s.Window(&w, generations); w != want {
			t.Fatalf("%v, %d generations:\n got %x\nwant %x", r, generations, w, want)
		}
	})
}

func TestWindows(t *testing.T) {
	eachKernel(t, func(t *testing.T, s *kernel.Stepper, r rule.Rule, w kernel.Window, random *rand.Rand) {
		from, generations := []kernel.Window{w}, random.IntN(9)
		for range random.IntN(8) {
			from = append(from, randomWindow(random))
		}
		to := make([]kernel.Window, len(from))
		s.Windows(to, from, generations)
		for i, want := range from {
			if s.Window(&want, generations); to[i] != want {
				t.Fatalf("%v, %d generations: window %d differs", r, generations, i)
			}
		}
	})
}

func quarters(w kernel.Window) (q [4]kernel.Leaf) {
	for y := range 32 {
		q[0][y], q[1][y], q[2][y], q[3][y] = uint32(w[y]), uint32(w[y]>>32), uint32(w[y+32]), uint32(w[y+32]>>32)
	}
	return q
}

func center(w kernel.Window) (c kernel.Leaf) {
	for y := range c {
		c[y] = uint32(w[y+16] >> 16)
	}
	return c
}

func TestLeaf(t *testing.T) {
	eachKernel(t, func(t *testing.T, s *kernel.Stepper, r rule.Rule, w kernel.Window, random *rand.Rand) {
		generations := random.IntN(kernel.LeafGenerations + 1)
		in, want := quarters(w), center(reference(r, w, generations))
		var got kernel.Leaf
		if s.Leaf(&got, &in[0], &in[1], &in[2], &in[3], generations); got != want {
			t.Fatalf("%v, %d generations:\n got %x\nwant %x", r, generations, got, want)
		}
	})
}

// The batches are of many sizes, so that some windows are stepped together and some alone.
func TestLeaves(t *testing.T) {
	eachKernel(t, func(t *testing.T, s *kernel.Stepper, r rule.Rule, _ kernel.Window, random *rand.Rand) {
		generations, n := random.IntN(kernel.LeafGenerations+1), random.IntN(12)
		in, got, want := make([][4]kernel.Leaf, n), make([]kernel.Leaf, n), make([]kernel.Leaf, n)
		for i := range in {
			w := randomWindow(random)
			in[i], want[i] = quarters(w), center(reference(r, w, generations))
		}
		s.Leaves(got, generations, func(i int) (_, _, _, _ *kernel.Leaf) { return &in[i][0], &in[i][1], &in[i][2], &in[i][3] })
		if !slices.Equal(got, want) {
			t.Fatalf("%v, %d generations:\n got %x\nwant %x", r, generations, got, want)
		}
	})
}

func TestTile(t *testing.T) {
	eachKernel(t, func(t *testing.T, s *kernel.Stepper, r rule.Rule, w kernel.Window, random *rand.Rand) {
		generations := 1 + random.IntN(kernel.Halo)
		after := reference(r, w, generations)
		var around [9]*kernel.Core
		for i := range around {
			around[i] = new(kernel.Core)
		}
		var got, want kernel.Core
		var wantWoken kernel.Neighbors
		for y := range 64 {
			for x := range 64 {
				around[(y+40)/48*3+(x+40)/48][(y+40)%48] |= w[y] >> x & 1 << (8 + (x+40)%48)
				if x < 8 || x >= 56 || y < 8 || y >= 56 {
					continue
				}
				want[y-8] |= after[y] & (1 << x)
				for i := range 9 {
					if (after[y]^w[y])>>x&1 != 0 && uint(x-48*(i%3-1)) < 64 && uint(y-48*(i/3-1)) < 64 {
						wantWoken |= 1 << i
					}
				}
			}
		}
		if woken := s.Tile(&got, &around, generations); got != want || woken != wantWoken {
			t.Fatalf("%v, %d generations:\n got %09b %x\nwant %09b %x", r, generations, woken, got, wantWoken, want)
		}
	})
}

// The tiles lie in a ring, and are so many that some are stepped together and some alone.
func TestTilesAgreesWithTile(t *testing.T) {
	eachKernel(t, func(t *testing.T, s *kernel.Stepper, r rule.Rule, _ kernel.Window, random *rand.Rand) {
		generations, from := 1+random.IntN(kernel.Halo), random.IntN(2)
		pairs := make([][2]kernel.Core, 1+random.IntN(20))
		tiles := make([]*kernel.Around, len(pairs))
		for i := range pairs {
			w := randomWindow(random)
			for y := range pairs[i][from] {
				pairs[i][from][y] = w[y] & kernel.CoreMask
			}
			tiles[i] = new(kernel.Around)
			for j := range tiles[i] {
				tiles[i][j] = &pairs[(i+j)%len(pairs)]
			}
		}
		changed := make([]kernel.Neighbors, len(tiles))
		s.Tiles(tiles, from, generations, changed)
		for i, around := range tiles {
			var cores [9]*kernel.Core
			var want kernel.Core
			around.Cores(&cores, from)
			if wantChanged := s.Tile(&want, &cores, generations); around[kernel.Self][from^1] != want || changed[i] != wantChanged {
				t.Fatalf("%v, %d generations: tile %d of %d differs, and wakes %09b for %09b", r, generations, i, len(tiles), changed[i], wantChanged)
			}
		}
	})
}

// CI emulates CPUs, and says in LIFE_TEST_KERNEL what each must choose.
func TestChoice(t *testing.T) {
	name, err := kernel.Name()
	if err != nil || !slices.Contains(kernel.Names(), name) {
		t.Fatalf("Name() = %q, %v; the CPU runs %v", name, err, kernel.Names())
	}
	if want := os.Getenv("LIFE_TEST_KERNEL"); want != "" && name != want {
		t.Errorf("chose %s, want %s", name, want)
	}
	if _, err := kernel.NewNamed("sse9", rule.Rule{}); err == nil || !strings.Contains(err.Error(), "sse9") {
		t.Errorf("an unknown kernel gave %v", err)
	}
}

func BenchmarkTile(b *testing.B) {
	random := lifetest.Seeded(1)
	highLife := rule.New(func(n int) bool { return rule.Rule{}.Next(n) || n&rule.Center == 0 && bits.OnesCount(uint(n)) == 6 })
	nearLife := rule.New(func(n int) bool { return rule.Rule{}.Next(n) && n != rule.N|rule.Center|rule.S })
	for _, name := range kernel.Names() {
		for i, r := range []rule.Rule{{}, highLife, nearLife} {
			b.Run(name+"/"+[]string{"life", "totalistic", "table"}[i], func(b *testing.B) {
				s, _ := kernel.NewNamed(name, r)
				core, out := new(kernel.Core), new(kernel.Core)
				for y := range core {
					core[y] = random.Uint64() & kernel.CoreMask
				}
				around := [9]*kernel.Core{core, core, core, core, core, core, core, core, core}
				for b.Loop() {
					s.Tile(out, &around, kernel.Halo)
				}
			})
		}
	}
}
