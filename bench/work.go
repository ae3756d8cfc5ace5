package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boundless-life/life/internal/count"
)

// work is a pattern and how far to run it.
type work struct {
	name        string
	input       input
	generations string
}

func (w work) String() string { return fmt.Sprintf("%s, %s generations", w.name, w.generations) }

const conway = "B3/S23"

var (
	largeSoup    = work{"4096² soup", soup(4096, conway), "1,000"}
	longSoup     = work{"1024² soup", soup(1024, conway), "10,000"}
	lidka        = work{"Lidka", named("lidka"), "30,000"}
	gemini       = work{"Gemini", outside("large/gemini.mc.gz"), "2^16"}
	piCalculator = work{"Pi calculator", outside("large/pi.mc.gz"), "2^26"}

	breeder = gollyPattern("Life/Breeders/breeder.lif")

	// tileWorks are chaotic, so the tile engine and its kernel do nearly all the work.
	tileWorks = []work{largeSoup, longSoup, lidka}

	constructions = []work{
		gemini,
		{"Caterpillar", outside("large/caterpillar.mc.gz"), "2^8"},
		{"Waterbear", outside("large/waterbear.mc.gz"), "2^12"},
		piCalculator,
		{"Demonoid", gollyPattern("HashLife/demonoid-c512-hashlife-friendly.mc.gz"), "2^18"},
		{"Metapixel galaxy", gollyPattern("HashLife/metapixel-galaxy.mc.gz"), "2^20"},
	}
)

// info returns the call of life that does the work.
func (b *bench) info(w work, flags ...string) (command, error) {
	path, err := w.input(b)
	return b.command(append([]string{"info", path, "-n", w.generations, "--json"}, flags...)...), err
}

// infos is info for several sets of flags, each a string.
func (b *bench) infos(w work, flags ...string) (commands []command, err error) {
	for _, f := range flags {
		c, err := b.info(w, strings.Fields(f)...)
		if err != nil {
			return nil, err
		}
		commands = append(commands, c)
	}
	return commands, nil
}

// golly returns the call of bgolly that does the work with its faster algorithm.
func (b *bench) golly(w work) (command, error) {
	path, err := w.input(b)
	if err != nil {
		return command{}, err
	}
	n, err := count.Parse(w.generations)
	if err != nil {
		return command{}, err
	}
	// bgolly counts from generation 0, and a file may start later.
	start, err := b.command("info", path, "--json").run()
	if err != nil {
		return command{}, err
	}
	generation, _ := new(big.Int).SetString(parseInfo(start.output).Generation, 10)
	end := generation.Add(generation, n).String()
	if parseInfo(start.output).States != nil {
		// Golly has only HashLife for Generations, which makes steps of one size or doubles them.
		args := []string{b.bgolly, "-a", "Generations", "-M", "6000", "-m", end}
		return faster(command{args: slices.Concat(args, []string{"-i", n.String(), path})}, command{args: slices.Concat(args, []string{"-2", path})})
	}
	hash := command{args: []string{b.bgolly, "-h", "-M", "6000", "-m", end, path}}
	if strings.Contains(path, ".mc") { // QuickLife reads no macrocell
		return hash, nil
	}
	return faster(command{args: []string{b.bgolly, "-m", end, "-i", n.String(), path}}, hash)
}

// firstLimit is the first time limit in faster. It affects only how long the benchmark
// takes.
const firstLimit = 2 * time.Second

// faster returns the faster of two commands. The slower may take hours, so both run
// under a time limit, which is raised until one of them finishes.
func faster(a, b command) (command, error) {
	for limit := firstLimit; ; limit *= 4 {
		first, second := a, b
		first.limit, second.limit = limit, limit
		t, errA := first.run()
		if errA == nil {
			second.limit = t.wall
		}
		_, errB := second.run()
		switch {
		case errB == nil:
			return b, nil
		case errA == nil:
			return a, nil
		case !errors.Is(errA, errTooSlow):
			return a, errA
		}
	}
}

type info struct {
	Generation, Population string
	States                 map[int]json.Number
}

// outcome returns the generation and the population as bgolly counts it, with every state but 0.
func (i info) outcome() [2]string {
	if i.States == nil {
		return [2]string{i.Generation, i.Population}
	}
	var cells int64
	for _, count := range i.States {
		n, _ := count.Int64() // a wrong count will disagree with bgolly's
		cells += n
	}
	return [2]string{i.Generation, strconv.FormatInt(cells, 10)}
}

// parseInfo reads the output of life info --json, or the last line of bgolly's.
func parseInfo(output string) (i info) {
	if json.Unmarshal([]byte(output), &i) != nil {
		lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(output, ",", "")), "\n")
		i.Generation, i.Population, _ = strings.Cut(lines[len(lines)-1], ": ")
	}
	return i
}

// agree is interleave for commands that must all end with the same generation and population.
func (b *bench) agree(commands ...command) ([]timing, error) {
	timings, err := b.interleave(commands...)
	for i, t := range timings {
		if got, want := parseInfo(t.output).outcome(), parseInfo(timings[0].output).outcome(); got != want || got[1] == "" {
			return nil, fmt.Errorf("%v gives %+v, but %v gives %+v", commands[i].args, got, commands[0].args, want)
		}
	}
	return timings, err
}

// versus times bgolly, and then life with each set of flags.
func (b *bench) versus(w work, flags ...string) ([]timing, error) {
	peer, err := b.golly(w)
	if err != nil {
		return nil, err
	}
	ours, err := b.infos(w, flags...)
	if err != nil {
		return nil, err
	}
	return b.agree(append([]command{peer}, ours...)...)
}
