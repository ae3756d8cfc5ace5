package format

// listChunk is a power of two, for quick indexing, and small enough that a tiny file allocates little.
const listChunk = 1 << 10

// list is an array that grows by chunks. Unlike a slice it is never copied, so it leaves no garbage.
type list[T any] struct {
	chunks []*[listChunk]T
	length int
}

func (l *list[T]) add(item T) (index uint32) {
	if l.length%listChunk == 0 {
		l.chunks = append(l.chunks, new([listChunk]T))
	}
	index = uint32(l.length)
	*l.at(index) = item
	l.length++
	return index
}

func (l *list[T]) at(index uint32) *T { return &l.chunks[index/listChunk][index%listChunk] }

// nearest is like at, but returns the last item for an index past the end.
func (l *list[T]) nearest(index uint32) *T { return l.at(min(index, uint32(l.length-1))) }

func (l *list[T]) four(indexes [4]uint32) [4]T {
	return [4]T{*l.at(indexes[0]), *l.at(indexes[1]), *l.at(indexes[2]), *l.at(indexes[3])}
}
