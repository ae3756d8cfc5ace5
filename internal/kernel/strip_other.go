//go:build purego || !amd64

package kernel

func (*Stepper) gatherQuad(rows *quad, in *[3]Strip, top int) { gatherQuadGo(rows, in, top) }

func (*Stepper) scatterQuad(out, old *Strip, top int, rows *quad) (west, all, east uint64) {
	return scatterQuadGo(out, old, top, rows)
}

// Like those of registers_other.go, these are never called.

func lifeShortBands(_, _ *uint64, _ int) (west, all, east uint64) { return }
func lifeTallBands(_, _ *uint64, _ int) (west, all, east uint64)  { return }
