package hashlife

import (
	"sync/atomic"

	"github.com/boundless-life/life/internal/memory"
)

// When the store is full these stop the jump and give 0, so a caller must see
// that the engine is still running before it trusts what it got.

// lookup is one key of a batch on its way through the index.
type lookup struct {
	key  uint32 // its place in the batch
	hash uint32
}

// joinAll sets each of nodes to the branch with the corresponding children.
//
// Each pass asks for the memory that the next will read, and none branches on
// what it finds until the keys that are not in their first slot are left.
func (w *worker) joinAll(keys []quad, nodes []id) {
	slots := w.e.index.Items
	lookups, n := w.lookups[:len(keys)], 0
	for i := range keys {
		key := &keys[i]
		nodes[i] = 0
		lookups[n] = lookup{uint32(i), hashQuad(key)}
		n += b2i(pair(key[0], key[1])|pair(key[2], key[3]) != 0)
	}
	lookups = lookups[:n]
	w.guess(lookups, nodes, 0)
	addresses := w.addresses[:n]
	for i, l := range lookups {
		addresses[i] = memory.AddressOf(w.e.branch(nodes[l.key]))
	}
	memory.PrefetchAll(addresses)
	n = 0
	for _, l := range lookups {
		a, b := &w.e.branch(nodes[l.key]).children, &keys[l.key]
		lookups[n] = l
		n += b2i(pair(a[0], a[1])^pair(b[0], b[1])|(pair(a[2], a[3])^pair(b[2], b[3])) != 0)
	}
	for _, l := range lookups[:n] {
		nodes[l.key] = w.findBranch(slots, &keys[l.key], l.hash)
	}
}

// guess sets each key's node to the one in its first slot, if that has the same
// hash and is of the right kind, and otherwise to 0.
func (w *worker) guess(lookups []lookup, nodes []id, kind id) {
	slots := w.e.index.Items
	addresses := w.addresses[:len(lookups)]
	for i, l := range lookups {
		addresses[i] = memory.AddressOf(&slots[home(l.hash, len(slots))])
	}
	memory.PrefetchAll(addresses)
	for _, l := range lookups {
		found := atomic.LoadUint64(&slots[home(l.hash, len(slots))])
		nodes[l.key] = id(found) & id(-b2i(matches(found, l.hash, kind)))
	}
}

func matches(found uint64, hash uint32, kind id) bool { return (found^entry(hash, kind))>>31 == 0 }

func (w *worker) join(children quad) id {
	if children == (quad{}) {
		return 0
	}
	return w.findBranch(w.e.index.Items, &children, hashQuad(&children))
}

func (w *worker) findBranch(slots []uint64, children *quad, hash uint32) id {
	for slot := home(hash, len(slots)); ; {
		found := atomic.LoadUint64(&slots[slot])
		if found == 0 {
			n := w.unused(&w.branches, 0)
			if n == 0 {
				return 0
			}
			*w.e.branch(n) = branch{children: *children}
			if w.e.swap(&slots[slot], 0, entry(hash, n)) {
				w.branches.next++
				return n
			}
			continue // another thread took the slot, perhaps for the same node
		}
		if matches(found, hash, 0) && w.e.branch(id(found)).children == *children {
			return id(found)
		}
		slot = after(slot, len(slots))
	}
}

// internAll sets each of nodes to the leaf with the corresponding cells.
func (w *worker) internAll(leaves []leaf, nodes []id) {
	lookups, n := w.lookups[:len(leaves)], 0
	for i := range leaves {
		nodes[i] = 0
		hash := hashLeaf(&leaves[i])
		lookups[n] = lookup{uint32(i), hash}
		n += b2i(hash != w.emptyHash || leaves[i] != leaf{})
	}
	lookups = lookups[:n]
	w.guess(lookups, nodes, leafBit)
	w.prefetchLeaves(nodes)
	for _, l := range lookups {
		nodes[l.key] = w.findLeaf(&leaves[l.key], l.hash)
	}
}

func (w *worker) prefetchLeaves(nodes []id) {
	addresses := w.addresses[:2*len(nodes)]
	for i, n := range nodes {
		cells := w.e.leaf(n)
		addresses[2*i], addresses[2*i+1] = memory.AddressOf(&cells[0]), memory.AddressOf(&cells[len(cells)/2])
	}
	memory.PrefetchAll(addresses)
}

func (w *worker) findLeaf(cells *leaf, hash uint32) id {
	slots := w.e.index.Items
	for slot := home(hash, len(slots)); ; {
		found := atomic.LoadUint64(&slots[slot])
		if found == 0 {
			n := w.unused(&w.leaves, leafBit)
			if n == 0 {
				return 0
			}
			*w.e.leaf(n) = *cells
			if w.e.swap(&slots[slot], 0, entry(hash, n)) {
				w.leaves.next++
				return n
			}
			continue
		}
		if matches(found, hash, leafBit) && *w.e.leaf(id(found)) == *cells {
			return id(found)
		}
		slot = after(slot, len(slots))
	}
}

// unused returns the next record of a run, or 0 if the store is full.
func (w *worker) unused(r *run, kind id) id {
	if r.next == r.end {
		w.refill(r, kind)
	}
	return r.next
}

func (w *worker) refill(r *run, kind id) {
	*r = run{}
	if err := w.e.reserve(r, kind); err != nil {
		w.e.stop(err)
	}
}
