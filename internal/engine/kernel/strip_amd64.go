//go:build !purego

package kernel

// In the next two routines, out and in point at the first row of the window: out in
// the strip to write, and in in the westernmost of the three strips to read. Their
// results also have a bit for each of the two bands of the halo.

//go:noescape
func shortBandsInRegisters(out, in *uint64, generations int, rule *phase) (west, all, east uint64)

//go:noescape
func tallBandsInRegisters(out, in *uint64, generations int, rule *phase) (west, all, east uint64)

//go:noescape
func gatherQuadAVX2(rows *quad, in *uint64)

//go:noescape
func scatterQuadAVX2(out, old *uint64, rows *quad) (west, all, east uint64)

func (s *Stepper) gatherQuad(rows *quad, in *[3]Strip, top int) {
	if s.set == &portable {
		gatherQuadGo(rows, in, top)
	} else {
		gatherQuadAVX2(rows, &in[0][0][top])
	}
}

func (s *Stepper) scatterQuad(out, old *Strip, top int, rows *quad) (west, all, east uint64) {
	if s.set == &portable {
		return scatterQuadGo(out, old, top, rows)
	}
	return scatterQuadAVX2(&out[0][top], &old[0][top], rows)
}
