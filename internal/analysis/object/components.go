package object

// unionFind divides the numbers from 0 into disjoint sets. Each number, a member,
// points to a lesser member of its set, or to itself.
type unionFind []int32

func newUnionFind(n int) unionFind {
	s := make(unionFind, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// find returns the least member of i's set.
func (s unionFind) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s unionFind) join(i, j int32) {
	i, j = s.find(i), s.find(j)
	s[max(i, j)] = min(i, j)
}

// number numbers the sets from 0, and returns the number of each member's set.
func (s unionFind) number() (numbers []int32, count int) {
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

// components returns the connected components of s, as sets of indexes. Two cells
// are connected if they are at most distance apart.
func components(s Shape, distance int64) unionFind {
	joined := newUnionFind(len(s))
	// joined serves as the labels, since cells that point to the same member need no joining.
	closeUnlikePairs(s, joined, distance, func(i, j int) { joined.join(int32(i), int32(j)) })
	return joined
}

// inherit takes the label of each cell of whole, and returns those of a part of it.
func inherit(part, whole Shape, labels []int32) []int32 {
	inherited := make([]int32, len(part))
	closePairs(part, whole, 0, func(i, j int) { inherited[i] = labels[j] })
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
