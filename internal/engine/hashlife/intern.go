package hashlife

import (
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/offheap"
	"github.com/boundless-life/life/internal/pattern"
)

// The functions of this file find the node with given contents, and add it if it
// is new. When the store is full they stop the jump and give 0, so a caller must
// check that the engine is still running before it trusts the nodes that it got.

// joinAll sets each of nodes to the branch with the corresponding children. Only the keys
// that are new or not in their first bucket are left for the slower join.
func (w *worker) joinAll(keys []quad, nodes []id) {
	x := &w.e.branches.index
	n := findKnown(&w.passes, x.Items, x.numbers, w.e.branches.chunks, keys, nodes[:len(keys)])
	for _, i := range w.missed[:n] {
		nodes[i] = w.join(&keys[i])
	}
}

// join returns the branch with the given children.
func (w *worker) join(children *quad) id {
	if *children == (quad{}) {
		return 0
	}
	e := w.e
	x := &e.branches.index
	for p := x.probe(hashQuad(children)); ; {
		b := &x.Items[p.bucket]
		used := b.used()
		// Nearly always no slot has the tag, or one has it and is right.
		if n := b.closest(p.tag); n <= x.numbers {
			if e.branch(id(n)).children == *children {
				return id(n)
			}
			for i := range used {
				if n := atomic.LoadUint32(&b[i]) ^ p.tag; n <= x.numbers && e.branch(id(n)).children == *children {
					return id(n)
				}
			}
		}
		if used == len(b) {
			p.bucket = x.after(p.bucket)
			continue
		}
		n := w.unused(&w.branches, 0)
		if n == 0 {
			return 0
		}
		record := e.branch(n)
		record.children = *children
		record.result = 0
		// If another thread takes the slot first, perhaps for the same node, the loop reads the bucket again.
		if e.fill(&b[used], p.tag|uint32(n)) {
			w.branches.next++
			return n
		}
	}
}

// internAll sets each of nodes to the leaf with the corresponding cells.
func (w *worker) internAll(leaves []leaf, nodes []id) {
	x := &w.e.leaves.index
	probes, addresses := w.probes[:len(leaves)], w.addresses[:len(leaves)]
	for i := range leaves {
		probes[i] = x.probe(pattern.HashLeaf(&leaves[i]))
		addresses[i] = offheap.AddressOf(&x.Items[probes[i].bucket])
	}
	offheap.PrefetchAll(addresses, 1)
	for i, p := range probes {
		nodes[i] = x.Items[p.bucket].guess(p.tag, x.numbers)
	}
	w.prefetchLeaves(nodes)
	empty := x.probe(w.emptyHash)
	for i, p := range probes {
		nodes[i] = 0
		if p != empty || leaves[i] != (leaf{}) {
			nodes[i] = w.findLeaf(&leaves[i], p)
		}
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
