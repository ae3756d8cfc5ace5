package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/boundless-life/life"
)

// The engines count what they hold against the memory cap, and keep most of it
// outside Go's heap. What they cannot count is Go's garbage, so this file
// bounds it. The promise is a process within 1.15 times the cap and 50 MB.

// defaultMemory returns half of what the machine or its cgroup allows.
var defaultMemory = sync.OnceValue(func() int64 {
	allowed, err := memlimit.FromSystem()
	if group, groupErr := memlimit.FromCgroup(); groupErr == nil && (err != nil || group < allowed) {
		allowed, err = group, nil
	}
	if err != nil {
		return life.DefaultMemory
	}
	return int64(allowed / 2)
})

// maxGarbage is the garbage that the promise has room for.
func maxGarbage(memory int64) int64 { return memory/16 + 10<<20 }

// writerMemory is what a writer may take beside engines that fill the cap.
func writerMemory(memory int64) int64 { return memory/20 + 4<<20 }

// checkpointMemory is what reading a checkpoint may take. Chaos needs a quarter
// more as the lines of a macrocell file than in the engine that saved it.
func checkpointMemory(memory int64) int64 { return memory + memory/3 + 8<<20 }

// paceCollector lets garbage grow to 48 MiB, so that a short run never
// collects, or to the size of the live heap, but never past maxGarbage.
func paceCollector(memory int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	var pace func(live int64)
	pace = func(live int64) {
		// Go takes a heap for 4 MiB at least.
		live = max(live, 4<<20)
		garbage := min(max(live, 48<<20), maxGarbage(memory))
		debug.SetGCPercent(int(max(100*garbage/live, 10)))
		// The next collection frees this object, and so brings us here again.
		runtime.AddCleanup(new(*byte), func(name string) { pace(metric(name)) }, "/gc/heap/live:bytes")
	}
	pace(0)
}

// releaseGarbage gives back what reading a large file left, before an engine
// fills the cap beside it.
func releaseGarbage(memory int64) {
	if metric("/gc/heap/allocs:bytes") > maxGarbage(memory) {
		debug.FreeOSMemory()
	}
}

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
