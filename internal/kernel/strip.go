package kernel

// A strip suits a small pattern that is busy in few places. Unlike a tile, it
// can be stepped from any band down, over one of two heights, so that little is
// computed beside what changes.
const (
	// Band is the rows in a band, the width of a strip's halo, and so the most
	// generations that Bands can make.
	Band = 4
	// StripWidth is the cells in a row of a strip.
	StripWidth = WindowSize - 2*Band
	// StripBands is the height of a strip.
	StripBands = 512
	// StripMask has the bits of a row that belong to a strip.
	StripMask = (1<<StripWidth - 1) << Band
	// Short is the bands that one vector steps, with those of the halo.
	Short = maxLanes - 2
	// Tall is the bands that two vectors step.
	Tall = 2*maxLanes - 2

	// The columns that are in a neighbour's halo.
	westEdge = (1<<Band - 1) << Band
	eastEdge = (1<<Band - 1) << StripWidth
	// stripPitch has a vector to spare, which keeps the arrays in different cache sets.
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
// the western neighbour's halo, at all, and within the eastern one's.
func (s *Stepper) Bands(out *Strip, in *[3]Strip, top, bands, generations int) (west, all, east uint64) {
	if !s.registers {
		return s.bandsThroughMemory(out, in, top, bands, generations)
	}
	_ = out[0][top+bands] // the assembly checks no bounds
	if bands == Short {
		west, all, east = lifeShortBands(&out[0][top-1], &in[0][0][top-1], generations)
	} else {
		west, all, east = lifeTallBands(&out[0][top-1], &in[0][0][top-1], generations)
	}
	stepped := uint64(1)<<(bands&63) - 1
	return west >> 1 & stepped, all >> 1 & stepped, east >> 1 & stepped
}

func (s *Stepper) bandsThroughMemory(out *Strip, in *[3]Strip, top, bands, generations int) (west, all, east uint64) {
	w := s.window()
	for i := range bands + 2 {
		rows, at := (*[Band]uint64)(w[i*Band:]), top-1+i
		for y := range rows {
			rows[y] = in[0][y][at]>>StripWidth | in[1][y][at] | in[2][y][at]<<StripWidth
		}
	}
	clear(w[(bands+2)*Band:])
	s.advance(generations, Band)
	for i := bands - 1; i >= 0; i-- {
		var changed uint64
		for y, row := range (*[Band]uint64)(w[(i+1)*Band:]) {
			out[y][top+i] = row & StripMask
			changed |= row ^ in[1][y][top+i]
		}
		// The top bit is clear, so negating sets it unless all are 0.
		west, all, east = west<<1|-(changed&westEdge)>>63, all<<1|-(changed&StripMask)>>63, east<<1|-(changed&eastEdge)>>63
	}
	return west, all, east
}
