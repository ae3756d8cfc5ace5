package patterns

import (
	"encoding/binary"
	"errors"
	"math/big"
	"slices"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/pattern"
)

// Archive holds many patterns in a form that can be encoded as JSON. A node that
// several patterns share is stored once, so a pattern with all its edits takes
// little more than the pattern alone. No file format can do that.
type Archive struct {
	// Nodes has each node after its children. A leaf is the byte 1 and its rows. A
	// branch is the byte 0 and the numbers of its four children, as little-endian
	// uint32s. Nodes are numbered from 1, and 0 is the empty node.
	Nodes []byte
	// Blanks are the patterns' distinct names, comments and rules.
	Blanks  []blank
	Entries []archived

	numbers  map[*pattern.Node]uint32
	indexes  map[uint32][]int // of the entries with that root
	added    []life.Pattern
	maxBytes int
}

type blank struct {
	Name     string
	Comments []string
	Rule     life.Rule
}

type archived struct {
	archivedPlane                 // the live cells
	Marks         []archivedPlane `json:",omitempty"`
	Blank         int
	Generation    *big.Int
}

type archivedPlane struct {
	Root uint32
	X, Y *big.Int
}

// NewArchive returns an empty archive with room for maxBytes of nodes.
func NewArchive(maxBytes int) *Archive {
	return &Archive{numbers: map[*pattern.Node]uint32{}, indexes: map[uint32][]int{}, maxBytes: maxBytes}
}

// Add stores patterns, and returns their indexes in the result of Patterns. If
// they do not all fit, the archive is full.
func (a *Archive) Add(patterns []life.Pattern) (indexes []int, fit bool) {
	for _, p := range patterns {
		var planes []archivedPlane
		for i := range tree(p).Planes() {
			root, x, y := tree(p).Plane(i).Tree()
			planes = append(planes, archivedPlane{a.addNode(root), x, y})
		}
		entry := archived{planes[0], planes[1:], a.addBlank(p), p.Generation()}
		if a.full() {
			return nil, false
		}
		root := entry.Root
		same := func(i int) bool { return Identical(a.added[i], p) && a.Entries[i].Blank == entry.Blank }
		known := slices.IndexFunc(a.indexes[root], same)
		if known < 0 {
			known = len(a.indexes[root])
			a.indexes[root] = append(a.indexes[root], len(a.Entries))
			a.Entries = append(a.Entries, entry)
			a.added = append(a.added, p)
		}
		indexes = append(indexes, a.indexes[root][known])
	}
	return indexes, true
}

func (a *Archive) full() bool { return len(a.Nodes) > a.maxBytes }

func (a *Archive) addBlank(p life.Pattern) int {
	comments := tree(p).Comments()
	i := slices.IndexFunc(a.Blanks, func(b blank) bool {
		return b.Name == p.Name() && b.Rule == p.Rule() && slices.Equal(b.Comments, comments)
	})
	if i >= 0 {
		return i
	}
	a.Blanks = append(a.Blanks, blank{p.Name(), comments, p.Rule()})
	return len(a.Blanks) - 1
}

// addNode returns a node's number, which means nothing once the archive is full.
func (a *Archive) addNode(n *pattern.Node) uint32 {
	if number, known := a.numbers[n]; known || n == nil || a.full() {
		return number
	}
	if n.Level == pattern.LeafLevel {
		a.Nodes, _ = binary.Append(append(a.Nodes, 1), binary.LittleEndian, n.Leaf[:]) // cannot fail for integers
	} else {
		var children [4]uint32
		for i, child := range n.Children {
			children[i] = a.addNode(child)
		}
		if a.full() {
			return 0
		}
		a.Nodes, _ = binary.Append(append(a.Nodes, 0), binary.LittleEndian, children[:])
	}
	number := uint32(len(a.numbers) + 1)
	a.numbers[n] = number
	return number
}

var errDamaged = errors.New("the archive is damaged")

// Patterns returns the patterns that were added, sharing their nodes as before.
func (a *Archive) Patterns() (patterns []life.Pattern, _ error) {
	if a == nil {
		return nil, errDamaged
	}
	nodes := []*pattern.Node{nil}
	for rest := a.Nodes; len(rest) > 0; {
		node, length, err := decodeNode(rest, nodes)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
		rest = rest[length:]
	}
	for _, e := range a.Entries {
		p, err := a.unpack(e, nodes)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, p)
	}
	return patterns, nil
}

func (a *Archive) unpack(e archived, nodes []*pattern.Node) (life.Pattern, error) {
	if uint(e.Blank) >= uint(len(a.Blanks)) {
		return life.Pattern{}, errDamaged
	}
	var planes []pattern.Pattern
	for _, plane := range append([]archivedPlane{e.archivedPlane}, e.Marks...) {
		if int(plane.Root) >= len(nodes) {
			return life.Pattern{}, errDamaged
		}
		planes = append(planes, pattern.New(nodes[plane.Root], plane.X, plane.Y))
	}
	b := a.Blanks[e.Blank]
	p := life.Pattern{}.WithRule(b.Rule).WithName(b.Name).WithComments(b.Comments...).WithGeneration(e.Generation)
	return life.Pattern(tree(p).WithPlanes(planes...)), nil
}

// decodeNode returns the node at the start of data, and how many bytes it takes.
func decodeNode(data []byte, earlier []*pattern.Node) (*pattern.Node, int, error) {
	if data[0] == 1 {
		var rows pattern.Leaf
		length, err := binary.Decode(data[1:], binary.LittleEndian, rows[:])
		return pattern.NewLeaf(&rows), 1 + length, err
	}
	var numbers [4]uint32
	length, err := binary.Decode(data[1:], binary.LittleEndian, numbers[:])
	var children [4]*pattern.Node
	for i, number := range numbers {
		if int(number) >= len(earlier) {
			return nil, 0, errDamaged
		}
		children[i] = earlier[number]
	}
	return pattern.NewBranch(children), 1 + length, err
}
