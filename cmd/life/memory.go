package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
)

// The command promises that the process stays within 1.15 times the memory cap
// plus 50 MB. The engines count what they hold against the cap, and keep most of it
// outside Go's heap. They cannot count Go's garbage, so this file bounds that.

const (
	// smallHeapGarbage is how much garbage a small heap may gather before it is collected.
	// It is chosen to be more than a short command allocates, which then never collects.
	smallHeapGarbage = 48 << 20
	// goMinimumHeap is the least heap that Go's collector applies its percentage to.
	goMinimumHeap = 4 << 20
	// minGCPercent keeps a large heap from being collected all the time.
	minGCPercent = 10
)

// defaultMemory returns half of what the machine or its cgroup allows, which leaves
// the other half to other programs.
var defaultMemory = sync.OnceValue(func() int64 {
	allowed, err := memlimit.FromSystem()
	group, groupErr := memlimit.FromCgroup()
	if groupErr == nil && (err != nil || group < allowed) {
		return int64(group / 2)
	}
	if err != nil {
		return life.DefaultMemory
	}
	return int64(allowed / 2)
})

// ulimitMemory returns the largest cap that fits in the address space that ulimit allows.
var ulimitMemory = sync.OnceValue(func() int64 {
	// Go never unmaps its heap, so the heap's peak and the engines' both count, although
	// they come at different times. The heap also grows in steps of 64 MB, and each thread
	// has a stack. Below the least cap, hardly any pattern would run.
	const copies, slack, least = 3, 128 << 20, 1 << 20
	return max((addressRoom()-slack)/copies, least)
})

// paceCollector makes Go collect when the garbage is as large as the live heap, or as
// smallHeapGarbage if that is more, but before the garbage passes its share of the cap.
func paceCollector(memory int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	// Garbage that is made during a collection counts as live, and on a busy machine that
	// can be much. The limit then makes the program wait for the collector.
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), budget.GoRuntime.Of(min(memory, math.MaxInt64/2))))
	var pace func(live int64)
	pace = func(live int64) {
		live = max(live, goMinimumHeap)
		garbage := min(max(live, smallHeapGarbage), budget.Garbage.Of(memory))
		debug.SetGCPercent(int(max(100*garbage/live, minGCPercent)))
		// Go has no hook for the end of a collection. Nothing refers to this new object,
		// so the next collection frees it and runs its cleanup, which sets the pace again.
		runtime.AddCleanup(new(*byte), func(name string) { pace(metric(name)) }, "/gc/heap/live:bytes")
	}
	pace(0)
}

// releaseGarbage returns to the system the garbage that reading a large file has
// left. Call it before an engine starts, since the engine may fill the whole cap.
func releaseGarbage(memory int64) {
	if metric("/gc/heap/allocs:bytes") > budget.Garbage.Of(memory) {
		debug.FreeOSMemory()
	}
}

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
