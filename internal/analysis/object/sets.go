package object

// sets is a union-find structure over the numbers from 0.
type sets []int32

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// find returns the least member of i's set.
func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(i, j int32) {
	i, j = s.find(i), s.find(j)
	s[max(i, j)] = min(i, j)
}

// number counts the sets from 0, and returns the number of each member's set.
func (s sets) number() (numbers []int32, count int) {
	numbers = make([]int32, len(s))
	for i := range s {
		if first := s.find(int32(i)); int(first) < i {
			numbers[i] = numbers[first]
		} else {
			numbers[i] = int32(count)
			count++
		}
	}
	return numbers, count
}

// components returns the sets of cells that steps of at most a distance connect.
func components(s Shape, distance int64) sets {
	joined := newSets(len(s))
	// Cells that point to the same member are in one set already.
	strangers(s, joined, distance, func(i, j int) { joined.join(int32(i), int32(j)) })
	return joined
}

// inherit gives each cell of part the label that it has in whole.
func inherit(part, whole Shape, labels []int32) []int32 {
	inherited := make([]int32, len(part))
	pairs(part, whole, 0, func(i, j int) { inherited[i] = labels[j] })
	return inherited
}

// distribute returns a shape for each of count labels, given each cell's label.
func distribute(s Shape, labels []int32, count int) []Shape {
	shapes := make([]Shape, count)
	for i, c := range s {
		shapes[labels[i]] = append(shapes[labels[i]], c)
	}
	return shapes
}
