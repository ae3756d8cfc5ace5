package main

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressRoom returns how many more bytes this process may map under ulimit -v and
// ulimit -d, which count memory that is mapped whether or not it is used.
func addressRoom() int64 {
	room := int64(math.MaxInt64)
	for _, resource := range []int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt64 {
			room = min(room, int64(limit.Cur)-mapped(resource))
		}
	}
	return room
}

// mapped returns the bytes that already count against a limit, or 0 if /proc does not tell.
func mapped(resource int) int64 {
	var all, data, other int64 // in pages
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &all, &other, &other, &other, &other, &data)
	if resource == syscall.RLIMIT_DATA {
		all = data
	}
	return all * int64(os.Getpagesize())
}
