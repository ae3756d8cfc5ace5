package main

const leafSize = 32

// joinAndCut writes, for AVX2, the routines that make a window of four leaves and a leaf of a window's center.
func (r *routines) joinAndCut(m x86) {
	r.begin("join", "(w *Window, nw, ne, sw, se *Leaf)", 40)
	r.argument(base, "w+0")
	for half, leaves := range [][2]string{{"nw+8", "ne+16"}, {"sw+24", "se+32"}} {
		r.argument(first, leaves[0])
		r.argument(second, leaves[1])
		for y := 0; y < leafSize; y += 4 {
			west, east := r.take(), r.take()
			m.op("VPMOVZXDQ %s, %s", m.at(at(first, 4*y)), m.v(west))
			m.op("VPMOVZXDQ %s, %s", m.at(at(second, 4*y)), m.v(east))
			r.shiftLeft(east, east, leafSize)
			r.or(west, west, east)
			r.store(at(base, (half*leafSize+y)*rowBytes), west)
			r.give(west, east)
		}
	}
	r.ret()

	r.begin("cut", "(out *Leaf, w *Window)", 16)
	r.argument(first, "out+0")
	r.argument(base, "w+8")
	for y := 0; y < leafSize; y += 8 {
		upper, lower := r.loaded(at(base, (leafSize/2+y)*rowBytes)), r.loaded(at(base, (leafSize/2+y+4)*rowBytes))
		r.shiftRight(upper, upper, leafSize/2)
		r.shiftRight(lower, lower, leafSize/2)
		m.op("VSHUFPS $0x88, %s, %s, %[2]s", m.v(lower), m.v(upper))
		m.op("VPERMQ $0xd8, %s, %[1]s", m.v(upper))
		r.store(at(first, 4*y), upper)
		r.give(upper, lower)
	}
	r.ret()
}
