package hashlife

import (
	"sync/atomic"

	"github.com/boundless-life/life/internal/engine/offheap"
)

// This file has the loops that every node of a batch goes through. Each pass prefetches what
// the next will read, and none branches on what it finds, so the cache misses overlap.
// passes_amd64.s has the same three functions in far fewer instructions.

// passes is what one pass leaves for the next.
type passes struct {
	probes    [9 * widestBatch]probe
	addresses [9 * widestBatch]offheap.Address
	missed    [9 * widestBatch]uint32
}

// fewKeys is a batch too small to repay the passes of findKnownGo. Anything from 3 to 10 does as well.
const fewKeys = 8

// findKnownGo sets each of nodes to the branch with the corresponding key, if a look at one slot and
// one record finds it. It lists the positions of the others in p.missed, and returns their number.
func findKnownGo(p *passes, buckets []bucket, numbers uint32, branches []*branch, keys []quad, nodes []id) (missed int) {
	if len(keys) < fewKeys {
		for i := range keys {
			p.missed[i] = uint32(i)
		}
		return len(keys)
	}
	probes, addresses, nodes := p.probes[:len(keys)], p.addresses[:len(keys)], nodes[:len(keys)]
	for i := range keys {
		probes[i] = probeOf(hashQuad(&keys[i]), len(buckets), numbers)
		addresses[i] = offheap.AddressOf(&buckets[probes[i].bucket])
	}
	offheap.PrefetchAll(addresses, 1)
	for i, probe := range probes {
		nodes[i] = buckets[probe.bucket].guess(probe.tag, numbers)
		addresses[i] = offheap.AddressOf(branchIn(branches, nodes[i]))
	}
	offheap.PrefetchAll(addresses, branchBytes)
	for i, node := range nodes {
		a, b := &branchIn(branches, node).children, &keys[i]
		p.missed[missed] = uint32(i)
		missed += b2i(pair(a[0], a[1])^pair(b[0], b[1])|(pair(a[2], a[3])^pair(b[2], b[3])) != 0)
	}
	return missed
}

// lookUpResultsGo sets the results that are known. It lists the positions of the others in
// missing, and returns their number.
func lookUpResultsGo(branches []*branch, nodes, results []id, tag uint32, missing []uint32) (n int) {
	results = results[:len(nodes)]
	for i, node := range nodes {
		result := atomic.LoadUint64(&branchIn(branches, node).result)
		results[i] = id(result >> 32)
		missing[n] = uint32(i)
		n += b2i(uint32(result) != tag) & b2i(node != 0)
	}
	return n
}

// splitKeysGo sets the four corners among the nine squares of each node, which are its
// children, and five keys for the squares between them.
func splitKeysGo(p *passes, branches []*branch, batch, nine []id, keys []quad) {
	addresses := p.addresses[:4*len(batch)]
	for i, node := range batch {
		for q, child := range &branchIn(branches, node).children {
			addresses[4*i+q] = offheap.AddressOf(branchIn(branches, child))
		}
	}
	offheap.PrefetchAll(addresses, branchBytes)
	children := func(n id) *quad { return &branchIn(branches, n).children }
	for i, node := range batch {
		c, k, out := children(node), (*[5]quad)(keys[5*i:]), (*[9]id)(nine[9*i:])
		nw, ne, sw, se := children(c[0]), children(c[1]), children(c[2]), children(c[3])
		k[0].set(nw[1], ne[0], nw[3], ne[2])
		k[1].set(nw[2], nw[3], sw[0], sw[1])
		k[2].set(nw[3], ne[2], sw[1], se[0])
		k[3].set(ne[2], ne[3], se[0], se[1])
		k[4].set(sw[1], se[0], sw[3], se[2])
		out[0], out[2], out[6], out[8] = c[0], c[1], c[2], c[3]
	}
}
