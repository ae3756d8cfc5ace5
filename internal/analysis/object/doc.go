// Package object finds the periodic things among cells, names them, and tells
// whether they will ever meet. Every answer is proved by comparing cells, and
// none depends on the clock.
//
// A [Shape] is a sorted list of cells. An [Object] is a still life, an
// oscillator or a spaceship. It stores all its phases, so it can give its cells
// at any time, past or future, without being run. An [Emitter] is a gun, a
// puffer or a rake. An [Analyzer] does the work for one rule, on the plane:
//
//	analyzer, err := object.NewAnalyzer(ctx, rule, memory)
//	defer analyzer.Close()
//
//	objects, err := analyzer.Separate(shape, maxPeriod) // or ErrNotPeriodic
//	when, ok, err := analyzer.NextEncounter(objects)    // !ok proves that they have settled
//	code, err := analyzer.Code(objects[0])              // "xs4_33"
//
//	emitter, err := analyzer.FindEmitter(shape, span)   // or ErrNotPeriodic
//	check, err := analyzer.CheckCollisions(emitter)     // check.Proved: it runs forever
//
// The proofs rest on one fact. Two cells can affect each other only if they have
// a neighbor in common, that is, if they are at most two cells apart along each
// axis. Such cells are "within reach". Groups of cells that stay out of reach of
// each other evolve exactly as each would alone.
//
// # Periods
//
// [FindPeriod] copies one generation, and steps until the same cells are back,
// perhaps moved. When a multiple of the period is already known, [LeastPeriod]
// divides out its prime factors with a few jumps instead. [Fingerprint] helps a
// caller to guess such a multiple for a pattern that is too large to list.
//
// # Separating objects
//
// The envelope of a run is the set of cells that are alive at any time in it.
// [Analyzer.Separate] runs the cells for a while, and cuts their envelope into
// groups that are out of reach of each other (envelope.go). Each group must have a
// period of its own; if one has none, the run is made four times as long and cut again.
//
// A group may still be several objects side by side, such as the four blinkers
// of a traffic light. So it is cut into islands, the sets of cells that touch.
// Islands that do not touch can interact in one way only: together they crowd a
// dead cell that one of them alone would bring to life. Islands stay together
// only if they need each other in that way (islands.go, coloring.go).
//
// [Analyzer.Partition] takes cells that need not all be periodic, and keeps what
// has no period as parts of their own (partition.go).
//
// An object's name is its apgcode, the least encoding over all its phases and
// over the symmetries that the rule respects (code.go).
//
// # Whether objects meet
//
// Each object is enclosed in a box that moves at constant velocity. Linear
// inequalities then give the interval of time in which two boxes are within
// reach, and only in that interval are the cells compared (movingbox.go,
// encounter.go). The objects of one velocity form a bounding-volume tree, which
// rules out most pairs at once (boxtree.go). If no pair ever comes within reach,
// the pattern has settled for good.
//
// # Emitters
//
// [Analyzer.FindEmitter] splits off every object that nothing disturbs for a
// while (emitted.go). What is left, with any stream of ships that runs into it,
// is the candidate for the core. It is the core if, run alone, it returns after
// a period with some extra cells, and those cells separate into objects.
//
// Following every cell's ancestry is too slow for a large core. If the period is known,
// [Analyzer.EmitterOfPeriod] takes as the core all that returns after it (core.go).
//
// [Analyzer.CheckCollisions] then proves that this goes on forever. Every period
// is a moved copy of the first, so it is enough to check the first period's output
// against the core, the other objects and the later copies (collision.go). Two
// objects that come within reach without any effect make a near miss. Near misses
// are harmless in pairs, but three objects might interact where no two do, so
// they are verified by running the cells (verify.go).
package object
