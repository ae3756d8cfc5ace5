// Package session is what the terminal player and the browser share: a [Camera],
// which says what part of the plane is on screen, and a [Player], which runs a
// pattern and remembers its past.
//
//	keys, mouse ─▶ Camera ───────────────────────────┐
//	     │                                           ├─▶ raster ─▶ screen
//	     └───────▶ Player ◀─▶ engine ─▶ State.Pattern┘
//	                  │     (its own goroutine)
//	               history
//
// A front end calls the Player's methods as keys arrive; none of them waits for
// the engine. It draws in a loop, and skips whatever states it is too slow for:
//
//	for {
//		state := player.State()
//		camera.Track(state.Pattern)
//		draw(state, camera.View())
//		<-state.Outdated
//	}
//
// The history is a timeline: the pattern as opened, then each edit at the
// generation where it was made. Any generation on it is found again by running
// from the nearest keyframe before it, so it is exact however few are kept.
// Going to a generation follows the timeline, edits included. Playing and
// stepping only ever apply the rule, so they drop the edits that lie ahead;
// Undo brings those back.
package session
