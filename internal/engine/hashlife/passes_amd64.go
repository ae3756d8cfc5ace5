//go:build !purego && !race

package hashlife

// These are the functions of passes.go. They check no bounds, so a caller slices each output
// to its full length first. The keys fit in a passes because they lie in the worker's array, which
// has the same length. The race detector cannot see their atomic loads, so it gets the ones in Go.

//go:noescape
func findKnown(p *passes, buckets []bucket, numbers uint32, branches []*branch, keys []quad, nodes []id) int

//go:noescape
func lookUpResults(branches []*branch, nodes, results []id, tag uint32, missing []uint32) int

//go:noescape
func splitKeys(p *passes, branches []*branch, batch, nine []id, keys []quad)
