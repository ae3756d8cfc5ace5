package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/engine/kernel"
	"github.com/boundless-life/life/internal/rule"
)

// common holds the flags that every command takes.
type common struct {
	rule    ruleFlag
	engine  choiceFlag
	threads intFlag
	memory  bytesFlag
	verbose bool
}

var engines = map[string]life.Engine{"auto": life.Auto, "tile": life.Tile, "hash": life.Hash}

func newCommon(root *cobra.Command) *common {
	c := &common{
		engine:  choiceFlag{word: "auto", words: []string{"auto", "tile", "hash"}},
		threads: intFlag{max: math.MaxUint16},
	}
	flags := root.PersistentFlags()
	flags.SortFlags = false
	flags.Var(&c.rule, "rule", "use this rule, as in B36/S23, HighLife or B3/S23:T100,100")
	flags.Var(&c.engine, "engine", either(c.engine.words))
	flags.Var(&c.threads, "threads", "use at most this many threads (default all)")
	flags.Var(&c.memory, "memory", "use at most this much, as in 2GiB (default half of the machine's)")
	flags.BoolVarP(&c.verbose, "verbose", "v", false, "tell which engine ran, and how long")
	offer(root, "rule", "Life", "HighLife", "Seeds", "DayAndNight", "tlife")
	offer(root, "engine", c.engine.words...)
	offer(root, "threads")
	offer(root, "memory", "256MiB", "1GiB", "4GiB")

	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		if c.memory == 0 {
			c.memory = bytesFlag(defaultMemory())
		}
		paceCollector(int64(c.memory))
		_, err := kernel.Name()
		return err
	}
	return c
}

// options returns the flags as the library takes them. Threads is 0 for all;
// Memory is always set.
func (c *common) options() life.Options {
	return life.Options{Engine: engines[c.engine.word], Threads: int(c.threads.n), Memory: int64(c.memory)}
}

// ruleFlag is a rule in any spelling.
type ruleFlag struct {
	given *rule.Rule // nil without the flag
}

func (f *ruleFlag) Type() string { return "RULE" }

func (f *ruleFlag) Set(text string) error {
	r, err := rule.Parse(text)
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
func (f *ruleFlag) value() rule.Rule {
	if f.given == nil {
		return rule.Rule{}
	}
	return *f.given
}
