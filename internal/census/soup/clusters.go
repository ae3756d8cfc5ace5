package soup

import "math/bits"

// splitter cuts the plane of a settled board into clusters: sets of cells that
// stay apart in every phase, and so are each what they would be alone.
type splitter struct {
	*board
	covered *plane // the cells that live in either phase and are in no cluster yet
}

func newSplitter(a *board) splitter { return splitter{board: a, covered: new(plane)} }

// split appends the clusters and the ships to shapes. It reports false if a cluster
// is too large for a shape, or is not stationary by itself. It looks at two
// phases only, so the clusters are true ones only if each has period 1 or 2.
func (s *splitter) split(shapes []*shape) (_ []*shape, ok bool) {
	s.cover()
	for _, w := range s.windows {
		strip := &s.covered[w.strip]
		for i := w.top; i < w.top+w.bands; i++ {
			for strip[0][i]|strip[1][i]|strip[2][i]|strip[3][i] != 0 {
				y := i * band
				for *strip.Row(y) == 0 {
					y++
				}
				cluster := s.takeCluster(w.strip*stripWidth+bits.TrailingZeros64(*strip.Row(y))-band, y)
				if cluster == nil || !cluster.returns || cluster.moves() {
					s.uncover()
					return shapes, false
				}
				shapes = append(shapes, cluster)
			}
		}
	}
	for _, ship := range s.ships {
		shapes = append(shapes, ship.shape)
	}
	return shapes, true
}

func (s *splitter) cover() {
	s.windows = s.visited.cover(s.windows)
	for _, w := range s.windows {
		s.covered.step(s.stepper, s.now, w, 1)
	}
	for _, w := range s.windows {
		for row := range band {
			covered := s.covered.rows(w, row)
			for i, cells := range s.now.rows(w, row) {
				covered[i] |= cells
			}
		}
	}
}

func (s *splitter) uncover() {
	for _, w := range s.windows {
		s.covered.clear(w)
	}
}

// takeCluster takes the cluster with the cell (x, y) out of the covered plane and
// returns its present phase, or nil if it reaches too far from that cell.
func (s *splitter) takeCluster(x, y int) *shape {
	const (
		middle = stripWidth / 2
		rim    = rowMask &^ (rowMask >> (2 * apart) << apart)
	)
	x, y = x-middle, y-middle
	covered := s.covered.column(x)
	var rows [stripWidth]uint64
	rows[middle] = 1 << middle
	top, bottom := middle, middle // inclusive
	for grew := uint64(1); grew != 0; {
		grew = 0
		for i := top - apart; i <= bottom+apart; i++ {
			if i < apart || i >= stripWidth-apart {
				return nil
			}
			near := rows[i-2] | rows[i-1] | rows[i] | rows[i+1] | rows[i+2]
			near |= near<<1 | near>>1
			near |= near<<1 | near>>1
			if fresh := covered.row(y+i) & near &^ rows[i]; fresh != 0 {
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
		covered.flip(y+i, rows[i])
		rows[i] &= now.row(y + i)
	}
	cluster, _, _ := s.shapes.find(rows[top : bottom+1])
	return cluster
}
