// Package fate finds out what becomes of a pattern: whether it dies, repeats,
// settles, becomes an emitter (a gun, a puffer or a rake), or grows in another
// way. The package object examines the cells of one generation. This package
// chooses which generations to examine, and draws the conclusions.
//
// # Method
//
// Counting cells is cheap and a proof is expensive. So the population suggests
// a fate, and an exact comparison of cells then proves or refutes it.
//
//	The population     suggests       which is proved by                       in
//	repeats            settled ash    separating the cells into periodic       settle.go
//	                                  objects whose paths never meet
//	gains the same     an emitter     finding a core that returns with more    emitter.go
//	in equal times                    objects, none of which ever collides
//	does neither       other growth   nothing: it is only observed             growth.go
//
// Settling is usually noticed some time after it happened. The lifespan is then
// found by bisection, comparing earlier generations with the final objects run
// backward (lifespan.go). The generation at which a pattern dies, and that from
// which it is an emitter (onset.go), are found likewise.
//
// # Two schedules
//
// Two schedules decide when to try those proofs. Both stop at the [Limits],
// which are in generations and cells, or when their context ends.
//
// [Follow] is for small patterns, such as the soups of a census. It steps the
// tile engine, and tries a proof each time the generation doubles. It reads no
// clock, so even what it says of a pattern that it gives up on (codes.go) is
// the same on every machine.
//
// [Search] is for a pattern of any size, on any grid. No one method suits them
// all, so several strategies take turns until one has a proof:
//
//	settlesearch.go    jumps ahead, takes snapshots, and looks in them for settled ash
//	emittersearch.go   steps from those snapshots one generation at a time, to find
//	                   emitters, and ash with long periods
//	coresearch.go      samples the population at full speed, to find the periods of
//	                   large emitters and large cycles
//	gridsearch.go      looks for ash on a bounded grid, where the three above cannot
//	cyclesearch.go     looks for a cycle of the whole pattern
//
// On a bounded grid only the last two run. On the plane only the last runs in
// Generations, in B0 rules and in History with walls.
//
// The caller gives the search a clock, by which the strategies share the time.
//
// # Invariants
//
//   - A proved result rests on exact comparison of cells, with every later
//     collision ruled out. Thresholds on the population decide only when a proof
//     is tried, and what is reported as observed.
//   - The clock decides only whose turn it is. It can change whether a proof is
//     found in time, but not what is proved.
//   - Generations count from the pattern as given, and every pattern that is passed
//     around carries its own number.
//   - Engines and snapshots reserve their memory from the caller's budget, and have
//     given it all back by the time that a result is returned.
//   - A check that does not fit in memory has found nothing. It is never taken
//     for a refutation.
package fate
