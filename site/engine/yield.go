//go:build js && wasm

package main

import (
	"syscall/js"
	"time"
)

// timeSlice is how long work may keep the worker from its messages. It is a
// screen's refresh, so that panning stays smooth during a long jump.
const timeSlice = 16 * time.Millisecond

// newYield returns a function that, once in each timeSlice, waits for a turn of
// the browser's event loop. Meanwhile Go runs its timers and the other goroutines.
//
// Sleeping would not do: Go returns to the browser only when all goroutines wait, and
// two busy ones would sleep in turns. A message also comes back sooner than a timer.
func newYield() func() {
	channel := js.Global().Get("MessageChannel").New()
	sliceStart := time.Now()
	var turned chan struct{} // closed when the message that is on its way arrives
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		sliceStart = time.Now()
		close(turned)
		turned = nil
		return nil
	}))
	return func() {
		if time.Since(sliceStart) < timeSlice {
			return
		}
		if turned == nil {
			turned = make(chan struct{})
			channel.Get("port2").Call("postMessage", nil)
		}
		<-turned
	}
}
