package kernel

import (
	"unsafe"

	"github.com/boundless-life/life/internal/rule"
)

// A circuit is a rule's table as a reduced binary decision diagram: a layer of
// two-way selectors for each of the nine cells, each selector choosing between
// two results of earlier layers. It runs on a chunk of rows at a time, so that
// a layer's cell stays in registers and the results in the nearest cache.
type circuit struct {
	layers [9][]gate // by the cell's bit in a neighbourhood
	planes int
	result int
}

// gate is one selector. It names planes by their offset in bytes.
type gate struct {
	out, ifZero, ifOne uint32
}

// chunkVectors is how many vectors of rows make a chunk.
const chunkVectors = 8

// plane is one result for a chunk. Planes 0 and 1 are the constants.
type plane [chunkVectors * maxLanes]uint64

const planeBytes = uint32(unsafe.Sizeof(plane{}))

func compile(r rule.Rule) *circuit {
	c := &circuit{planes: 2}
	// results[i] is the plane with the next state, given that the cells not yet
	// looked at are the bits of i.
	results := make([]uint32, rule.Neighborhoods)
	for n := range results {
		if r.Next(n) {
			results[n] = 1
		}
	}
	for layer := range c.layers {
		free := c.unused(results)
		made := map[[2]uint32]uint32{}
		for i := range len(results) / 2 {
			inputs := [2]uint32(results[2*i:])
			out, ok := made[inputs]
			switch {
			case inputs[0] == inputs[1]:
				out = inputs[0]
			case !ok:
				if len(free) == 0 {
					free = append(free, uint32(c.planes))
					c.planes++
				}
				out, free = free[0], free[1:]
				made[inputs] = out
				c.layers[layer] = append(c.layers[layer], gate{out * planeBytes, inputs[0] * planeBytes, inputs[1] * planeBytes})
			}
			results[i] = out
		}
		results = results[:len(results)/2]
	}
	c.result = int(results[0])
	return c
}

// unused returns the planes, constants aside, that hold none of the results.
func (c *circuit) unused(results []uint32) (free []uint32) {
	used := make([]bool, c.planes)
	for _, p := range results {
		used[p] = true
	}
	for p := 2; p < c.planes; p++ {
		if !used[p] {
			free = append(free, uint32(p))
		}
	}
	return free
}

func (c *circuit) newPlanes() []plane {
	planes := make([]plane, c.planes)
	for y := range planes[1] {
		planes[1][y] = ^uint64(0)
	}
	return planes
}

func (s *Stepper) runCircuit() {
	s.set.spread(s.scratch)
	columns := [3]*padded{&s.east, &s.center, &s.west}
	chunk := chunkVectors * s.set.lanes
	for y := maxLanes; y < maxLanes+WindowSize; y += chunk {
		for cell, gates := range &s.circuit.layers {
			if len(gates) > 0 {
				s.set.selectors(s.planes, columns[cell%3][y+1-cell/3:], gates)
			}
		}
		copy(s.rows[y:y+chunk], s.planes[s.circuit.result][:])
	}
}
