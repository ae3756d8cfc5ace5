package kernel

// A strip is a tall column of cells, cut into bands of a few rows. It suits a small
// pattern that is active in few places, such as a soup of the census. Unlike a tile,
// a strip can be stepped from any band down, over one of two heights, so little is
// computed beyond what changes.
const (
	// Band is the rows in a band, the width of a strip's halo, and so the most
	// generations that Bands can make.
	Band = 4
	// StripWidth is the cells in a row of a strip.
	StripWidth = WindowSize - 2*Band
	// StripBands is the height of a strip, in bands.
	StripBands = 512
	// StripMask has the bits of a row that belong to a strip.
	StripMask = (1<<StripWidth - 1) << Band
	// Short is the bands that one vector steps. Its other two lanes hold the halo.
	Short = maxLanes - 2
	// Tall is the bands that two vectors step.
	Tall = 2*maxLanes - 2

	// The columns that are in a neighbor's halo.
	westEdge = (1<<Band - 1) << Band
	eastEdge = (1<<Band - 1) << StripWidth
	// stripPitch has a vector to spare, so that the arrays of a Strip fall in different cache sets.
	stripPitch = StripBands + maxLanes
)

// Strip is an upright strip of cells. Row y is at [y%Band][y/Band], so that a
// vector holds the same row of consecutive bands. Bits outside StripMask are 0.
type Strip [Band][stripPitch]uint64

// Row returns a row, whose cell x is bit Band+x.
func (s *Strip) Row(y int) *uint64 { return &s[uint(y)%Band][uint(y)/Band] }

// Bands sets Short or Tall bands of out, from top down, to those of the middle
// one of three strips, 1 to Band generations later. There must be a band above
// them and one below. The results have bit i set if band top+i changed: within
// the western neighbor's halo, at all, and within the eastern one's.
func (s *Stepper) Bands(out *Strip, in *[3]Strip, top, bands, generations int) (west, all, east uint64) {
	_, _ = out[0][top-1], out[0][top+bands] // the assembly checks no bounds
	if !s.registers {
		return s.bandsThroughMemory(out, in, top, bands, generations)
	}
	if bands == Short {
		west, all, east = shortBandsInRegisters(&out[0][top-1], &in[0][0][top-1], generations, s.rule)
	} else {
		west, all, east = tallBandsInRegisters(&out[0][top-1], &in[0][0][top-1], generations, s.rule)
	}
	stepped := uint64(1)<<(bands&63) - 1
	return west >> 1 & stepped, all >> 1 & stepped, east >> 1 & stepped
}

// quad is the rows of four consecutive bands, in their natural order.
type quad = [4 * Band]uint64

func (s *Stepper) bandsThroughMemory(out *Strip, in *[3]Strip, top, bands, generations int) (west, all, east uint64) {
	w := s.window()
	for i := 0; i < bands+2; i += 4 {
		s.gatherQuad((*quad)(w[i*Band:]), in, top-1+i)
	}
	clear(w[(bands+2)*Band:])
	s.advance(generations, Band, s.scratch)
	for i := 0; i < bands; i += 4 {
		i := uint(min(i, bands-4)) // the last quad overlaps the one before it
		w, a, e := s.scatterQuad(out, &in[1], top+int(i), (*quad)(w[(i+1)*Band:]))
		west, all, east = west|w<<i, all|a<<i, east|e<<i
	}
	return west, all, east
}

// gatherQuadGo reads four bands of the middle strip, with their halo.
func gatherQuadGo(rows *quad, in *[3]Strip, top int) {
	for y := range Band {
		west, middle, east := in[0][y][top:top+4], in[1][y][top:top+4], in[2][y][top:top+4]
		for i := range 4 {
			rows[i*Band+y] = west[i]>>StripWidth | middle[i] | east[i]<<StripWidth
		}
	}
}

// scatterQuadGo writes four bands, and returns where they differ from old, as Bands does.
func scatterQuadGo(out, old *Strip, top int, rows *quad) (west, all, east uint64) {
	for i := 3; i >= 0; i-- {
		at := top + i
		band := (*[Band]uint64)(rows[i*Band:])
		out[0][at], out[1][at], out[2][at], out[3][at] = band[0]&StripMask, band[1]&StripMask, band[2]&StripMask, band[3]&StripMask
		changed := (band[0] ^ old[0][at]) | (band[1] ^ old[1][at]) | (band[2] ^ old[2][at]) | (band[3] ^ old[3][at])
		// The masks clear the top bit, so negation sets that bit exactly when some bit changed.
		west, all, east = west<<1|-(changed&westEdge)>>63, all<<1|-(changed&StripMask)>>63, east<<1|-(changed&eastEdge)>>63
	}
	return west, all, east
}
