// Command bench measures life beside bgolly, and prints the tables of
// docs/performance.md. Run it from the repository, with nothing else running:
//
//	go run ./bench [-runs N] [SECTION...]
//
// Rows on the large outside patterns need LIFE_TEST_DATA, as the tests do.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
)

// section makes one table.
type section struct {
	name, title string
	measure     func(*bench) (*table, error)
}

// Those that report memory come first: a child's peak counts its parent's, and
// the later ones work in this process.
var sections = []section{
	{"chaos", "Soups, methuselahs and other rules", chaos},
	{"order", "Large constructions", order},
	{"others", "Other patterns", others},
	{"kernels", "Kernels", kernels},
	{"choice", "The automatic choice", choice},
	{"scale", "Ten times the area", scale},
	{"memory", "Under a memory cap", underCap},
	{"formats", "A file and one ten times as large", formats},
	{"reading", "Opening the large constructions", reading},
	{"browser", "Frames for the browser", browser},
	{"identify", "Identifying", identifying},
	{"census", "Census", census},
	{"coordinator", "The coordinator of a census", coordinator},
	{"small", "Small work", small},
	{"pictures", "Pictures and charts", pictures},
}

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 5, "timings to take the median of")
	flag.Parse()
	if err := run(flag.Args(), max(*runs, 1)); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(names []string, runs int) error {
	var known []string
	for _, s := range sections {
		known = append(known, s.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no section %q: there are %v", name, known)
		}
	}
	folder, err := os.MkdirTemp("", "life-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	b, err := newBench(folder, runs)
	if err != nil {
		return err
	}
	fmt.Printf("%s; medians of %d.\n", machine(), runs)
	for _, s := range sections {
		if len(names) > 0 && !slices.Contains(names, s.name) {
			continue
		}
		t, err := s.measure(b)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		fmt.Printf("\n### %s\n\n%v", s.title, t)
	}
	return nil
}
