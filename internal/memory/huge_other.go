//go:build unix && !linux && !race

package memory

func adviseHugePages([]byte) {}
