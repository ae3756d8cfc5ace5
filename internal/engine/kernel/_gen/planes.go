package main

// This file writes the routines that finish a generation in a rule with several planes.
// Each has a twin in the kernel's planes.go, which explains it.

const windowBytes = windowSize * rowBytes

// eachVector repeats body for each vector of a window's rows, and moves the pointers along.
func (r *routines) eachVector(body func(), pointers ...integer) {
	r.constant(count, windowSize/r.lanes())
	r.out.label("rows")
	body()
	for _, pointer := range pointers {
		r.addConstant(pointer, pointer, r.vectorBytes())
	}
	r.countDown(count, "rows")
}

func (r *routines) age() {
	const planes, lives, plane, last, left = base, first, cursor, second, third
	r.begin("age", "(planes, lives *Window, marks int, last *lastMark)", 32)
	r.argument(planes, "planes+0")
	r.argument(lives, "lives+8")
	dying, goesOn, carry, bit, now, spare := r.take(), r.take(), r.take(), r.take(), r.take(), r.take()
	eachMark := func(label string, body func()) {
		r.addConstant(plane, planes, 0)
		r.argument(left, "marks+16")
		r.out.label(label)
		r.addConstant(plane, plane, windowBytes)
		r.load(bit, at(plane, 0))
		body()
		r.countDown(left, label)
	}
	r.eachVector(func() {
		r.xor(dying, dying, dying)
		r.xor(goesOn, goesOn, goesOn)
		r.argument(last, "last+24")
		eachMark("examine", func() {
			r.or(dying, dying, bit)
			r.load(spare, at(last, 0))
			r.addConstant(last, last, maskBytes)
			r.xor(spare, spare, bit)
			r.or(goesOn, goesOn, spare)
		})
		r.load(spare, at(lives, 0))
		r.load(bit, at(planes, 0))
		r.andNot(carry, bit, spare)
		r.or(carry, carry, dying)
		r.andNot(now, spare, dying)
		r.store(at(planes, 0), now)
		r.store(at(lives, 0), now)
		eachMark("count", func() {
			r.xor(spare, bit, carry)
			r.and(carry, carry, bit)
			r.and(spare, spare, goesOn)
			r.store(at(plane, 0), spare)
		})
	}, planes, lives)
	r.ret()
}

func (r *routines) remember() {
	const planes, lives, killed = base, first, second
	r.begin("remember", "(planes *[3]Window, lives, killed *Window)", 24)
	r.argument(planes, "planes+0")
	r.argument(lives, "lives+8")
	r.argument(killed, "killed+16")
	r.eachVector(func() {
		was, low, high := r.loaded(at(planes, 0)), r.loaded(at(planes, windowBytes)), r.loaded(at(planes, 2*windowBytes))
		barred, wall, now := r.loaded(at(killed, 0)), r.take(), r.take()
		r.and(barred, barred, was)
		r.and(wall, low, high)
		r.or(barred, barred, wall)
		r.andNot(now, r.loaded(at(lives, 0)), barred)
		r.store(at(planes, 0), now)
		r.store(at(lives, 0), now)

		marked, five, newLow, newHigh := r.take(), r.take(), r.take(), r.take()
		r.and(marked, was, low)
		r.or(newHigh, marked, high)
		r.or(marked, marked, high) // a second copy, since choose overwrites both of its inputs
		r.and(five, was, high)
		r.xor(newLow, was, low)
		r.choose(newLow, marked, now)
		r.xor(newLow, newLow, five)
		r.choose(newHigh, five, now)
		r.store(at(planes, windowBytes), newLow)
		r.store(at(planes, 2*windowBytes), newHigh)
	}, planes, lives, killed)
	r.ret()
}
