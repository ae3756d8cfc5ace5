package main

import (
	"errors"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	// tolerance is the ratio of times up to which two builds count as level. On
	// the machine of docs/performance.md, smaller differences are within the noise.
	tolerance = 1.1
	// These two keep a whole comparison to about three minutes. A quick row is
	// repeated for minRowTime, and a row that has taken longRowTime needs no second turn.
	minRowTime, longRowTime = 400 * time.Millisecond, 10 * time.Second
	// recheckTime is the least time for a row that is not level. It outlasts a short
	// disturbance of the machine, which could spoil every turn of a quick row.
	recheckTime = 2 * time.Second
)

// compare times the rows of the sections with this build and with another one,
// and prints a table for each section and a summary.
func (b *bench) compare(other string, sections []section) error {
	var slower, different []string
	var ratios []float64
	for _, s := range sections {
		if s.calls == nil {
			fmt.Printf("\n### %s\n\nNot compared: it does not time calls of `life`.\n", s.title)
			continue
		}
		t := newTable("Work", "Other build", "This build", "This over other", "In CPU time", "Peak memory", "Turns", "")
		for _, c := range s.calls(b) {
			r, err := b.compareCall(other, c)
			if skipped(err) {
				continue
			}
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			t.row(c.name, r.other.wall, r.this.wall, fmt.Sprintf("%.2f×", r.ratio()),
				fmt.Sprintf("%.2f×", r.this.cpu.Seconds()/r.other.cpu.Seconds()),
				megabytes(r.other.peak)+" and "+megabytes(r.this.peak), r.turns, r.remarks())
			ratios = append(ratios, r.ratio())
			if r.ratio() > tolerance {
				slower = append(slower, c.name)
			}
			if r.this.output != r.other.output {
				different = append(different, c.name)
			}
		}
		fmt.Printf("\n### %s\n\n%v", s.title, t)
	}
	fmt.Printf("\nOver %d rows, this build takes %.2f× as long (geometric mean).\n", len(ratios), geometricMean(ratios))
	printList(fmt.Sprintf("Rows that take over %v× as long", tolerance), slower)
	printList("Rows whose output differs", different)
	return nil
}

func printList(heading string, items []string) {
	fmt.Printf("\n%s: %d\n", heading, len(items))
	for _, item := range items {
		fmt.Println("-", item)
	}
}

// comparison is the best timing of one call with each build. Noise only ever adds
// time, so among a few turns the best is steadier than the median.
type comparison struct {
	this, other timing
	turns       int
}

func (c comparison) ratio() float64 { return c.this.wall.Seconds() / c.other.wall.Seconds() }

func (c comparison) level() bool { return max(c.ratio(), 1/c.ratio()) <= tolerance }

func (c comparison) remarks() string {
	var remarks []string
	switch {
	case c.level():
	case c.ratio() > 1:
		remarks = append(remarks, "**slower**")
	default:
		remarks = append(remarks, "faster")
	}
	if c.this.output != c.other.output {
		remarks = append(remarks, "**output differs**")
	}
	return strings.Join(remarks, ", ")
}

// enough reports whether the turns so far, which took so long, settle the row. A
// row that is not level gets at least runs turns, to tell a difference from noise.
func (c comparison) enough(spent time.Duration, runs int) bool {
	switch {
	case c.turns == 0 || spent < minRowTime:
		return false
	case c.level():
		return c.turns >= 2 || spent > longRowTime
	}
	return c.turns >= runs && spent >= recheckTime
}

// compareCall runs a call with both builds in turn.
func (b *bench) compareCall(other string, c call) (result comparison, err error) {
	ours, err := c.command()
	if err != nil {
		return result, err
	}
	theirs := ours
	theirs.args = append([]string{other}, ours.args[1:]...)
	builds := []struct {
		command
		best *timing
	}{{theirs, &result.other}, {ours, &result.this}}
	for start := time.Now(); !result.enough(time.Since(start), b.runs); result.turns++ {
		for _, build := range builds {
			t, err := build.run()
			// Exit code 2 is life's answer to a command or a flag that it does not have.
			if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 2 && build.best == &result.other {
				return result, fmt.Errorf("%w: %w", errAbsent, err)
			}
			if err != nil {
				return result, err
			}
			if result.turns > 0 {
				t = timing{wall: min(t.wall, build.best.wall), cpu: min(t.cpu, build.best.cpu), peak: max(t.peak, build.best.peak), output: t.output}
			}
			*build.best = t
		}
		// The build that runs second finds memory and caches warm, so the order alternates.
		slices.Reverse(builds)
	}
	return result, nil
}

func geometricMean(factors []float64) float64 {
	sum := 0.0
	for _, factor := range factors {
		sum += math.Log(factor)
	}
	return math.Exp(sum / float64(len(factors)))
}
