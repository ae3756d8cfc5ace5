package main

import (
	"fmt"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// pictures times the renderer, and the commands that draw.
func pictures(b *bench) (*table, error) {
	t := newTable("Work", "Time")
	if path, err := outside("large/gemini.mc.gz")(b); !skipped(err) {
		gemini, err := life.ReadFile(path)
		if err != nil {
			return nil, err
		}
		times, err := b.frames(pattern.Pattern(gemini))
		if err != nil {
			return nil, err
		}
		t.row(fmt.Sprintf("A 1920×1080 frame of Gemini, the slowest of %d zooms and places", len(times)), slices.Max(times))
	}

	lines := []string{"render gosper-gun -n 10^30 -o gun.png", "render gosper-gun -o gun.gif", "render r-pentomino -o r.gif"}
	if path, err := gollys("Life/Breeders/breeder.lif")(b); !skipped(err) {
		lines = append(lines, "plot "+path+" -n 10^18 --log -o breeder.png")
	}
	for _, line := range lines {
		args := strings.Fields(line)
		shown := strings.Replace(line, args[1], filepath.Base(args[1]), 1)
		args[len(args)-1] = filepath.Join(b.folder, args[len(args)-1])
		r, err := b.race(b.command(args...))
		if err != nil {
			return nil, err
		}
		t.row("`life "+shown+"`", r[0].wall)
	}
	return t, nil
}

// frames times a screenful of p, once drawn before, at every zoom from 64 pixels
// a cell to the whole. It looks at the middle and at the crowded parts.
func (b *bench) frames(p pattern.Pattern) (times []time.Duration, _ error) {
	const width, height = 1920, 1080
	var frame raster.Frame
	box := p.Bounds()
	for scale := -6; scale <= raster.Fit(life.Pattern(p), width, height).Scale+1; scale++ {
		reach := func(pixels int64) *big.Int {
			n := new(big.Int).Lsh(big.NewInt(pixels/2), uint(max(scale, 0)))
			return n.Rsh(n, uint(max(-scale, 0)))
		}
		middleX, middleY := new(big.Int).Add(box.X, box.Right()), new(big.Int).Add(box.Y, box.Bottom())
		centers := [][2]*big.Int{{middleX.Rsh(middleX, 1), middleY.Rsh(middleY, 1)}, crowded(p, scale+11), crowded(p, scale+9)}
		for _, center := range centers {
			view := raster.View{
				X: new(big.Int).Sub(center[0], reach(width)), Y: new(big.Int).Sub(center[1], reach(height)),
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

// crowded returns the middle of the node of a level that is reached by always
// taking the most populous quadrant.
func crowded(p pattern.Pattern, level int) [2]*big.Int {
	node, x, y := p.Tree()
	for node.Level > max(level, pattern.LeafLevel) {
		best := 0
		for quadrant, child := range node.Children {
			if child != nil && (node.Children[best] == nil || child.Mass > node.Children[best].Mass) {
				best = quadrant
			}
		}
		node = node.Children[best]
		x = new(big.Int).Add(x, new(big.Int).Lsh(big.NewInt(int64(best%2)), uint(node.Level)))
		y = new(big.Int).Add(y, new(big.Int).Lsh(big.NewInt(int64(best/2)), uint(node.Level)))
	}
	half := geom.Pow2(node.Level - 1)
	return [2]*big.Int{new(big.Int).Add(x, half), new(big.Int).Add(y, half)}
}
