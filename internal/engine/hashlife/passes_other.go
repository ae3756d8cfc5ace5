//go:build !amd64 || purego || race

package hashlife

func findKnown(p *passes, buckets []bucket, numbers uint32, branches []*branch, keys []quad, nodes []id) int {
	return findKnownGo(p, buckets, numbers, branches, keys, nodes)
}

func lookUpResults(branches []*branch, nodes, results []id, tag uint32, missing []uint32) int {
	return lookUpResultsGo(branches, nodes, results, tag, missing)
}

func splitKeys(p *passes, branches []*branch, batch, nine []id, keys []quad) {
	splitKeysGo(p, branches, batch, nine, keys)
}
