// Command bench measures life beside bgolly, and prints the tables of
// docs/performance.md. Run it from the repository's root, with nothing else running:
//
//	go run ./bench [-runs N] [SECTION...]
//
// With -against it compares this build with another, row by row. The other build
// is a life binary, or a commit, which it builds:
//
//	go run ./bench -against main [SECTION...]
//
// Rows on the large outside patterns need LIFE_TEST_DATA, as the tests do.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
)

// section is one table.
type section struct {
	name, title string
	measure     func(*bench) (*table, error)
	// calls lists the rows for comparing two builds. It is nil if the section
	// measures something other than the time of a call of life.
	calls func(*bench) []call
}

// The sections that report memory come first. Linux starts a child's peak memory
// at its parent's, and the later sections make this process large.
var sections = []section{
	{"collection", "Golly's collection", collection, nil},
	{"chaos", "Soups, methuselahs and other rules", chaos, onOneAndTwoThreads(chaosWorks)},
	{"order", "Large constructions", order, onOneAndTwoThreads(constructions)},
	{"streams", "Opposed streams of gliders", streams, onOneThread(streamWorks)},
	{"others", "Other patterns", others, onOneAndTwoThreads(otherWorks)},
	{"kernels", "Kernels", kernels, kernelCalls},
	{"rules", "Hensel and hexagonal rules", tableRules, onOneThread(tableWorks)},
	{"grids", "Bounded grids", grids, onOneThread(gridWorks)},
	{"states", "Generations and B0", states, nil},
	{"history", "History", history, nil},
	{"choice", "The automatic choice", choice, onOneThread(switchingWorks)},
	{"scale", "Ten times the area", scale, onOneThread(scaleWorks)},
	{"memory", "Under a memory cap", underCap, memoryCalls},
	{"formats", "A file and one ten times as large", formats, formatCalls},
	{"reading", "Opening the large constructions", reading, readingCalls},
	{"browser", "Frames for the browser", browser, nil},
	{"site", "The static site", site, nil},
	{"identify", "Identifying", identifying, identifyCalls},
	{"fates", "Identifying, beside running", fates, nil},
	{"emitters", "Golly's guns, puffers and rakes", emitters, nil},
	{"census", "Census", census, censusCalls},
	{"symmetries", "Symmetric soups", symmetries, nil},
	{"coordinator", "The coordinator of a census", coordinator, nil},
	{"games", "A frame of a game", games, nil},
	{"workbench", "Taking Gemini apart", workbench, workbenchCalls},
	{"library", "Small calls of the library", library, nil},
	{"small", "Small work", small, smallCalls},
	{"pictures", "Pictures and charts", pictures, pictureCalls},
}

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 5, "timings to take the median of; with -against, the turns of a row that differs")
	against := flag.String("against", "", "compare with another build: a life binary, or a commit")
	rows := regexp.MustCompile("")
	flag.TextVar(rows, "rows", rows, "in the collection, run only the files that match this `regexp`")
	flag.Parse()
	if err := run(flag.Args(), max(*runs, 1), rows, *against); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(names []string, runs int, rows *regexp.Regexp, against string) error {
	chosen, err := sectionsNamed(names)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "life-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	b, err := newBench(folder, runs, rows)
	if err != nil {
		return err
	}
	if against != "" {
		other, err := b.otherBuild(against)
		if err != nil {
			return err
		}
		fmt.Printf("%s; best times, against %s.\n", machine(), against)
		return b.compare(other, chosen)
	}
	fmt.Printf("%s; medians of %d.\n", machine(), runs)
	for _, s := range chosen {
		t, err := s.measure(b)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		fmt.Printf("\n### %s\n\n%v", s.title, t)
	}
	return nil
}

// sectionsNamed returns the sections with the given names, or all if there are no names.
func sectionsNamed(names []string) (chosen []section, _ error) {
	var known []string
	for _, s := range sections {
		known = append(known, s.name)
		if len(names) == 0 || slices.Contains(names, s.name) {
			chosen = append(chosen, s)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no section %q: there are %v", name, known)
		}
	}
	return chosen, nil
}
