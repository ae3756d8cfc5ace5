package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/rule"
)

// kernels gives each kernel's raw speed, and its ratio to bgolly on one thread.
func kernels(b *bench) (*table, error) {
	names := kernel.Names()
	t := newTable(kernelHeadings(names)...)
	for _, text := range []string{conway, "B36/S23", "B3/S2-i34q"} {
		row := []any{"Fresh soup in " + text + ", Gcell/s"}
		for _, name := range names {
			speed, err := b.cellsPerSecond(name, text)
			if err != nil {
				return nil, err
			}
			row = append(row, fmt.Sprintf("%.1f", speed/1e9))
		}
		t.row(row...)
	}
	return t, b.addKernelRows(t, slices.Concat(tileWorks, []work{gemini}), names)
}

func kernelHeadings(names []string) []any {
	headings := []any{"Work"}
	for _, name := range names {
		headings = append(headings, "`"+name+"`")
	}
	return headings
}

// addKernelRows adds a row for each work, with each kernel's ratio to bgolly.
func (b *bench) addKernelRows(t *table, works []work, names []string) error {
	for _, w := range works {
		r, err := b.onKernels(w, names)
		if skipped(err) {
			continue
		}
		if err != nil {
			return err
		}
		row := []any{w}
		for _, ours := range r[1:] {
			row = append(row, ratio(r[0].wall, ours.wall))
		}
		t.row(row...)
	}
	return nil
}

func (b *bench) onKernels(w work, names []string) ([]timing, error) {
	peer, err := b.golly(w)
	if err != nil {
		return nil, err
	}
	ours, err := b.info(w, "--threads", "1")
	if err != nil {
		return nil, err
	}
	commands := []command{peer}
	for _, name := range names {
		commands = append(commands, command{args: ours.args, env: []string{"LIFE_KERNEL=" + name}})
	}
	return b.agree(commands...)
}

// cellsPerSecond steps the same tiles of soup again and again, so that no row is quiet and
// all stay in the cache. It counts the cells that a tile keeps.
func (b *bench) cellsPerSecond(name, ruleText string) (float64, error) {
	const tiles, rounds = 32, 512
	r, err := rule.Parse(ruleText)
	if err != nil {
		return 0, err
	}
	stepper, err := kernel.NewNamed(name, r)
	if err != nil {
		return 0, err
	}
	var pairs [tiles][2]kernel.Core
	var batch [tiles]*kernel.Around
	for i := range pairs {
		for y := range kernel.CoreSize {
			pairs[i][0][y] = rand.Uint64() & kernel.CoreMask
		}
		batch[i] = new(kernel.Around)
		for j := range batch[i] {
			batch[i][j] = &pairs[(i+j)%tiles]
		}
	}
	var changed [tiles]kernel.Neighbors
	took, err := b.repeat(func() error {
		for range rounds {
			stepper.Tiles(batch[:], 0, kernel.Halo, changed[:])
		}
		return nil
	})
	return tiles * rounds * kernel.Halo * kernel.CoreSize * kernel.CoreSize / took.Seconds(), err
}
