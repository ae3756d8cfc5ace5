//go:build unix && !linux && !race

package offheap

func adviseHugePages([]byte) {}
