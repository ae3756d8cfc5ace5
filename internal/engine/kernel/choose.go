package kernel

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/boundless-life/life/internal/rule"
)

// generation sets some rows of to to the next state of those rows of from. Bit y of rows
// stands for row y, and there must be one. Up to a vector of rows after each may be stepped
// too. changed has the rows of to that now differ from before in any of the given columns.
// A caller that does not need changed gives no columns, which may save time.
type generation func(s *scratch, to, from *padded, rows, columns uint64) (changed uint64)

// instructionSet is the routines for one kind of CPU.
type instructionSet struct {
	name      string
	available bool
	registers bool // birth/survival rules run in registers, and need no life or totalistic

	life, totalistic, table generation
	// circuit may be nil. It calls the code at the scratch's entry for each four rows.
	circuit generation
	// lifeInLanes may be nil. It advances four windows by 1 to margin generations, and skips no
	// row that is needed. Afterwards, a ring of margin cells at the edge of each is invalid.
	lifeInLanes inLanes
	// duplicate copies the window to the other buffer, and returns the rows that have a live cell.
	duplicate func(s *scratch) (live uint64)
	// gather fills a window from nine cores, which lie so many bytes after those of around.
	gather func(w *Window, around *[9]*Core, bytes uintptr)
	// scatter writes a window's core to out, and returns where that differs from old, as a diff has it.
	scatter func(w *Window, out, old *Core) (top, bottom, all uint64)
	// join fills a window from four leaves, and cut copies a window's center to a leaf.
	join func(w *Window, nw, ne, sw, se *Leaf)
	cut  func(out *Leaf, w *Window)
	// age and remember finish a generation in Generations and in History (planes.go).
	age      func(planes, lives *Window, marks int, last *lastMark)
	remember func(planes *[3]Window, lives, killed *Window)
}

// Names returns the kernels that this CPU can run, fastest first.
func Names() (names []string) {
	for _, set := range instructionSets {
		if set.available {
			names = append(names, set.name)
		}
	}
	return names
}

func named(name string) (*instructionSet, error) {
	for _, set := range instructionSets {
		if set.available && (name == "" || name == set.name) {
			return set, nil
		}
	}
	return nil, fmt.Errorf("LIFE_KERNEL is %q, but this CPU runs only %s", name, strings.Join(Names(), ", "))
}

var chosen = sync.OnceValues(func() (*instructionSet, error) { return named(os.Getenv("LIFE_KERNEL")) })

// Name returns the kernel in use: the fastest, unless LIFE_KERNEL names another.
func Name() (string, error) {
	set, err := chosen()
	if err != nil {
		return "", err
	}
	return set.name, nil
}

// NewNamed is [New] for one of [Names], whatever LIFE_KERNEL says.
func NewNamed(name string, r rule.Rule) (*Stepper, error) {
	set, err := named(name)
	if err != nil {
		return nil, err
	}
	return set.stepper(r), nil
}
