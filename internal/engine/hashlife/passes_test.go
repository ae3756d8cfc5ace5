package hashlife

import (
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
)

// On amd64 this compares the assembly with the functions in Go, over a store of several chunks.
func TestPassesAgreeWithTheRecords(t *testing.T) {
	e := loaded(t, soup(t, 64), 1, ample)
	w, random := e.workers[0], lifetest.Seeded(1)
	known := []id{0}
	pick := func() id { return known[random.IntN(len(known))] }
	for len(known) < branchChunk*5/4 {
		if e.enlargeIndex() {
			if err := e.restoreIndexes(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		n := w.join(&quad{pick(), pick(), pick(), pick() | 1})
		e.branch(n).result = uint64(pick())<<32 | random.Uint64N(3)
		known = append(known, n)
	}
	chunks := e.branches.chunks
	for _, size := range []int{0, 1, 2, fewKeys, 77, widestBatch} {
		batch, keys := make([]id, size), make([]quad, size)
		for i := range batch {
			batch[i] = pick() * id(min(i, 1))
			keys[i] = e.branch(batch[i]).children
			if i%3 == 2 {
				keys[i][i%4] ^= leafBit // no branch has both kinds of children
			}
		}
		checkFindKnown(t, w, keys)

		var results, nine [2][9 * widestBatch]id
		var missing [2][widestBatch]uint32
		var between [2][5 * widestBatch]quad
		got := missing[0][:lookUpResults(chunks, batch, results[0][:], 1, missing[0][:])]
		want := missing[1][:lookUpResultsGo(chunks, batch, results[1][:], 1, missing[1][:])]
		if results[0] != results[1] || !slices.Equal(got, want) {
			t.Errorf("the results of %d nodes differ", size)
		}
		splitKeys(&w.passes, chunks, batch, nine[0][:], between[0][:])
		splitKeysGo(&w.passes, chunks, batch, nine[1][:], between[1][:])
		if nine[0] != nine[1] || between[0] != between[1] {
			t.Errorf("the squares of %d nodes differ", size)
		}
	}
}

func checkFindKnown(t *testing.T, w *worker, keys []quad) {
	t.Helper()
	e, size := w.e, len(keys)
	chunks, x := e.branches.chunks, &e.branches.index
	for _, find := range []func(*passes, []bucket, uint32, []*branch, []quad, []id) int{findKnown, findKnownGo} {
		nodes := make([]id, size)
		missed := w.missed[:find(&w.passes, x.Items, x.numbers, chunks, keys, nodes)]
		for i, n := range nodes {
			if !slices.Contains(missed, uint32(i)) && e.branch(n).children != keys[i] {
				t.Errorf("key %d of %d has the wrong node", i, size)
			}
		}
		if size > fewKeys && len(missed) > size/2 {
			t.Errorf("%d of %d keys were missed, and only a third are new", len(missed), size)
		}
	}
}
