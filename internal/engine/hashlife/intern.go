package hashlife

import (
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/offheap"
	"github.com/boundless-life/life/internal/pattern"
)

// The functions of this file find the node with given contents, and add it if it
// is new. When the store is full they stop the jump and give 0, so a caller must
// check that the engine is still running before it trusts the nodes that it got.

// fewKeys is a batch too small to repay the three passes of joinAll. Anything from 3 to 10 does as well.
const fewKeys = 8

// lookup is one key of a batch on its way through the index.
type lookup struct {
	probe
	key  uint32 // its place in the batch
	node id     // the node that probably has the key, or 0
}

// joinAll sets each of nodes to the branch with the corresponding children.
//
// The passes probeAll, guess and confirm each prefetch all that they will read, and
// do not branch on what they find, so their cache misses overlap. Only the keys that
// are new or not in their first bucket are left for the slow findBranch.
func (w *worker) joinAll(keys []quad, nodes []id) {
	if len(keys) < fewKeys {
		for i := range keys {
			nodes[i] = w.join(keys[i])
		}
		return
	}
	lookups := w.guess(&w.e.branches.index, w.probeAll(keys, nodes))
	for _, l := range w.confirm(lookups, keys, nodes) {
		nodes[l.key] = w.findBranch(&keys[l.key], l.probe)
	}
}

// probeAll returns a lookup for each key that is not empty.
func (w *worker) probeAll(keys []quad, nodes []id) []lookup {
	clear(nodes)
	x := w.e.branches.index
	lookups, n := &w.lookups, 0
	for i := range keys {
		key, l := &keys[i], &lookups[n]
		l.probe = x.probe(hashQuad(key))
		l.key = uint32(i)
		n += b2i(pair(key[0], key[1])|pair(key[2], key[3]) != 0)
	}
	return lookups[:n]
}

// guess gives each lookup a node in its first bucket that has its tag, or else 0.
func (w *worker) guess(x *index, lookups []lookup) []lookup {
	buckets, numbers := x.Items, x.numbers
	addresses := w.addresses[:len(lookups)]
	for i := range lookups {
		addresses[i] = offheap.AddressOf(&buckets[lookups[i].bucket])
	}
	offheap.PrefetchAll(addresses, 1)
	for i := range lookups {
		l := &lookups[i]
		number := buckets[l.bucket].closest(l.tag)
		l.node = id(number) & id(-b2i(number <= numbers))
	}
	return lookups
}

// confirm writes the guesses to nodes, and returns the lookups whose guess was wrong.
func (w *worker) confirm(lookups []lookup, keys []quad, nodes []id) []lookup {
	branches := w.e.branches.chunks
	n := 0
	addresses := w.addresses[:len(lookups)]
	for i := range lookups {
		addresses[i] = offheap.AddressOf(branchIn(branches, lookups[i].node))
	}
	offheap.PrefetchAll(addresses, branchBytes)
	for _, l := range lookups {
		a, b := &branchIn(branches, l.node).children, &keys[l.key]
		nodes[l.key] = l.node
		lookups[n] = l
		n += b2i(pair(a[0], a[1])^pair(b[0], b[1])|(pair(a[2], a[3])^pair(b[2], b[3])) != 0)
	}
	return lookups[:n]
}

// join returns the branch with the given children.
func (w *worker) join(children quad) id {
	if children == (quad{}) {
		return 0
	}
	return w.findBranch(&children, w.e.branches.index.probe(hashQuad(&children)))
}

func (w *worker) findBranch(children *quad, p probe) id {
	for x := &w.e.branches.index; ; p.bucket = x.after(p.bucket) {
		for b, i := &x.Items[p.bucket], 0; i < len(b); {
			slot := atomic.LoadUint32(&b[i])
			if slot != 0 {
				if n := id(slot ^ p.tag); uint32(n) <= x.numbers && w.e.branch(n).children == *children {
					return n
				}
				i++
				continue
			}
			n := w.unused(&w.branches, 0)
			if n == 0 {
				return 0
			}
			record := w.e.branch(n)
			record.children = *children
			record.result = 0
			// If another thread takes the slot first, perhaps for the same node, the loop reads it again.
			if w.e.fill(&b[i], p.tag|uint32(n)) {
				w.branches.next++
				return n
			}
		}
	}
}

// internAll sets each of nodes to the leaf with the corresponding cells.
func (w *worker) internAll(leaves []leaf, nodes []id) {
	x := &w.e.leaves.index
	n := 0
	for i := range leaves {
		hash := pattern.HashLeaf(&leaves[i])
		nodes[i] = 0
		w.lookups[n] = lookup{probe: x.probe(hash), key: uint32(i)}
		n += b2i(hash != w.emptyHash || leaves[i] != leaf{})
	}
	lookups := w.guess(x, w.lookups[:n])
	for _, l := range lookups {
		nodes[l.key] = l.node
	}
	w.prefetchLeaves(nodes)
	for _, l := range lookups {
		nodes[l.key] = w.findLeaf(&leaves[l.key], l.probe)
	}
}

// intern returns the leaf with the given cells.
func (w *worker) intern(cells *leaf) id {
	if *cells == (leaf{}) {
		return 0
	}
	return w.findLeaf(cells, w.e.leaves.index.probe(pattern.HashLeaf(cells)))
}

func (w *worker) prefetchLeaves(nodes []id) {
	addresses := w.addresses[:len(nodes)]
	for i, n := range nodes {
		addresses[i] = offheap.AddressOf(w.e.leaf(n))
	}
	offheap.PrefetchAll(addresses, leafBytes)
}

func (w *worker) findLeaf(cells *leaf, p probe) id {
	for x := &w.e.leaves.index; ; p.bucket = x.after(p.bucket) {
		for b, i := &x.Items[p.bucket], 0; i < len(b); {
			slot := atomic.LoadUint32(&b[i])
			if slot != 0 {
				if n := id(slot ^ p.tag); uint32(n) <= x.numbers && *w.e.leaf(n) == *cells {
					return n | leafBit
				}
				i++
				continue
			}
			n := w.unused(&w.leaves, leafBit)
			if n == 0 {
				return 0
			}
			*w.e.leaf(n) = *cells
			if w.e.fill(&b[i], p.tag|uint32(n&^leafBit)) {
				w.leaves.next++
				return n
			}
		}
	}
}

// unused returns the next record of a range, or 0 if the store is full.
func (w *worker) unused(r *recordRange, kind id) id {
	if r.next == r.end {
		w.refill(r, kind)
	}
	return r.next
}

func (w *worker) refill(r *recordRange, kind id) {
	*r = recordRange{}
	if err := w.e.takeRange(r, kind); err != nil {
		w.e.stop(err)
	}
}
