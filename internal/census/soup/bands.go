package soup

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/geom"
)

// bandRange is some consecutive bands of one strip. The kernel steps such a range at
// once, if it has [kernel.Short] or [kernel.Tall] bands.
type bandRange struct{ strip, top, bands int }

func (r bandRange) box() geom.Box {
	return geom.NewBox(int64(r.strip*stripWidth), int64(r.top*band), stripWidth, int64(r.bands*band))
}

// bandsOf returns the half-open range of the bands that a box on the plane touches.
func bandsOf(b geom.Box) (from, to uint) { return uint(b.Min.Y) / band, uint(b.Max.Y)/band + 1 }

// stripsOf returns the half-open range of the strips that a box on the plane touches.
func stripsOf(b geom.Box) (from, to uint) {
	return uint(b.Min.X) / stripWidth, uint(b.Max.X)/stripWidth + 1
}

const (
	wordBands = 64
	wordsDown = kernel.StripBands / wordBands
)

// bandSet is a set of the plane's bands. Band i of a strip is bit i%64 of
// words[i/64][strip]. The extra row of words stays empty, so that code can read the
// word below any other.
type bandSet struct {
	// rows and strips are bit sets that say where to look: a word can be nonzero only
	// if its row is in rows and its strip is in strips.
	rows, strips uint32
	words        [wordsDown + 1][stripsAcross]uint64
}

// addAround adds bands to a strip and to its two neighbors. Bit i of west, middle and
// east stands for band top+i, where i is below 16.
func (s *bandSet) addAround(strip, top int, west, middle, east uint64) {
	// The remainders by wordsDown and stripsAcross only let the compiler drop bounds checks.
	row, shift := uint(top)/wordBands%wordsDown, uint(top)%wordBands
	left := uint(strip-1) % stripsAcross
	words := (*[3]uint64)(s.words[row][left:])
	words[0] |= west << shift
	words[1] |= middle << shift
	words[2] |= east << shift
	// -x>>63 is 1 unless x is 0. It replaces branches that the CPU would often
	// mispredict, since a soup changes chaotically.
	s.strips |= uint32(-west>>63|-middle>>63<<1|-east>>63<<2) << left
	s.rows |= 1 << row
	if shift > wordBands-16 {
		words = (*[3]uint64)(s.words[row+1][left:])
		shift = -shift % wordBands
		words[0] |= west >> shift
		words[1] |= middle >> shift
		words[2] |= east >> shift
		s.rows |= 2 << row
	}
}

// add adds the bands that a box touches. The box must be under 64 bands high.
func (s *bandSet) add(b geom.Box) {
	top, bottom := bandsOf(b)
	row, shift := top/wordBands, top%wordBands
	bands := uint64(1)<<(bottom-top) - 1
	for strip, end := stripsOf(b); strip < end; strip++ {
		s.words[row][strip] |= bands << shift
		s.words[row+1][strip] |= bands >> (wordBands - shift)
		s.strips |= 1 << strip
	}
	s.rows |= 1<<row | 1<<((bottom-1)/wordBands)
}

// touches reports whether the set has a band of a box that is under 64 bands high.
func (s *bandSet) touches(b geom.Box) bool {
	b = b.Intersect(interior)
	if b.Empty() {
		return false
	}
	top, bottom := bandsOf(b)
	row, shift := top/wordBands, top%wordBands
	var upper, lower uint64
	for strip, end := stripsOf(b); strip < end; strip++ {
		upper, lower = upper|s.words[row][strip], lower|s.words[row+1][strip]
	}
	return (upper>>shift|lower<<(wordBands-shift))&(1<<(bottom-top)-1) != 0
}

// cover returns ranges that cover the set and do not overlap. It reuses the memory of
// its argument.
func (s *bandSet) cover(ranges []bandRange) []bandRange { return s.moveTo(s, ranges) }

// moveTo returns the same ranges as cover, and moves all the bands from s to other.
func (s *bandSet) moveTo(other *bandSet, ranges []bandRange) []bandRange {
	const onlyTall = 1<<kernel.Tall - 1<<kernel.Short // the bands that a short range would miss
	rows, strips := s.rows, s.strips
	s.rows, s.strips = 0, 0
	other.rows, other.strips = other.rows|rows, other.strips|strips
	for ranges = ranges[:0]; strips != 0; strips &= strips - 1 {
		strip := bits.TrailingZeros32(strips) % stripsAcross
		covered := 0 // the first band below the ranges of this strip so far
		for rest := rows; rest != 0; rest &= rest - 1 {
			row := bits.TrailingZeros32(rest) % wordsDown
			word, below := s.words[row][strip], s.words[row+1][strip]
			s.words[row][strip] = 0
			other.words[row][strip] |= word
			for word &= ^uint64(0) << (max(covered-row*wordBands, 0) & 63); word != 0; {
				shift := bits.TrailingZeros64(word) & 63
				bands := kernel.Short
				if (word>>shift|below<<1<<(63-shift))&onlyTall != 0 {
					bands = kernel.Tall
				}
				word &= ^uint64(0) << bands << shift
				covered = row*wordBands + shift + bands
				ranges = append(ranges, bandRange{strip, covered - bands, bands})
			}
		}
	}
	return ranges
}

func (s *bandSet) clear() {
	for ; s.rows != 0; s.rows &= s.rows - 1 {
		s.words[bits.TrailingZeros32(s.rows)] = [stripsAcross]uint64{}
	}
	s.strips = 0
}
