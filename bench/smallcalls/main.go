// Command smallcalls times small calls of the library, and prints a name, a tab and
// the nanoseconds for each. The benchmark builds it with this library and with the
// first release, so it may use only what that release exports.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/boundless-life/life"
)

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	for _, side := range []int{100, 1000} {
		soup := make([][]int, side)
		for y := range soup {
			for range side {
				soup[y] = append(soup[y], random.IntN(2))
			}
		}
		measure(fmt.Sprintf("`GetGeneration` of a %d² soup", side), getGeneration(soup))
	}
	measure("`GetGeneration` of a glider", getGeneration([][]int{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}}))
	for _, name := range []string{"glider", "gosper-gun"} {
		p, err := life.Named(name)
		if err != nil {
			log.Fatal(err)
		}
		measure("`Pattern.Advance` of "+name, func() error {
			_, err := p.Advance(1)
			return err
		})
	}
}

func getGeneration(cells [][]int) func() error {
	return func() error {
		_, err := life.GetGeneration(cells, 1)
		return err
	}
}

// measure prints the mean time of a call, as the median of several turns. A turn is
// long enough to include its share of garbage collection.
func measure(name string, call func() error) {
	const turns, turnTime, batch = 5, 100 * time.Millisecond, 10
	var means []time.Duration
	for range turns {
		calls, start := 0, time.Now()
		for ; calls%batch != 0 || time.Since(start) < turnTime; calls++ {
			if err := call(); err != nil {
				log.Fatal(err)
			}
		}
		means = append(means, time.Since(start)/time.Duration(calls))
	}
	slices.Sort(means)
	fmt.Printf("%s\t%d\n", name, means[turns/2])
}
