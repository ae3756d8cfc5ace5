package soup

import "math/bits"

// splitter cuts the plane of a settled board into clusters. A cluster is a set of
// cells that stays at least safeGap from all others in every phase, and so behaves as
// it would alone.
type splitter struct {
	*board
	covered *plane // the cells that live in either phase and are in no cluster yet
}

func newSplitter(b *board) splitter { return splitter{board: b, covered: new(plane)} }

// split appends the clusters and the removed ships to found. It reports false if a
// cluster is too large for a smallPattern, or is not stationary by itself. It looks at
// only two phases, so the clusters are sure to be independent only if each has period
// 1 or 2.
func (s *splitter) split(found []*smallPattern) (_ []*smallPattern, ok bool) {
	s.cover()
	for _, r := range s.ranges {
		strip := &s.covered[r.strip]
		for i := r.top; i < r.top+r.bands; i++ {
			for strip[0][i]|strip[1][i]|strip[2][i]|strip[3][i] != 0 {
				y := i * band
				for *strip.Row(y) == 0 {
					y++
				}
				x := r.strip*stripWidth + bits.TrailingZeros64(*strip.Row(y)) - band
				cluster := s.takeCluster(int64(x), int64(y))
				if cluster == nil || !cluster.repeats || cluster.moves() {
					s.uncover()
					return found, false
				}
				found = append(found, cluster)
			}
		}
	}
	for _, ship := range s.ships {
		found = append(found, ship.smallPattern)
	}
	return found, true
}

// cover fills s.covered with the cells that live now or in the next generation.
func (s *splitter) cover() {
	s.ranges = s.visited.cover(s.ranges)
	for _, r := range s.ranges {
		s.covered.step(s.stepper, s.now, r, 1)
	}
	for _, r := range s.ranges {
		for row := range band {
			covered := s.covered.rows(r, row)
			for i, cells := range s.now.rows(r, row) {
				covered[i] |= cells
			}
		}
	}
}

// uncover empties s.covered for the next soup.
func (s *splitter) uncover() {
	for _, r := range s.ranges {
		s.covered.clear(r)
	}
}

// takeCluster clears the cluster that has the cell (x, y) from s.covered, and returns
// its present phase. It flood-fills a square one strip wide around that cell, and
// returns nil if the cluster reaches the square's rim.
func (s *splitter) takeCluster(x, y int64) *smallPattern {
	const (
		middle = stripWidth / 2
		rim    = rowMask &^ (rowMask >> (2 * safeGap) << safeGap)
	)
	x, y = x-middle, y-middle
	covered := s.covered.column(x)
	var rows [stripWidth]uint64
	rows[middle] = 1 << middle
	top, bottom := middle, middle // inclusive
	for grew := uint64(1); grew != 0; {
		grew = 0
		for i := top - safeGap; i <= bottom+safeGap; i++ {
			if i < safeGap || i >= stripWidth-safeGap {
				return nil
			}
			near := rows[i-2] | rows[i-1] | rows[i] | rows[i+1] | rows[i+2]
			near |= near<<1 | near>>1
			near |= near<<1 | near>>1
			if fresh := covered.row(y+int64(i)) & near &^ rows[i]; fresh != 0 {
				rows[i] |= fresh
				grew |= fresh
				top, bottom = min(top, i), max(bottom, i)
			}
		}
		if grew&rim != 0 {
			return nil
		}
	}
	now := s.now.column(x)
	for i := top; i <= bottom; i++ {
		covered.flip(y+int64(i), rows[i])
		rows[i] &= now.row(y + int64(i))
	}
	cluster, _ := s.cache.find(rows[top : bottom+1])
	return cluster
}
