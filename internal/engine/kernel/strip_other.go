//go:build purego || !amd64

package kernel

func (*Stepper) gatherQuad(rows *quad, in *[3]Strip, top int) { gatherQuadGo(rows, in, top) }

func (*Stepper) scatterQuad(out, old *Strip, top int, rows *quad) (west, all, east uint64) {
	return scatterQuadGo(out, old, top, rows)
}
