package soup

import (
	"math/bits"

	"github.com/boundless-life/life/internal/engine/kernel"
)

// window is Short or Tall bands of a strip: what the kernel steps at once.
type window struct{ strip, top, bands int }

func (w window) box() box {
	return box{w.strip * stripWidth, w.top * band, (w.strip + 1) * stripWidth, (w.top + w.bands) * band}
}

const (
	wordBands = 64
	wordsDown = kernel.StripBands / wordBands
)

// bandSet is a set of the plane's bands. Those of a strip are the bits of a column of words.
type bandSet struct {
	// Only words that are in one of these rows and one of these strips hold any.
	rows, strips uint32
	words        [wordsDown + 1][stripsAcross]uint64
}

// addAround adds up to 16 bands, from top down, of each of three strips.
func (s *bandSet) addAround(strip, top int, west, middle, east uint64) {
	row, shift, left := uint(top)/wordBands%wordsDown, uint(top)%wordBands, uint(strip-1)%stripsAcross
	words := (*[3]uint64)(s.words[row][left:])
	words[0] |= west << shift
	words[1] |= middle << shift
	words[2] |= east << shift
	// This does not branch on the bands, since no predictor can guess chaos.
	s.strips |= uint32(-west>>63|-middle>>63<<1|-east>>63<<2) << left
	s.rows |= 1 << row
	if shift > wordBands-16 {
		words, shift = (*[3]uint64)(s.words[row+1][left:]), -shift%wordBands
		words[0] |= west >> shift
		words[1] |= middle >> shift
		words[2] |= east >> shift
		s.rows |= 2 << row
	}
}

// add adds the bands that a box touches.
func (s *bandSet) add(b box) {
	top, bottom := b.bands()
	row, shift, bands := top/wordBands, top%wordBands, uint64(1)<<(bottom-top)-1
	for strip, end := b.strips(); strip < end; strip++ {
		s.words[row][strip] |= bands << shift
		s.words[row+1][strip] |= bands >> (wordBands - shift)
		s.strips |= 1 << strip
	}
	s.rows |= 1<<row | 1<<((bottom-1)/wordBands)
}

// touches reports whether the set has a band of a box that is under 64 bands high.
func (s *bandSet) touches(b box) bool {
	if b = b.intersect(interior); b.empty() {
		return false
	}
	top, bottom := b.bands()
	row, shift := top/wordBands, top%wordBands
	var upper, lower uint64
	for strip, end := b.strips(); strip < end; strip++ {
		upper, lower = upper|s.words[row][strip], lower|s.words[row+1][strip]
	}
	return (upper>>shift|lower<<(wordBands-shift))&(1<<(bottom-top)-1) != 0
}

// cover returns windows that cover the set and do not overlap, reusing the memory of others.
func (s *bandSet) cover(windows []window) []window { return s.moveTo(s, windows) }

// moveTo is cover, but also moves the bands to another set.
func (s *bandSet) moveTo(other *bandSet, windows []window) []window {
	const onlyTall = 1<<kernel.Tall - 1<<kernel.Short
	rows, strips := s.rows, s.strips
	s.rows, s.strips = 0, 0
	other.rows, other.strips = other.rows|rows, other.strips|strips
	for windows = windows[:0]; strips != 0; strips &= strips - 1 {
		strip, covered := bits.TrailingZeros32(strips)%stripsAcross, 0
		for rest := rows; rest != 0; rest &= rest - 1 {
			row := bits.TrailingZeros32(rest) % wordsDown
			word, below := s.words[row][strip], s.words[row+1][strip]
			s.words[row][strip] = 0
			other.words[row][strip] |= word
			for word &= ^uint64(0) << (max(covered-row*wordBands, 0) & 63); word != 0; {
				shift, bands := bits.TrailingZeros64(word)&63, kernel.Short
				if (word>>shift|below<<1<<(63-shift))&onlyTall != 0 {
					bands = kernel.Tall
				}
				word &= ^uint64(0) << bands << shift
				covered = row*wordBands + shift + bands
				windows = append(windows, window{strip, covered - bands, bands})
			}
		}
	}
	return windows
}

func (s *bandSet) clear() {
	for ; s.rows != 0; s.rows &= s.rows - 1 {
		s.words[bits.TrailingZeros32(s.rows)] = [stripsAcross]uint64{}
	}
	s.strips = 0
}
