package main

import (
	"os"
	"syscall"
)

func peakMemory(process *os.ProcessState) int64 {
	if usage, ok := process.SysUsage().(*syscall.Rusage); ok {
		return int64(usage.Maxrss) << 10 //nolint:unconvert // It has 32 bits on 386.
	}
	return 0
}
