// Package session is the part of a viewer that the terminal and the browser have
// in common. It knows no sockets and no terminal.
//
// A [Camera] says what part of the plane is on screen. A [Player] runs a pattern,
// edits it and remembers its past.
//
//	keys, mouse ─▶ Camera ───────────────────────────┐
//	     │                                           ├─▶ raster ─▶ screen
//	     └───────▶ Player ◀─▶ engine ─▶ State.Pattern┘
//	                  │     (its own goroutine)
//	               history
//
// A front end calls the Player's methods as keys arrive, and none of them waits
// for the engine. The front end draws in a loop, which skips the states that it
// is too slow for:
//
//	for {
//		state := player.State()
//		camera.Track(state.Pattern)
//		draw(state, camera.View())
//		<-state.Outdated
//	}
//
// # The history
//
// The timeline is the pattern as it was opened, followed by the pattern after
// each edit, at the generation where the edit was made. Keyframes are copies of
// some generations in between. To show any generation, the engine runs from the
// nearest edit or keyframe before it. Keyframes only save time: the result is
// exact however few are kept.
//
// Going to a generation follows the timeline, edits included. Playing and
// stepping only ever apply the rule, so they drop the edits at later
// generations. Undo brings those back.
//
// Undo goes back through versions, each of which is a timeline, the generation
// shown and the selection. An edit makes a new version, and so does a run: all the
// playing, stepping and jumping between two edits.
package session
