// Package pattern holds the immutable tree that formats, engines and viewers
// exchange.
//
// A pattern is a quadtree and the position of its top-left cell. x grows to the
// right and y downward.
//
//	level k > 5:  ┌────┬────┐     level 5: a Leaf of 32 rows,
//	2^k cells     │ NW │ NE │     bit x of row y being cell (x, y)
//	on a side     ├────┼────┤
//	              │ SW │ SE │
//	              └────┴────┘
//
// In a rule with more than two states, a pattern has one such tree for each bit of
// the states. Each is a plane, and the first holds the live cells (planes.go).
//
// Invariants:
//   - nil is the empty node at every level, and every other node has a live cell.
//   - Nothing changes once it is built: nodes, leaves and big integers are
//     shared freely, here and with other internal packages. Only the public
//     packages copy.
//   - Subtrees are shared, so a few nodes can stand for 10^99 cells. A walk that
//     is not limited to a small area must remember the nodes it has seen.
//   - Equal subtrees need not be the same pointer, and a tree may lie anywhere:
//     [Pattern.Square] aligns one pattern's nodes with another's.
package pattern

import (
	"math/big"
	"math/bits"
	"unsafe"

	"github.com/boundless-life/life/internal/geom"
)

const (
	// LeafLevel is the level of the smallest node, whose rows are each a uint32.
	LeafLevel = 5
	// LeafSize is the side of a leaf in cells.
	LeafSize = 1 << LeafLevel
)

// The quadrants of a node. Bit 0 is set in the east and bit 1 in the south.
const (
	NW = iota
	NE
	SW
	SE
)

// The memory that a node takes, rounded up to 16 bytes as Go's allocator does at these sizes.
const (
	BranchBytes = int64(unsafe.Sizeof(Node{})+15) &^ 15
	LeafBytes   = int64(unsafe.Sizeof(leafNode{})+15) &^ 15
)

// Leaf is a square of cells: bit x of element y is cell (x, y).
type Leaf = [LeafSize]uint32

// Node is a square of 2^Level cells on a side. Its fields are read-only.
type Node struct {
	Children [4]*Node // above LeafLevel
	Leaf     *Leaf    // at LeafLevel
	Level    int
	// Mass is the population: exact below 2^53, rounded above, and +Inf past 2^1024.
	Mass float64
	// Leaves is how many leaves have a live cell, each counted wherever it appears.
	Leaves float64
}

// leafNode lets a leaf and its node be one allocation.
type leafNode struct {
	node Node
	rows Leaf
}

// NewLeaf returns a node that holds a copy of rows, or nil if they are empty.
func NewLeaf(rows *Leaf) *Node {
	count := 0
	for y := 0; y < LeafSize; y += 2 {
		count += bits.OnesCount64(uint64(rows[y]) | uint64(rows[y+1])<<32)
	}
	if count == 0 {
		return nil
	}
	n := &leafNode{rows: *rows}
	n.node = Node{Leaf: &n.rows, Level: LeafLevel, Mass: float64(count), Leaves: 1}
	return &n.node
}

// NewBranch returns the parent of four nodes of one level, or nil if all are empty.
func NewBranch(children [4]*Node) *Node {
	if children == [4]*Node{} {
		return nil
	}
	n := &Node{Children: children}
	for _, child := range children {
		if child != nil {
			n.Level = child.Level + 1
			n.Mass += child.Mass
			n.Leaves += child.Leaves
		}
	}
	return n
}

// Child returns a quadrant of a branch, which may be the empty node.
func (n *Node) Child(quadrant int) *Node {
	if n == nil {
		return nil
	}
	return n.Children[quadrant]
}

// LeafAt samples the leaves. Of those with a live cell, taken in quadrant order, it
// returns the one that lies at the given share of the way, from 0 to 1.
// It also returns the corner of the leaf within n, modulo 2^64.
func (n *Node) LeafAt(share float64) (leaf *Node, corner geom.Cell) {
	for before := share * n.Leaves; n.Leaf == nil; {
		var skipped float64
		var quadrant int64
		for q, child := range n.Children {
			if child == nil {
				continue
			}
			n, quadrant = child, int64(q)
			before -= skipped
			skipped = child.Leaves
			if before < skipped {
				break
			}
		}
		corner.X += quadrant & 1 << n.Level
		corner.Y += quadrant >> 1 << n.Level
	}
	return n, corner
}

var emptyLeaf Leaf

// Rows returns the cells of a leaf, which may be the empty node.
func (n *Node) Rows() *Leaf {
	if n == nil {
		return &emptyLeaf
	}
	return n.Leaf
}

// population counts exactly, descending only through nodes whose Mass is rounded.
// It goes down a level at a time, counting how often each node appears. Caching the
// population of every node instead would take gigabytes in a deep tree.
func (n *Node) population() *big.Int {
	const exact = 1 << 53 // A float64 holds every integer below this.
	sum := new(big.Int)
	if n == nil {
		return sum
	}
	if n.Mass < exact {
		return sum.SetInt64(int64(n.Mass))
	}
	for copies := (map[*Node]*big.Int{n: big.NewInt(1)}); len(copies) > 0; {
		below := map[*Node]*big.Int{}
		for node, times := range copies {
			for _, child := range node.Children {
				switch {
				case child == nil:
				case child.Mass < exact:
					sum.Add(sum, new(big.Int).Mul(times, big.NewInt(int64(child.Mass))))
				case below[child] == nil:
					below[child] = new(big.Int).Set(times)
				default:
					below[child].Add(below[child], times)
				}
			}
		}
		copies = below
	}
	return sum
}

// Interner builds nodes so that equal ones are the same pointer. Its zero value
// is ready to use.
type Interner struct {
	leaves   map[uint64]*Node // by hash; of two that collide, the later
	branches map[[4]*Node]*Node
}

// Leaf is [NewLeaf] with sharing.
func (in *Interner) Leaf(rows *Leaf) *Node {
	hash := HashLeaf(rows)
	n := in.leaves[hash]
	if *n.Rows() != *rows {
		if in.leaves == nil {
			in.leaves = map[uint64]*Node{}
		}
		n = NewLeaf(rows)
		in.leaves[hash] = n
	}
	return n
}

// Branch is [NewBranch] with sharing.
func (in *Interner) Branch(children [4]*Node) *Node {
	n, ok := in.branches[children]
	if !ok {
		if in.branches == nil {
			in.branches = map[[4]*Node]*Node{}
		}
		n = NewBranch(children)
		in.branches[children] = n
	}
	return n
}
