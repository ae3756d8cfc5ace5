package format

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// fuzzMemory keeps each input quick.
const fuzzMemory = 1 << 20

// fuzzReader starts from the examples of one format, which keeps most inputs in
// its reader. Whatever is read must be safe to print, and come back when written.
func fuzzReader(f *testing.F, format Format, more ...string) {
	seeds := slices.Concat(gliders[format], slices.Sorted(maps.Keys(faults)), pastedGliders,
		slices.Sorted(maps.Keys(doubtfulPastes)), slices.Sorted(maps.Keys(refusedPastes)))
	for _, row := range table(input(f, "manifest.tsv")) {
		seeds = append(seeds, input(f, row[0]))
	}
	for _, row := range table(input(f, "../pasted/manifest.tsv")) {
		seeds = append(seeds, input(f, "../pasted/"+row[0]))
	}
	for _, seed := range seeds {
		if found, _ := detect(newText(strings.NewReader(seed), new(reservation)), ""); found.format == format && len(seed) < peekSize {
			f.Add(seed)
		}
	}
	for _, seed := range more {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		options := ReadOptions{Live: "X#", Budget: budget.New(fuzzMemory)}
		for _, err := range ReadEach(t.Context(), strings.NewReader(text), options) {
			checkPrintable(t, fmt.Sprint(err))
		}
		_, err := Read(t.Context(), strings.NewReader(text), options)
		checkPrintable(t, fmt.Sprint(err))
		doc, err := Read(t.Context(), strings.NewReader(text), ReadOptions{KeepMarks: true, Budget: budget.New(fuzzMemory)})
		if err != nil {
			checkPrintable(t, err.Error())
			return
		}
		p := doc.Pattern
		checkPrintable(t, slices.Concat(p.Comments(), doc.Warnings, []string{p.Name(), doc.Checkpoint})...)
		if len(text) > maxCommentLine/3 || p.StateMass() > 1e4 {
			return
		}
		if comments := strings.ToLower(strings.Join(p.Comments(), "")); commandThatAddsCells(p.Comments()) != "" || strings.Contains(comments, "rule") {
			p = p.WithComments(nil) // These are not just text when they are read again.
		}
		for _, f := range []Format{RLE, Macrocell, doc.Format} {
			isHuge := f.codec().holds&holdsRule == 0 && f != Life106 && matrixRect(p).Width.BitLen()+matrixRect(p).Height.BitLen() > 16
			needsRule := f.codec().holds != holdsAll && p.Planes() > 1
			if _, err := (WriteOptions{Format: f}).Check(p); f.Writable() && f != Apgcode && !isHuge && !needsRule && !errors.Is(err, pattern.ErrTooLarge) {
				checkRoundTrip(t, p, f)
			}
		}
	})
}

func FuzzRLE(f *testing.F)       { fuzzReader(f, RLE, "x = 3, y = 2, rule = 345/2/99:T9,9\n2pA.B$rXA!") }
func FuzzPlaintext(f *testing.F) { fuzzReader(f, Cells) }
func FuzzGrid(f *testing.F)      { fuzzReader(f, Grid) }
func FuzzJSON(f *testing.F)      { fuzzReader(f, JSON, "rule = /2/3\n[[2,1],[0,2]]") }
func FuzzLife105(f *testing.F)   { fuzzReader(f, Life105) }
func FuzzLife106(f *testing.F)   { fuzzReader(f, Life106) }
func FuzzMacrocell(f *testing.F) {
	fuzzReader(f, Macrocell, fullTree(8), "[M2]\n#R /2/9\n1 1 0 0 2\n2 1 0 0 1\n1 8 0 3 0\n2 3 1 0 0\n3 2 4 0 2\n*$\n4 5 6 0 5\n")
}
func FuzzApgcode(f *testing.F) { fuzzReader(f, Apgcode, "xp30_w33z8kqrqk8zzzw33", "xs8_33yzy033") }

func FuzzMCell(f *testing.F) {
	fuzzReader(f, MCell, "#MCell 4.20\n#GOLLY LifeSuper\n#BOARD 9x9\n#WRAP 1\n#D a\n#L aA2B$C", "#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#L A.B$aB")
}

// FuzzUnpack also starts from what is in no format.
func FuzzUnpack(f *testing.F) {
	var seeds []string
	for _, way := range slices.Sorted(maps.Keys(savings)) {
		seeds = append(seeds, savings[way]("#N 🚀\nx = 3, y = 1\n3o!\n"))
	}
	fuzzReader(f, "", seeds...)
}
