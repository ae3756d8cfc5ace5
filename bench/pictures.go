package main

import (
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// pictures times the renderer, and the commands that draw.
func pictures(b *bench) (*table, error) {
	t := newTable("Work", "Time")
	path, err := gemini.input(b)
	if !skipped(err) {
		p, err := life.ReadFile(path)
		if err != nil {
			return nil, err
		}
		times, err := b.frames(pattern.Pattern(p))
		if err != nil {
			return nil, err
		}
		t.row(fmt.Sprintf("A 1920×1080 frame of Gemini, the slowest of %d zooms and places", len(times)), slices.Max(times))
	}

	for _, c := range pictureCalls(b) {
		draw, err := c.command()
		if skipped(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		r, err := b.interleave(draw)
		if err != nil {
			return nil, err
		}
		t.row(c.name, r[0].wall)
	}
	return t, nil
}

func pictureCalls(b *bench) []call {
	out := func(name string) string { return filepath.Join(b.folder, name) }
	return []call{
		b.call("`life render gosper-gun -n 10^30 -o gun.png`", "render", "gosper-gun", "-n", "10^30", "-o", out("gun.png")),
		b.call("`life render gosper-gun -o gun.gif`", "render", "gosper-gun", "-o", out("gun.gif")),
		b.call("`life render r-pentomino -o r.gif`", "render", "r-pentomino", "-o", out("r.gif")),
		b.callOn("`life plot breeder.lif -n 10^18 --log -o breeder.png`", "plot", breeder, "-n", "10^18", "--log", "-o", out("breeder.png")),
	}
}

// frames times drawing a screenful of p at every zoom, from 64 pixels a cell to the
// whole pattern. At each it draws the middle and two dense places, after one untimed
// drawing that warms the caches.
func (b *bench) frames(p pattern.Pattern) (times []time.Duration, _ error) {
	const width, height = 1920, 1080
	var frame raster.Frame
	box := p.Bounds()
	for scale := -6; scale <= raster.Fit(life.Pattern(p), width, height).Scale+1; scale++ {
		reach := func(pixels int64) *big.Int {
			n := new(big.Int).Lsh(big.NewInt(pixels/2), uint(max(scale, 0)))
			return n.Rsh(n, uint(max(-scale, 0)))
		}
		middleX, middleY := box.Center()
		// Squares of 2^11 and 2^9 pixels are about the screen and a part of it.
		centers := [][2]*big.Int{{middleX, middleY}, densest(p, scale+11), densest(p, scale+9)}
		for _, center := range centers {
			view := raster.View{
				X: geom.Sub(center[0], reach(width)), Y: geom.Sub(center[1], reach(height)),
				Width: width, Height: height, Scale: scale,
			}
			frame.Draw(life.Pattern(p), view)
			took, err := b.repeat(func() error {
				frame.Draw(life.Pattern(p), view)
				return nil
			})
			if err != nil {
				return nil, err
			}
			times = append(times, took)
		}
	}
	return times, nil
}

// densest returns the middle of the node of a level that is reached by always
// taking the most populous quadrant.
func densest(p pattern.Pattern, level int) [2]*big.Int {
	node, x, y := p.Tree()
	for node.Level > max(level, pattern.LeafLevel) {
		best := 0
		for quadrant, child := range node.Children {
			if child != nil && (node.Children[best] == nil || child.Mass > node.Children[best].Mass) {
				best = quadrant
			}
		}
		node = node.Children[best]
		x = geom.Add(x, new(big.Int).Lsh(big.NewInt(int64(best%2)), uint(node.Level)))
		y = geom.Add(y, new(big.Int).Lsh(big.NewInt(int64(best/2)), uint(node.Level)))
	}
	half := geom.Pow2(node.Level - 1)
	return [2]*big.Int{geom.Add(x, half), geom.Add(y, half)}
}
