//go:build !purego && !race

package hashlife

// These are the functions of passes.go. They check no bounds. The race detector
// cannot see their atomic loads, so it gets the ones in Go.

//go:noescape
func findKnown(p *passes, buckets []bucket, numbers uint32, branches []*branch, keys []quad, nodes []id) int

//go:noescape
func lookUpResults(branches []*branch, nodes, results []id, tag uint32, missing []uint32) int

//go:noescape
func splitKeys(p *passes, branches []*branch, batch, nine []id, keys []quad)
