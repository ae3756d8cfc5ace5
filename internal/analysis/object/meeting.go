package object

import "slices"

// Meeting is two objects that affect each other in the step from the time When to the next.
type Meeting struct {
	A, B *Object
	When int64
}

// LastMeeting returns the last meeting from a negative time up to time -1, if each of the
// objects is run backward alone. Its A is nil if no two of them meet.
func (an *Analyzer) LastMeeting(objects []*Object, from int64) (Meeting, error) {
	last := Meeting{When: from - 1}
	checker := collisionChecker{analyzer: an}
	check := func(a, b *Object) bool {
		start := last.When + 1
		if a.velocity() == b.velocity() {
			start = max(start, -LCM(a.Period, b.Period)) // earlier times only repeat these
		}
		for _, t := range slices.Backward(slices.Collect(an.encounters(a, b, start, -1))) {
			if checker.interact(a, b, t) {
				last = Meeting{a, b, t}
				break
			}
		}
		return checker.err == nil && an.ctx.Err() == nil
	}
	to := int64(-1)
	for a, b := range crossingPairs(objects, from, &to) {
		if !check(a, b) {
			break
		}
	}
	for _, group := range byVelocity(objects) {
		tree := newBoxTree(group)
		yieldCrossing(tree, tree, from, &to, func(a, b *Object) bool { return a == b || check(a, b) })
	}
	if checker.err != nil {
		return Meeting{}, checker.err
	}
	return last, an.ctx.Err()
}
