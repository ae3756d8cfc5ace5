package main

import (
	"math"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
)

const ruleHelp = `--rule takes two-state rules (B36/S23, also with B0), Generations (345/2/4,
BriansBrain) and History (LifeHistory), which marks where cells have lived.
A History file keeps its marks if --rule is a History rule, if the file has
walls, and in render, play and serve. Otherwise it gives only its live cells.`

// common holds the flags that every command takes.
type common struct {
	rule    ruleFlag
	board   boardFlags // only the commands that read or make a pattern have these
	live    string
	engine  choiceFlag
	threads intFlag
	memory  bytesFlag
	verbose bool
	// keepMarks is no flag. The commands that show a pattern set it, to show a History file as it was drawn.
	keepMarks bool
}

// newCommon adds the common flags to root, and what every command does first.
func newCommon(root *cobra.Command) *common {
	c := &common{
		engine:  choiceFlag{word: life.Auto.String()},
		threads: intFlag{max: math.MaxUint16}, // far more than any machine has
	}
	for _, engine := range life.Engines() {
		c.engine.words = append(c.engine.words, engine.String())
	}
	flags := root.PersistentFlags()
	flags.SortFlags = false
	flags.Var(&c.rule, "rule", "use this rule, as in B36/S23, StarWars or B3/S23:T100,100")
	flags.StringVar(&c.live, "live", "", "the `CHARS` that are live cells in a picture, if it could be read both ways")
	flags.Var(&c.engine, "engine", either(c.engine.words))
	flags.Var(&c.threads, "threads", "use at most this many threads (default all)")
	flags.Var(&c.memory, "memory", "use at most this much, as in 2GiB (default half of the machine's)")
	flags.BoolVarP(&c.verbose, "verbose", "v", false, "tell which engine ran, and how long")
	offer(root, "rule", "Life", "HighLife", "Seeds", "DayAndNight", "tlife", "LifeHistory", "BriansBrain", "StarWars")
	offer(root, "live")
	offer(root, "engine", c.engine.words...)
	offer(root, "threads")
	offer(root, "memory", "256MiB", "1GiB", "4GiB")

	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		if c.memory == 0 {
			c.memory = bytesFlag(defaultMemory())
		}
		c.memory = min(c.memory, bytesFlag(ulimitMemory()))
		paceCollector(int64(c.memory))
		if err := c.board.check(c.rule.value()); err != nil {
			return err
		}
		_, err := life.Kernel() // This fails if LIFE_KERNEL names one that cannot be used.
		return err
	}
	return c
}

// options returns the flags as the library takes them. Threads is 0 without
// --threads, but Memory is always set.
func (c *common) options() life.Options {
	return life.Options{
		Engine:      life.Engines()[slices.Index(c.engine.words, c.engine.word)],
		Threads:     int(c.threads.n),
		Memory:      int64(c.memory),
		FreeGarbage: debug.FreeOSMemory,
	}
}

// readOptions returns the flags that apply to reading a pattern.
func (c *common) readOptions() life.ReadOptions {
	return life.ReadOptions{Rule: c.rule.given, KeepMarks: c.keepMarks, Live: c.live, Memory: int64(c.memory)}
}

// withMarks makes a command read History files with their marks.
func withMarks(command func(*common) *cobra.Command) func(*common) *cobra.Command {
	return func(c *common) *cobra.Command {
		cmd := command(c)
		cmd.PreRun = func(*cobra.Command, []string) { c.keepMarks = true }
		return cmd
	}
}

// ruleFlag is a rule in any spelling.
type ruleFlag struct {
	given *life.Rule // nil without the flag
}

func (f *ruleFlag) Type() string { return "RULE" }

func (f *ruleFlag) Set(text string) error {
	r, err := life.ParseRule(text)
	f.given = &r
	return err
}

func (f *ruleFlag) String() string {
	if f.given == nil {
		return ""
	}
	return f.given.String()
}

// value returns the rule given, or else B3/S23.
func (f *ruleFlag) value() life.Rule {
	if f.given == nil {
		return life.Rule{}
	}
	return *f.given
}
